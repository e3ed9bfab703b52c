import { CalendarClock, Database, Play, RotateCcw, Square, X } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { createPortal } from "react-dom";
import { NewConnection } from "../connections/NewConnection";
import { useSession } from "../session/session";
import { Button, Empty, IconButton, Notice, useTask } from "../ui/controls";
import { Activity } from "./Activity";
import { RunChart } from "./RunChart";
import { Tables } from "./Tables";
import { useSync, type SyncOptions } from "./useSync";

/** The failures that a user can accept, by their code. */
const CONSENTS: Record<string, SyncOptions | undefined> = {
  SCHEMA_CHANGED: { acceptSchemaChange: true },
  READ_IN_DOUBT: { acceptDoubts: true },
};

const CURED_BY_REFRESH = ["CONFIG_CHANGED", "STATE_OF_OTHER_CONFIG", "STATE_OF_OTHER_SOURCE"];

export function SyncButton() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon={Database} title="Load this connector into a local DuckDB" onClick={() => setOpen(true)}>
        Sync
      </Button>
      {open && <SyncDialog onClose={() => setOpen(false)} />}
    </>
  );
}

/** Closing it leaves a sync running. */
function SyncDialog({ onClose }: { onClose: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const session = useSession();
  const environment = session.environments.chosenId;
  const [scheduling, setScheduling] = useState(false);
  const { view, error, start, stop, loadRows } = useSync(environment);
  const { busy, run, failure } = useTask();
  useEffect(() => dialog.current?.showModal(), []);
  const last = view?.runs.at(-1);
  return createPortal(
    <>
      <dialog ref={dialog} className="sync" aria-label="Sync" onClose={onClose}>
        <header>
          <h2>Sync</h2>
          <code className="muted clip grow">{view?.file}</code>
          {view && !view.running && (
            <Button
              icon={CalendarClock}
              title="Make a connection that goes on from here"
              onClick={() => session.save().then(() => setScheduling(true))}
            >
              Schedule this
            </Button>
          )}
          {last && !view?.running && (
            <Button
              icon={RotateCcw}
              title="Read everything again, and remove what the API no longer has"
              disabled={busy}
              onClick={() => run(() => start({ refresh: true }))}
            >
              Refresh all
            </Button>
          )}
          {view?.running ? (
            <Button icon={Square} onClick={() => run(stop)}>
              Stop
            </Button>
          ) : (
            <Button icon={Play} look="primary" busy={busy} onClick={() => run(start)}>
              Sync now
            </Button>
          )}
          <IconButton icon={X} label="Close" onClick={() => dialog.current?.close()} />
        </header>
        <div className="sync-notices stack">
          {error !== undefined && <Notice tone="error">{error}</Notice>}
          {failure}
          {view?.running && <Activity streams={view.activity} />}
          {view?.messages.map(({ level, text, code = "" }, index) => (
            <Notice
              key={index}
              tone={level === "ERROR" ? "error" : level === "WARN" ? "warning" : "info"}
              actions={
                CONSENTS[code] &&
                !view.running && (
                  <Button small disabled={busy} onClick={() => run(() => start(CONSENTS[code]))}>
                    Accept and sync
                  </Button>
                )
              }
            >
              {text}
              {CURED_BY_REFRESH.includes(code) && ". “Refresh all” reads everything again."}
            </Notice>
          ))}
        </div>
        {view && last && (
          <>
            <RunChart runs={view.runs} />
            <Tables load={loadRows} tables={view.tables} version={`${last.number} ${last.status}`} />
          </>
        )}
        {view && !last && !view.running && (
          <Empty icon={Database} title="Nothing is synced yet">
            A sync loads every stream into typed tables, in a DuckDB file that git ignores. Sync again and it
            fetches only what is new.
          </Empty>
        )}
      </dialog>
      {scheduling && (
        <NewConnection
          connectors={[session.name]}
          synced={environment}
          onClose={() => setScheduling(false)}
        />
      )}
    </>,
    document.body,
  );
}
