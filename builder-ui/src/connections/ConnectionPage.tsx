import { CalendarRange, Ellipsis, Eraser, Pause, Play, RotateCcw, Square, Trash2 } from "lucide-react";
import { useEffect, useState } from "react";
import { about, answer, server } from "../api/client";
import { Conflict } from "../ide/Conflict";
import type { Workspace } from "../session/workspace";
import { Button, Empty, Notice, Tabs } from "../ui/controls";
import { MenuItem, Popover } from "../ui/overlays";
import { useStore } from "../values/store";
import { someOf } from "../values/words";
import { Attention } from "./Attention";
import { ConnectionTables } from "./ConnectionTables";
import { DeleteDialog, RunDialog, type RunRequest } from "./dialogs";
import { Draft, hasUnsavedEdits } from "./draft";
import { healthOf, unmeasuredBacklog, type Connection } from "./health";
import { Backlog, Badge, Freshness, NextRun, Trend, type ServerState } from "./parts";
import { Runs } from "./Runs";
import { Settings } from "./Settings";
import { usePolled } from "./usePolled";

interface Props {
  workspace: Workspace;
  connection: Connection;
  state: ServerState;
  reload: () => void;
}

export function ConnectionPage({ workspace, connection, state, reload }: Props) {
  const { name, version, activity, pause, toReview, runs } = connection;
  const [tab, setTab] = useState(
    runs.length === 0 && connection.schedule === undefined ? "settings" : "runs",
  );
  const [asking, setAsking] = useState<RunRequest>();
  const [deleting, setDeleting] = useState(false);
  const [reviewed, setReviewed] = useState<string>();
  const { value: draft, error } = usePolled(() => Draft.open(name), `${version} ${state.lost}`);
  useEffect(() => void (state.lost || draft?.autosave.refresh(version)), [draft, version, state.lost]);

  const needsReview = toReview.length > 0 && reviewed !== version;
  const send = async (request: RunRequest) => {
    const body = { ...request, reviewed: version };
    await answer(server.POST("/api/connections/{name}/run", { ...about(name), body }));
    // Before the first run nothing is stored, so there is nothing to purge.
    if (request.accept?.includes("PURGE") || runs.length === 0) draft?.unpurged.update({ fields: [] });
    setReviewed(version);
    setTab("runs");
    reload();
  };
  const start = (request: RunRequest) =>
    needsReview || hasUnsavedEdits(name) || request.kind !== "SYNC" || request.accept
      ? setAsking(request)
      : send(request);
  const setPaused = () =>
    answer(
      pause
        ? server.DELETE("/api/connections/{name}/pause", about(name))
        : server.PUT("/api/connections/{name}/pause", about(name)),
    ).then(reload);
  const busy = activity === "RUNNING" || activity === "QUEUED";
  const unmeasured = unmeasuredBacklog(connection, state.now);
  const purge = () => start({ kind: "SYNC", accept: ["PURGE"] });
  return (
    <main className="connection">
      <header className="row">
        <div className="grow">
          <div className="row">
            <h1 className="clip">{name}</h1>
            <span role="status" aria-label="Status">
              <Badge health={healthOf(connection, state)} />
            </span>
          </div>
          <p className="lead clip">{connection.route}</p>
        </div>
        <dl className="connection-facts">
          {connection.backlog && <Backlog backlog={connection.backlog} />}
          <div>
            <dt className="heading">Last success</dt>
            <dd>
              <Freshness connection={connection} state={state} />
            </dd>
          </div>
          <div>
            <dt className="heading">Next run</dt>
            <dd>
              <NextRun connection={connection} state={state} />
            </dd>
          </div>
        </dl>
        <Trend runs={runs.slice(0, 20)} />
        {(pause ?? (state.schedules && connection.schedule)) && (
          <Button icon={pause ? Play : Pause} onClick={setPaused}>
            {pause ? "Resume" : "Pause"}
          </Button>
        )}
        {activity !== "IDLE" && (
          <Button
            icon={Square}
            onClick={() => answer(server.DELETE("/api/connections/{name}/run", about(name))).then(reload)}
          >
            {busy ? "Cancel run" : "Cancel retry"}
          </Button>
        )}
        {!busy && (
          <Button
            look="primary"
            icon={Play}
            disabled={connection.problem !== undefined}
            onClick={() => start({ kind: "SYNC" })}
          >
            Run now
          </Button>
        )}
        <Popover label="More actions" trigger={<Ellipsis />}>
          <MenuItem icon={RotateCcw} onClick={() => setAsking({ kind: "REFRESH" })}>
            Refresh…
          </MenuItem>
          {!connection.readsDatabase && (
            <MenuItem icon={CalendarRange} onClick={() => setAsking({ kind: "BACKFILL" })}>
              Backfill…
            </MenuItem>
          )}
          <MenuItem icon={Eraser} onClick={() => void purge()}>
            Purge private fields…
          </MenuItem>
          {!state.shared && (
            <MenuItem icon={Trash2} danger onClick={() => setDeleting(true)}>
              Delete…
            </MenuItem>
          )}
        </Popover>
      </header>
      <div className="connection-notices stack">
        <Attention connection={connection} state={state} start={start} edit={() => setTab("settings")} />
        {unmeasured !== undefined && <Notice tone="warning">{unmeasured}</Notice>}
        {draft && runs.length > 0 && <PurgeOffer draft={draft} purge={purge} />}
      </div>
      {draft && <Conflict name="the connection" file={draft} />}
      <Tabs
        label="Connection"
        tabs={[
          { key: "runs", label: "Runs" },
          { key: "tables", label: "Tables" },
          { key: "settings", label: "Settings", badge: hasUnsavedEdits(name) ? "!" : undefined },
        ]}
        chosen={tab}
        onChoose={setTab}
      />
      {tab === "runs" && <Runs connection={connection} state={state} />}
      {tab === "tables" && (
        <ConnectionTables
          connection={connection}
          needsReview={needsReview}
          onReviewed={() => setReviewed(version)}
        />
      )}
      {tab === "settings" &&
        (draft ? (
          <Settings
            workspace={workspace}
            connection={connection}
            needsReview={needsReview}
            onReviewed={() => setReviewed(version)}
            draft={draft}
            state={state}
            reload={reload}
          />
        ) : error === undefined ? (
          <Empty title="Opening the file" />
        ) : (
          <Notice tone="error">{error}</Notice>
        ))}
      {asking && (
        <RunDialog
          connection={connection}
          request={asking}
          needsReview={needsReview}
          send={send}
          onClose={() => setAsking(undefined)}
        />
      )}
      {deleting && (
        <DeleteDialog connection={connection} needsReview={needsReview} onClose={() => setDeleting(false)} />
      )}
    </main>
  );
}

function PurgeOffer({ draft, purge }: { draft: Draft; purge: () => unknown }) {
  const { fields } = useStore(draft.unpurged);
  return (
    fields.length > 0 && (
      <Notice
        tone="warning"
        actions={
          <Button small onClick={purge}>
            Purge…
          </Button>
        }
      >
        <strong>The tables still hold what earlier syncs stored:</strong> {someOf(fields)}.
      </Notice>
    )
  );
}
