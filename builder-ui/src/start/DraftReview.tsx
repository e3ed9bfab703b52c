import { ArrowLeft, Lock, Play } from "lucide-react";
import { useRef, useState } from "react";
import { answer, server, type Api } from "../api/client";
import { BodyView, Status } from "../results/Exchange";
import type { Workspace } from "../session/workspace";
import { Button, CommitInput, Notice, Tabs, useTask } from "../ui/controls";
import { useStore } from "../values/store";
import { count, messageOf, someOf } from "../values/words";
import { drafting } from "./drafting";
import { withPagingKinds } from "./pagingKinds";
import { ProbeList, Progress } from "./Probes";
import { Question } from "./Question";
import { SignIn } from "./SignIn";

const REFUSALS: Partial<Record<number, string>> = {
  401: "The credential was refused. It may be mistyped or expired, or belong in another place.",
  403: "The credential was refused. It may lack the permission for this URL.",
};

/** The proposals of a draft, each with its evidence, for the user to confirm or change. */
export function DraftReview({ workspace, first }: { workspace: Workspace; first: Api["Draft"] }) {
  const { request, sent } = useStore(drafting.status);
  const [draft, setDraft] = useState(first);
  const [decided, setDecided] = useState<Api["DraftChoices"]>({ choices: [] });
  const [name, setName] = useState(first.suggestedName);
  const latest = useRef(Promise.resolve(first));
  const [revisionFailure, setRevisionFailure] = useState<string>();
  const creating = useTask();

  const decide = (changes: Partial<Api["DraftChoices"]>) => {
    const body = { ...decided, ...changes };
    setDecided(body);
    setRevisionFailure(undefined);
    const revise = () =>
      answer(server.POST("/api/drafts/{id}", { params: { path: { id: first.id } }, body }));
    latest.current = latest.current.then(revise, revise);
    latest.current.then(setDraft, (failure: unknown) => setRevisionFailure(messageOf(failure)));
  };
  const { status = 0 } = draft.http;
  const refused = status in REFUSALS || (request.login !== undefined && status >= 400);
  const create = async () => {
    await workspace.create({ name, text: (await latest.current).text, draft: draft.id });
    drafting.status.update({ draft: undefined, used: true });
    if (!draft.needsConsent) (await workspace.session(name)).test();
  };

  return (
    <main className="review">
      <div className="review-choices stack">
        {refused ? <Refusal draft={draft} /> : <Findings draft={draft} />}
        <Progress />
        {(refused ? [] : draft.questions.map(withPagingKinds)).map((question) => (
          <Question key={question.topic} question={question} decided={decided} onDecide={decide}>
            {question.topic === "AUTHENTICATION" && draft.secretInputs.length > 0 && (
              <p className="hint">
                <Lock /> Kept out of the manifest, as secret inputs: {someOf(draft.secretInputs, 6)}.
              </p>
            )}
          </Question>
        ))}
      </div>
      <Preview draft={draft} />
      <form
        className="review-footer"
        onSubmit={(event) => {
          event.preventDefault();
          creating.run(create);
        }}
      >
        <Button icon={ArrowLeft} onClick={() => history.back()}>
          Back
        </Button>
        <div className="grow">
          {revisionFailure ? <Notice tone="error">{revisionFailure}</Notice> : creating.failure}
        </div>
        <label className="row">
          Stream
          <CommitInput
            className="short"
            value={decided.streamName ?? draft.streamName}
            onCommit={(text) => decide({ streamName: text.trim() || undefined })}
          />
        </label>
        <label className="row">
          Connector name
          <input
            className="short"
            required
            spellCheck={false}
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
        </label>
        <Button
          type="submit"
          look={refused ? undefined : "primary"}
          icon={draft.needsConsent ? undefined : Play}
          busy={creating.busy}
          disabled={sent !== undefined}
        >
          {draft.needsConsent ? "Create" : "Create and test"}
        </Button>
      </form>
    </main>
  );
}

function Refusal({ draft }: { draft: Api["Draft"] }) {
  const { status = 0 } = draft.http;
  const cause = REFUSALS[status];
  const heading = cause ? "The API refused the credential" : "The request failed";
  return (
    <>
      <div>
        <h1>{draft.hadCredentials ? heading : "The API wants credentials"}</h1>
        <p className="lead">It answered {status}, so there are no records to learn from yet.</p>
      </div>
      {draft.hadCredentials && (
        <Notice tone="error">
          {cause ?? "The fault may lie in the credential, or in the command, which Back leads to."} The API's
          own words are under Response.
        </Notice>
      )}
      <SignIn draft={draft} />
    </>
  );
}

function Findings({ draft: { questions, notes, probes, needsConsent, http } }: { draft: Api["Draft"] }) {
  const { request } = useStore(drafting.status);
  const probing = useTask();
  const open = questions.filter(
    ({ chosen, proposals }) => !proposals.find(({ id }) => id === chosen)?.proven,
  );
  const probe = (label: string, changes: Partial<Api["DraftRequest"]>) => (
    <Button small busy={probing.busy} onClick={() => probing.run(() => drafting.send(changes))}>
      {label}
    </Button>
  );
  const answered = (http.status ?? 0) < 400;
  const limit = request.maxProbes || undefined;
  return (
    <>
      <div>
        <h1>{answered ? "Here is how to read this API" : "The request failed"}</h1>
        <p className="lead">
          {probes.length === 0 ? "From your request alone, " : `After ${count(probes.length, "probe")}, `}
          {open.length === 0
            ? "every choice is proven."
            : `${count(open.length, "choice is", "choices are")} not proven. Check the reason, and change what you know better.`}
        </p>
      </div>
      {needsConsent && answered ? (
        <Notice
          tone="warning"
          actions={probe("It only reads: repeat it", { repeatPost: true, maxProbes: limit })}
        >
          This POST does not look like a query, so it was sent only once. Probes and test reads would send it
          again. Go on only if it changes nothing.
        </Notice>
      ) : (
        request.maxProbes === 0 &&
        answered && (
          <Notice tone="info" actions={probe("Probe now", { maxProbes: undefined })}>
            Probing is off.
          </Notice>
        )
      )}
      {probing.failure}
      {notes.map((note) => (
        <Notice key={note} tone="warning">
          {note}
        </Notice>
      ))}
    </>
  );
}

function Preview({ draft: { http, probes, text } }: { draft: Api["Draft"] }) {
  const tabs = [
    { key: "response", label: "Response" },
    { key: "probes", label: "Probes", badge: probes.length },
    { key: "manifest", label: "Manifest" },
  ] as const;
  const [tab, setTab] = useState<(typeof tabs)[number]["key"]>("response");
  return (
    <section className="review-preview" aria-label="Preview">
      <div className="row review-request">
        <Status http={http} />
        <code className="clip grow" title={http.url}>
          {http.method} {http.url}
        </code>
      </div>
      <Tabs label="Preview" tabs={tabs} chosen={tab} onChoose={setTab} />
      <div className="scroll padded" tabIndex={0}>
        {tab === "response" && <BodyView body={http.responseBody} />}
        {tab === "probes" && <ProbeList probes={probes} />}
        {tab === "manifest" && <pre>{text}</pre>}
      </div>
    </section>
  );
}
