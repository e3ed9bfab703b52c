import { Database } from "lucide-react";
import { useCallback } from "react";
import { answer, server } from "../api/client";
import { Tables } from "../sync/Tables";
import { Button, Empty, Notice } from "../ui/controls";
import { Lines } from "./dialogs";
import type { Connection } from "./health";
import { usePolled } from "./usePolled";

interface Props {
  connection: Connection;
  needsReview: boolean;
  onReviewed: () => void;
}

export function ConnectionTables({ connection, needsReview, onReviewed }: Props) {
  if (!needsReview) return <Destination connection={connection} />;
  return (
    <div className="padded stack">
      <Notice
        tone="warning"
        actions={
          <Button small onClick={onReviewed}>
            Open the destination
          </Button>
        }
      >
        This file reaches beyond the workspace. Open its destination only if you trust it.
      </Notice>
      <Lines lines={connection.toReview} />
    </div>
  );
}

function Destination({ connection: { name, version: reviewed, runs } }: { connection: Connection }) {
  const version = `${reviewed} ${runs.find(({ status }) => status !== "RUNNING")?.id}`;
  const { value: tables, error } = usePolled(
    (signal) =>
      answer(
        server.GET("/api/connections/{name}/tables", {
          params: { path: { name }, query: { reviewed } },
          signal,
        }),
      ),
    version,
  );
  const load = useCallback(
    (table: string, signal: AbortSignal) =>
      answer(
        server.GET("/api/connections/{name}/rows", {
          params: { path: { name }, query: { reviewed, table } },
          signal,
        }),
      ),
    [name, reviewed],
  );
  if (error !== undefined)
    return (
      <Empty icon={Database} title="The tables cannot be shown now">
        {error}
      </Empty>
    );
  if (!tables) return <Empty title="Opening the destination" />;
  if (tables.length === 0)
    return (
      <Empty icon={Database} title="No tables yet">
        The first run makes them.
      </Empty>
    );
  return <Tables tables={tables} version={version} load={load} />;
}
