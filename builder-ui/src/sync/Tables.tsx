import { useEffect, useState } from "react";
import type { Api } from "../api/client";
import { Empty, Notice } from "../ui/controls";
import { count, messageOf } from "../values/words";

interface TablesProps {
  load: (table: string, signal: AbortSignal) => Promise<Api["TableRows"]>;
  tables: Api["SyncTable"][];
  /** Changes when the rows may have. */
  version: string;
}

export function Tables({ load, tables, version }: TablesProps) {
  const [picked, setPicked] = useState<string>();
  const table = tables.find(({ name }) => name === picked) ?? tables[0];
  if (!table) return null;
  return (
    <div className="sync-tables">
      <nav aria-label="Tables">
        {tables.map(({ name, rows }) => (
          <button
            key={name}
            type="button"
            className={name.startsWith("_airbyte_raw_") ? "muted" : ""}
            aria-current={name === table.name}
            title={name}
            onClick={() => setPicked(name)}
          >
            <span className="clip grow">{name}</span>{" "}
            <span className="count">{rows.toLocaleString("en")}</span>
          </button>
        ))}
      </nav>
      <Rows key={table.name} load={load} table={table} version={version} />
    </div>
  );
}

function Rows({ load, table, version }: Omit<TablesProps, "tables"> & { table: Api["SyncTable"] }) {
  const [{ content, error }, setStatus] = useState<{ content?: Api["TableRows"]; error?: string }>({});
  useEffect(() => {
    const call = new AbortController();
    load(table.name, call.signal).then(
      (content) => setStatus({ content }),
      (failure: unknown) => call.signal.aborted || setStatus({ error: messageOf(failure) }),
    );
    return () => call.abort();
  }, [load, table.name, table.rows, version]);

  if (error !== undefined) return <Notice tone="error">{error}</Notice>;
  if (!content) return <Empty title="Loading rows" />;
  return (
    <div className="sync-rows" tabIndex={0}>
      <table aria-label={table.name}>
        <thead>
          <tr>
            {content.columns.map((column) => (
              <th key={column.name}>
                {column.name} <small>{column.type.replace(" WITH TIME ZONE", "TZ")}</small>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {content.rows.map(({ cells }, row) => (
            <tr key={row}>
              {cells.map(({ text }, column) => (
                <td key={column} className={text === undefined ? "muted" : ""} title={text}>
                  {text ?? "null"}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {content.rows.length < table.rows && (
        <p className="hint">
          The newest {content.rows.length} of {count(table.rows, "row")}.
        </p>
      )}
      {table.rows === 0 && <p className="hint">This table has no rows.</p>}
    </div>
  );
}
