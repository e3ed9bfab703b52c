import { ListChecks, Save, Trash2 } from "lucide-react";
import { useCallback, useEffect, useState } from "react";
import { about, answer, server, type Api } from "../api/client";
import type { Run } from "../session/run";
import { DoubtNotice } from "../results/DoubtNotice";
import { useSession } from "../session/session";
import { Button, Empty, IconButton, Notice } from "../ui/controls";
import { Dialog } from "../ui/overlays";
import { count, humanize, messageOf } from "../values/words";
import { SaveTest, useSavableRun } from "./SaveTest";

const TONES: Record<Api["TestStatus"], string> = {
  PASSED: "success",
  UPDATED: "success",
  FAILED: "error",
  BROKEN: "error",
};

export function TestsButton() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon={ListChecks} title="Replay the recorded tests, offline" onClick={() => setOpen(true)}>
        Tests
      </Button>
      {open && <Tests onClose={() => setOpen(false)} />}
    </>
  );
}

function Tests({ onClose }: { onClose: () => void }) {
  const { id, document, components } = useSession();
  const savable = useSavableRun();
  const [{ outcomes, error }, setStatus] = useState<{ outcomes?: Api["TestOutcome"][]; error?: string }>({});
  const [saving, setSaving] = useState<Run>();
  const [deleting, setDeleting] = useState<string>();
  const run = useCallback(
    (accept?: string) =>
      components
        .permit(document.text)
        .then(() => {
          const body = { text: document.text, components: components.edited, accept };
          return answer(server.POST("/api/connectors/{name}/test", { ...about(id), body }));
        })
        .then(
          (results) => setStatus({ outcomes: results }),
          (failure: unknown) => setStatus({ error: messageOf(failure) }),
        ),
    [id, document, components],
  );
  useEffect(() => void run(), [run]);
  const remove = async (test: string) => {
    await answer(
      server.DELETE("/api/connectors/{name}/tests/{test}", { params: { path: { name: id, test } } }),
    );
    await run();
  };
  const save = savable && (
    <Button icon={Save} onClick={() => setSaving(savable)}>
      Save the last read as a test
    </Button>
  );
  return (
    <>
      <Dialog title="Recorded tests" wide dismiss="Done" actions={save} onClose={onClose}>
        {error !== undefined && <Notice tone="error">{error}</Notice>}
        {error === undefined && !outcomes && <Empty title="Replaying" />}
        {outcomes?.length === 0 && (
          <Empty icon={ListChecks} title="No tests yet">
            Save a test read as a test. It is then replayed offline, here and by <code>./headwater test</code>
            , and shows what a change of the manifest does to the records.
          </Empty>
        )}
        {outcomes && outcomes.length > 0 && (
          <ul className="verdicts" aria-label="Tests">
            {outcomes.map((test) => (
              <Outcome
                key={test.name}
                test={test}
                onAccept={() => void run(test.name)}
                onDelete={() => setDeleting(test.name)}
              />
            ))}
          </ul>
        )}
      </Dialog>
      {saving && <SaveTest run={saving} onSaved={() => void run()} onClose={() => setSaving(undefined)} />}
      {deleting !== undefined && (
        <Dialog
          title={`Delete ${deleting}?`}
          submit="Delete"
          danger
          onSubmit={() => remove(deleting)}
          onClose={() => setDeleting(undefined)}
        >
          <p>Its recorded responses are deleted for good.</p>
        </Dialog>
      )}
    </>
  );
}

function Outcome(props: { test: Api["TestOutcome"]; onAccept: () => void; onDelete: () => void }) {
  const { name, status, records, description, errors, differences, differenceCount, doubts } = props.test;
  const differs = status === "FAILED" && errors.length === 0;
  return (
    <li>
      <div className="row">
        <span className={`chip ${TONES[status]}`}>{humanize(status)}</span>
        <strong>{name}</strong>
        <span className="grow clip muted">
          {status !== "BROKEN" && `${count(records, "record")}. ${description}`}
        </span>
        {differs && (
          <Button small onClick={props.onAccept}>
            Accept {count(differenceCount, "difference")}
          </Button>
        )}
        <IconButton icon={Trash2} label={`Delete ${name}`} onClick={props.onDelete} />
      </div>
      {errors.map((message, index) => (
        <Notice key={index} tone="error">
          {message}
        </Notice>
      ))}
      {doubts.map((doubt, index) => (
        <DoubtNotice key={index} doubt={doubt} named />
      ))}
      {differs && (
        <div className="evidence differences">
          {differences.map(({ stream, subject, expected, actual }, index) => (
            <div key={index}>
              {stream}: {subject}
              {expected && <del>{expected}</del>}
              {actual && <ins>{actual}</ins>}
            </div>
          ))}
          {differenceCount > differences.length && (
            <span className="muted">and {differenceCount - differences.length} more</span>
          )}
        </div>
      )}
    </li>
  );
}
