import { CalendarClock, CircleAlert, Plus } from "lucide-react";
import { useState } from "react";
import { answer, server } from "../api/client";
import type { Workspace } from "../session/workspace";
import "../styles/connections.css";
import { Button, Empty, Notice } from "../ui/controls";
import { Sections, TopBar } from "../ui/TopBar";
import { useStore } from "../values/store";
import { addressOfConnection, CONNECTIONS } from "./addresses";
import { ConnectionPage } from "./ConnectionPage";
import { hasUnsavedEdits } from "./draft";
import { healthOf, type Connection } from "./health";
import { NewConnection } from "./NewConnection";
import { Badge, Freshness, NextRun, Trend, type ServerState } from "./parts";
import { usePolled } from "./usePolled";

const POLL_MS = 1000;
/** In one short line, these would crowd out the cause. */
const PLACE_OR_REQUEST = /\S+:\d+:\d+: |[A-Z]+ https?:\S+ /g;

export default function Connections({ workspace, name }: { workspace: Workspace; name?: string }) {
  const [actions, setActions] = useState(0);
  const { value, error } = usePolled(
    (signal) => answer(server.GET("/api/connections", { signal })),
    String(actions),
    POLL_MS,
  );
  const state = value && { ...value, lost: error !== undefined };
  const connection = value?.connections.find((candidate) => candidate.name === name);
  const back = (
    <a className="button" href={CONNECTIONS}>
      All connections
    </a>
  );
  return (
    <>
      <TopBar>
        <Sections current="Connections" />
      </TopBar>
      {error !== undefined && (
        <div className="banner">
          <Notice tone="error">
            {error} {value && "What you see is from before, and may no longer be true."}
          </Notice>
        </div>
      )}
      {!state ? (
        error === undefined && <Empty title="Opening the connections" />
      ) : name === undefined ? (
        <Overview workspace={workspace} connections={state.connections} state={state} />
      ) : connection ? (
        <ConnectionPage
          key={name}
          workspace={workspace}
          connection={connection}
          state={state}
          reload={() => setActions((done) => done + 1)}
        />
      ) : (
        <Empty icon={CircleAlert} title={`There is no connection "${name}"`} actions={back}>
          {hasUnsavedEdits(name) && "Its file is gone. Your edits wait in this tab until it is back."}
        </Empty>
      )}
    </>
  );
}

function Overview({
  workspace,
  connections,
  state,
}: {
  workspace: Workspace;
  connections: Connection[];
  state: ServerState;
}) {
  const { folder, connectors } = useStore(workspace.view);
  const [creating, setCreating] = useState(false);
  return (
    <main className="page">
      <div className="page-content connections stack">
        <div className="row">
          <div className="grow">
            <h1>Connections</h1>
            <p className="lead">
              Each is a file in the workspace that keeps the tables of a connector or a database current.
            </p>
          </div>
          {!state.shared && (
            <Button look="primary" icon={Plus} onClick={() => setCreating(true)}>
              New connection
            </Button>
          )}
        </div>
        {!state.schedules && (
          <Notice tone="info">
            Here, connections run only by hand. For schedules, retries and alerts, start{" "}
            <code>headwater serve {folder}</code>
          </Notice>
        )}
        {connections.length === 0 ? (
          <div className="card">
            <Empty icon={CalendarClock} title="No connections yet">
              Make one from a connector or a database, or choose “Schedule this” in a connector's Sync dialog.
            </Empty>
          </div>
        ) : (
          <ul className="listing" aria-label="Connections">
            <li aria-hidden>
              <div className="connection-row heading">
                {["Connection", "Status", "Last success", "Next run", "Records by run"].map((title) => (
                  <span key={title}>{title}</span>
                ))}
              </div>
            </li>
            {connections.map((connection) => (
              <Row key={connection.name} connection={connection} state={state} />
            ))}
          </ul>
        )}
      </div>
      {creating && (
        <NewConnection connectors={connectors.map(({ name }) => name)} onClose={() => setCreating(false)} />
      )}
    </main>
  );
}

function Row({ connection, state }: { connection: Connection; state: ServerState }) {
  const health = healthOf(connection, state);
  return (
    <li>
      <a className="connection-row" href={addressOfConnection(connection.name)}>
        <span>
          <strong className="clip">
            {connection.name}{" "}
            {hasUnsavedEdits(connection.name) && <span className="chip warning">Unsaved edits</span>}
          </strong>
          <span className="hint clip">{connection.route}</span>
        </span>
        <span title={health.reason}>
          <Badge health={health} />
          <span className="hint clip">{health.reason?.replace(PLACE_OR_REQUEST, "")}</span>
        </span>
        <span>
          <Freshness connection={connection} state={state} />
        </span>
        <span>
          <NextRun connection={connection} state={state} />
          <span className="hint clip">{connection.schedule}</span>
        </span>
        <Trend runs={connection.runs.slice(0, 20)} />
      </a>
    </li>
  );
}
