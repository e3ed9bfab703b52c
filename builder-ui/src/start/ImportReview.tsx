import { Play } from "lucide-react";
import { useEffect, useState } from "react";
import type { Api } from "../api/client";
import type { Workspace } from "../session/workspace";
import { Button, Labelled, Notice, Tabs, useTask } from "../ui/controls";
import { useStore } from "../values/store";
import { count } from "../values/words";
import { ImportedStream } from "./ImportedStream";
import { ImportFooter } from "./ImportFooter";
import { importing } from "./importing";
import { MostProbes, ProbeList, RequestsSoFar } from "./Probes";

/** The streams of the picked endpoints, which test values let the user prove. */
export function ImportReview({ workspace, draft }: { workspace: Workspace; draft: Api["OpenApiDraft"] }) {
  const { name, sent, probing, maxProbes } = useStore(importing.status);
  const creating = useTask();
  useEffect(() => () => importing.abandon(), []);
  const values = importing.givenValues();
  const canRead = values.length === draft.inputs.length;
  const probed = draft.streams.filter((stream) => stream.probed).length;
  const create = async () => {
    // A test value can shape the manifest, as a key that brings its own prefix does.
    const latest = sent.length > 0 ? draft : await importing.makeDraft(0);
    if (!latest) return;
    await workspace.create({ name, text: latest.text });
    const session = await workspace.session(name);
    await session.environments.change(
      values.map(({ name, value }) => ({ path: [name], json: JSON.stringify(value) })),
    );
    importing.status.update({ values: {} });
    if (canRead) session.test();
  };
  return (
    <main className="review">
      <div className="review-choices stack">
        <div>
          <h1>Here is how to read this API</h1>
          <p className="lead">
            {sent.length === 0 || probing
              ? "This follows from the description alone. Probes check it against the API."
              : `${count(sent.length, "request")} showed the records of ${probed} of ${count(draft.streams.length, "stream")}. Each choice can be changed in the editor.`}
          </p>
        </div>
        <TestValues draft={draft} />
        {probing && (
          <RequestsSoFar
            sent={sent}
            status={`Probing: ${count(sent.length, "request")} of at most ${(maxProbes + 1) * draft.streams.length}`}
            stop="Stop probing"
            onStop={() => importing.stop()}
          />
        )}
        {draft.notes.map((note) => (
          <Notice key={note} tone="warning">
            {note}
          </Notice>
        ))}
        {draft.streams.map((stream) => (
          <ImportedStream key={stream.name} stream={stream} />
        ))}
      </div>
      <Preview key={String(sent.length > 0)} text={draft.text} sent={sent} />
      <ImportFooter failure={creating.failure} onSubmit={() => creating.run(create)}>
        <Button
          type="submit"
          look="primary"
          icon={canRead ? Play : undefined}
          busy={creating.busy}
          disabled={probing}
        >
          {canRead ? "Create and test" : "Create"}
        </Button>
      </ImportFooter>
    </main>
  );
}

function TestValues({ draft }: { draft: Api["OpenApiDraft"] }) {
  const { values, maxProbes, authentication, baseUrl, probing } = useStore(importing.status);
  const { busy, run, failure } = useTask();
  const choose = (id: string) => {
    importing.status.update({ authentication: id });
    run(() => importing.makeDraft(0));
  };
  return (
    <form
      className="card stack"
      aria-label="Test values"
      onSubmit={(event) => {
        event.preventDefault();
        run(() => importing.makeDraft(maxProbes));
      }}
    >
      <div className="test-values">
        <Labelled label="Authentication">
          {(id) => (
            <select
              id={id}
              disabled={busy}
              value={authentication ?? draft.authentication}
              onChange={({ target }) => choose(target.value)}
            >
              {draft.authentications.map((choice) => (
                <option key={choice.id} value={choice.id}>
                  {choice.label}
                </option>
              ))}
            </select>
          )}
        </Labelled>
        {draft.inputs.map(({ name, secret, description }) => (
          <Labelled key={name} label={name} hint={description}>
            {(id) => (
              <input
                id={id}
                className="code"
                type={secret ? "password" : "text"}
                autoComplete="off"
                spellCheck={false}
                value={Object.hasOwn(values, name) ? values[name] : ""}
                onChange={({ target }) =>
                  importing.status.update({ values: { ...values, [name]: target.value } })
                }
              />
            )}
          </Labelled>
        ))}
      </div>
      {failure}
      <div className="row probe-limit">
        <span className="grow clip muted" title={baseUrl}>
          Reads each endpoint{baseUrl && ` at ${baseUrl}`}, and again
        </span>
        <MostProbes limit={maxProbes} onChange={(most) => importing.status.update({ maxProbes: most })} />
        <Button type="submit" busy={probing}>
          Probe
        </Button>
      </div>
    </form>
  );
}

function Preview({ text, sent }: { text: string; sent: Api["SentRequest"][] }) {
  const tabs = [
    { key: "manifest", label: "Manifest" },
    { key: "probes", label: "Probes", badge: sent.length },
  ] as const;
  const [tab, setTab] = useState<(typeof tabs)[number]["key"]>(sent.length > 0 ? "probes" : "manifest");
  return (
    <section className="review-preview" aria-label="Preview">
      <Tabs label="Preview" tabs={tabs} chosen={tab} onChoose={setTab} />
      <div className="scroll padded" tabIndex={0}>
        {tab === "manifest" && <pre>{text}</pre>}
        {tab === "probes" &&
          (sent.length > 0 ? <ProbeList probes={sent} /> : <p className="hint">No request has been sent.</p>)}
      </div>
    </section>
  );
}
