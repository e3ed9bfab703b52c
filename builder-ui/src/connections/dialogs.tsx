import { useState } from "react";
import { answer, server, type Api } from "../api/client";
import { Tags } from "../forms/Tags";
import { Checkbox, Labelled, Notice } from "../ui/controls";
import { Dialog } from "../ui/overlays";
import { toast } from "../ui/toasts";
import { CONNECTIONS } from "./addresses";
import { Draft, hasUnsavedEdits } from "./draft";
import { decidingRun, type Connection } from "./health";

export type RunRequest = Api["ConnectionRunRequest"];

const WORDING = {
  SYNC: ["Run this connection", "Run", "It reads what is new."],
  REFRESH: [
    "Refresh",
    "Refresh",
    "It reads everything again, and removes the rows that the source no longer has.",
  ],
  BACKFILL: [
    "Backfill",
    "Backfill",
    "It reads a range of time again for the incremental streams. The saved state stays.",
  ],
  ACCEPT_SCHEMA_CHANGE: [
    "Review the schema change",
    "Accept and run",
    "These changes stopped the sync. If you accept them, the tables follow.",
  ],
  ACCEPT_DOUBTS: [
    "Review the doubts",
    "Accept and run",
    "The read may be incomplete. If you accept that, the rows that it lacks are removed.",
  ],
  ACCEPT_CONFIG_CHANGE: [
    "Keep the saved state",
    "Accept and run",
    "The state comes from other inputs. If these read other data, its older rows are skipped.",
  ],
  PURGE: [
    "Purge private fields",
    "Purge and run",
    "Excluded fields are removed from what is stored, and hashed ones are hashed, in raw tables and history too. This cannot be undone.",
  ],
} as const;

export function Lines({ lines }: { lines: readonly string[] }) {
  return (
    <ul className="review-lines code">
      {lines.map((line, index) => (
        <li key={index}>{line}</li>
      ))}
    </ul>
  );
}

interface Props {
  connection: Connection;
  request: RunRequest;
  needsReview: boolean;
  send: (request: RunRequest) => Promise<void>;
  onClose: () => void;
}

export function RunDialog({ connection, request, needsReview, send, onClose }: Props) {
  // Consent is to what was shown, even if the file or the last run changes meanwhile.
  const [shown] = useState({ connection, send });
  const [streams, setStreams] = useState(request.streams ?? []);
  const [range, setRange] = useState({ from: "", until: "" });
  const purpose = request.accept?.[0] ?? request.kind;
  const [title, submit, explanation] = WORDING[purpose];
  const run = decidingRun(shown.connection);
  const instant = (time: string) => (time === "" ? undefined : new Date(`${time}Z`).toISOString());
  const submitted = () =>
    shown.send({ ...request, streams, from: instant(range.from), until: instant(range.until) });
  return (
    <Dialog title={title} submit={submit} danger={purpose === "PURGE"} onSubmit={submitted} onClose={onClose}>
      <p>{explanation}</p>
      {purpose === "ACCEPT_SCHEMA_CHANGE" && <Lines lines={run?.schemaChanges ?? []} />}
      {purpose === "ACCEPT_DOUBTS" && <Lines lines={run?.doubts ?? []} />}
      {purpose === "REFRESH" && (
        <Tags
          label="Streams"
          tags={streams}
          placeholder="All streams"
          suggestions={[]}
          onAdd={(stream) => setStreams([...streams, stream])}
          onRemove={(index) => setStreams(streams.toSpliced(index, 1))}
        />
      )}
      {purpose === "BACKFILL" &&
        (["from", "until"] as const).map((end) => (
          <Labelled key={end} label={end === "from" ? "From (UTC)" : "Until (UTC, by default now)"}>
            {(id) => (
              <input
                id={id}
                type="datetime-local"
                required={end === "from"}
                value={range[end]}
                onChange={({ target }) => setRange({ ...range, [end]: target.value })}
              />
            )}
          </Labelled>
        ))}
      {needsReview && (
        <>
          <Notice tone="warning">
            With your rights on this machine, its file does the following. Run it only if you trust that.
          </Notice>
          <Lines lines={shown.connection.toReview} />
        </>
      )}
      {hasUnsavedEdits(connection.name) && (
        <Notice tone="warning">It runs the saved file, without your unsaved edits.</Notice>
      )}
    </Dialog>
  );
}

export function DeleteDialog({ connection, needsReview, onClose }: Omit<Props, "request" | "send">) {
  const [{ name, version, holdsSlot, readsDatabase, toReview }] = useState(connection);
  const [dropSlot, setDropSlot] = useState(holdsSlot);
  const remove = async () => {
    const params = { path: { name }, query: { dropSlot, reviewed: version } };
    await answer(server.DELETE("/api/connections/{name}", { params }));
    Draft.forget(name);
    location.hash = CONNECTIONS;
    toast(dropSlot ? `Deleted ${name} and its slot` : `Deleted ${name}`);
  };
  const submit = !holdsSlot ? "Delete" : dropSlot ? "Drop the slot and delete" : "Delete and leave the slot";
  return (
    <Dialog title={`Delete ${name}`} submit={submit} danger onSubmit={remove} onClose={onClose}>
      <p>
        Its tables and its state stay in the destination. Its file moves to{" "}
        <code>.headwater/deleted-connections</code>.
        {readsDatabase && " A password that this page has kept for it is removed."}
      </p>
      {holdsSlot && (
        <>
          <Checkbox label="Drop its replication slot" checked={dropSlot} onChange={setDropSlot} />
          {dropSlot ? (
            <p className="hint">
              PostgreSQL then lets go of its log, and only a refresh can bring these tables up to date again.
            </p>
          ) : (
            <Notice tone="warning">
              A slot that nothing reads makes PostgreSQL retain its log, which can fill the disk.
            </Notice>
          )}
        </>
      )}
      {dropSlot && needsReview && (
        <>
          <p className="hint">The file does the following, so drop its slot only if you trust it.</p>
          <Lines lines={toReview} />
        </>
      )}
    </Dialog>
  );
}
