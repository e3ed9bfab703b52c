import { useEffect, useState } from "react";
import { answer, server, type Api } from "../api/client";
import { useSession } from "../session/session";
import { Empty, Notice } from "../ui/controls";
import { count, messageOf } from "../values/words";

interface TablesProps {
  environment: string;
  tables: Api["SyncTable"][];
  /** Changes when the rows may have. */
  version: string;
}

export function Tables({ environment, tables, version }: TablesProps) {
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
      <Rows key={table.name} environment={environment} table={table} version={version} />
    </div>
  );
}

function Rows({ environment, table, version }: Omit<TablesProps, "tables"> & { table: Api["SyncTable"] }) {
  const { id } = useSession();
  const [{ content, error }, setStatus] = useState<{ content?: Api["TableRows"]; error?: string }>({});
  useEffect(() => {
    const call = new AbortController();
    const params = { path: { name: id }, query: { environment, table: table.name } };
    answer(server.GET("/api/connectors/{name}/sync/rows", { params, signal: call.signal })).then(
      (content) => setStatus({ content }),
      (failure: unknown) => call.signal.aborted || setStatus({ error: messageOf(failure) }),
    );
    return () => call.abort();
  }, [id, environment, table.name, table.rows, version]);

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
