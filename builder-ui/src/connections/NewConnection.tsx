import { useState } from "react";
import { about, answer, server } from "../api/client";
import { Labelled, Tabs } from "../ui/controls";
import { NameDialog } from "../ui/overlays";
import { addressOfConnection } from "./addresses";
import { DatabaseCheck, type Checked } from "./DatabaseCheck";
import { BLANK_DATABASE, databaseOf, NewDatabase } from "./NewDatabase";

export const SCHEDULES = ["every 15m", "every 1h", "0 6 * * *", "0 6 * * 1"];
const SOURCES = [
  { key: "connector", label: "From a connector" },
  { key: "database", label: "From a database" },
] as const;

interface Props {
  connectors: string[];
  /** The environment whose sync the connection goes on from. */
  synced?: string;
  onClose: () => void;
}

export function NewConnection({ connectors, synced, onClose }: Props) {
  const [connector, setConnector] = useState(connectors[0] ?? "");
  const keepState = synced !== undefined;
  // A new connection is to be set up before its first run.
  const [schedule, setSchedule] = useState(keepState ? "every 1h" : "");
  const [source, setSource] = useState<"connector" | "database">(
    connectors.length > 0 ? "connector" : "database",
  );
  const [typed, setTyped] = useState(BLANK_DATABASE);
  const [checked, setChecked] = useState<{ typed: typeof typed; found: Checked }>();
  const check = async (name: string) => {
    const body = { database: databaseOf(typed) };
    const found = await answer(
      server.POST("/api/connections/{name}/database-check", { ...about(name), body }),
    );
    setChecked({ typed, found });
  };
  const create = async (name: string) => {
    const from = source === "database" ? { database: databaseOf(typed) } : { connector, environment: synced };
    const body = { name, ...from, schedule: schedule.trim() || undefined, keepState };
    await answer(server.POST("/api/connections", { body }));
    location.hash = addressOfConnection(name);
  };
  return (
    <NameDialog
      title={keepState ? "Schedule this sync" : "New connection"}
      submit="Create connection"
      initial={keepState ? connector : ""}
      hint="It names the file, and the state in the destination."
      wide={source === "database"}
      onSubmit={create}
      onClose={onClose}
    >
      {(name) => (
        <>
          {!keepState && (
            <Tabs label="Source" look="segments" tabs={SOURCES} chosen={source} onChoose={setSource} />
          )}
          {source === "database" ? (
            <>
              <NewDatabase typed={typed} onChange={setTyped} />
              <DatabaseCheck
                checked={checked?.typed === typed ? checked.found : undefined}
                check={() => check(name)}
                obstacle={
                  [name, typed.host, typed.name].includes("")
                    ? "Fill in the name, the host and the database first."
                    : undefined
                }
              />
            </>
          ) : (
            <>
              {keepState ? (
                <Labelled label="Schedule" hint="An interval such as every 15m, or a cron expression in UTC.">
                  {(id) => (
                    <input id={id} value={schedule} onChange={({ target }) => setSchedule(target.value)} />
                  )}
                </Labelled>
              ) : (
                <Labelled label="Connector">
                  {(id) => (
                    <select
                      id={id}
                      required
                      value={connector}
                      onChange={({ target }) => setConnector(target.value)}
                    >
                      {connectors.map((name) => (
                        <option key={name}>{name}</option>
                      ))}
                    </select>
                  )}
                </Labelled>
              )}
              <p className="hint">
                {keepState
                  ? "It goes on from a copy of this database, so nothing is read twice."
                  : "Its destination, schedule and streams come next."}{" "}
                It reads the connector's test values from where they are, so its file holds no secret.
              </p>
            </>
          )}
        </>
      )}
    </NameDialog>
  );
}
