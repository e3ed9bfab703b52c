import { useState } from "react";
import { answer, server } from "../api/client";
import { Labelled } from "../ui/controls";
import { NameDialog } from "../ui/overlays";
import { addressOfConnection } from "./addresses";

export const SCHEDULES = ["every 15m", "every 1h", "0 6 * * *", "0 6 * * 1"];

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
  const create = async (name: string) => {
    const body = { name, connector, environment: synced, schedule: schedule.trim() || undefined, keepState };
    await answer(server.POST("/api/connections", { body }));
    location.hash = addressOfConnection(name);
  };
  return (
    <NameDialog
      title={keepState ? "Schedule this sync" : "New connection"}
      submit="Create connection"
      initial={keepState ? connector : ""}
      hint="It names the file, and the state in the destination."
      onSubmit={create}
      onClose={onClose}
    >
      {keepState ? (
        <Labelled label="Schedule" hint="An interval such as every 15m, or a cron expression in UTC.">
          {(id) => <input id={id} value={schedule} onChange={({ target }) => setSchedule(target.value)} />}
        </Labelled>
      ) : (
        <Labelled label="Connector">
          {(id) => (
            <select id={id} value={connector} onChange={({ target }) => setConnector(target.value)}>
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
    </NameDialog>
  );
}
