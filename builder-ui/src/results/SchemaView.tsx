import { Check, ListTree } from "lucide-react";
import { useMemo, useState } from "react";
import { set } from "../manifest/operations";
import { readablePath } from "../manifest/streams";
import type { Run } from "../session/run";
import { useSession } from "../session/session";
import { Button, Checkbox, Notice } from "../ui/controls";
import { parseJson } from "../values/json";
import { useField } from "../values/store";
import { count } from "../values/words";
import { Nothing } from "./Outcome";
import { compareSchemas } from "./schemaDiff";
import { VirtualList } from "./VirtualList";

const SIGNS = { added: "+", changed: "~", unseen: "", same: "" };

export function SchemaView({ run, stream: name }: { run: Run; stream?: string }) {
  const session = useSession();
  const manifest = useField(session.document.reading, "manifest");
  const [onlyChanges, setOnlyChanges] = useState(false);
  const summary = run.summaries.find(({ stream }) => stream === name) ?? run.summaries[0];
  const text = summary?.inferredSchema;
  const inferred = useMemo(() => (text === undefined ? undefined : parseJson(text)), [text]);
  if (!summary || inferred === undefined) {
    return <Nothing run={run} icon={ListTree} what="records to infer a schema from" />;
  }

  const stream = manifest?.streams.find((candidate) => candidate.name === summary.stream);
  const loader = manifest && stream && [...readablePath(manifest, stream.path), "schema_loader"];
  const inline =
    loader &&
    manifest.nodeAt(loader)?.kind !== "list" &&
    ["", "InlineSchemaLoader"].includes(manifest.textAt([...loader, "type"]));
  const { differences, merged } = compareSchemas(
    inline ? manifest.value([...loader, "schema"]) : undefined,
    inferred,
  );
  const amount = (kind: string) => differences.filter((difference) => difference.kind === kind).length;
  const changes = amount("added") + amount("changed");
  const rows = differences.filter(({ kind }) => !onlyChanges || changes === 0 || SIGNS[kind] !== "");
  const apply = () => {
    if (!inline) return;
    const operation = manifest.has(loader)
      ? set([...loader, "schema"], merged)
      : set(loader, { type: "InlineSchemaLoader", schema: merged });
    session.editWithUndo([operation], `Updated the schema of ${summary.stream}.`);
  };
  const head = (
    <div role="row" className="schema-row table-head">
      <span role="columnheader">Field</span>
      <span role="columnheader">Declared</span>
      <span role="columnheader">From the records</span>
    </div>
  );
  return (
    <>
      {summary.warnings.length > 0 && (
        <div className="notices">
          {summary.warnings.map(({ message }) => (
            <Notice key={message} tone="warning">
              {message}
            </Notice>
          ))}
        </div>
      )}
      <div className="toolbar">
        {!inline ? (
          <span className="muted">This stream's schema is not written inline, so it is not compared.</span>
        ) : changes === 0 ? (
          <span className="outcome success">
            <Check /> The declared schema fits all {count(summary.records, "record")}
          </span>
        ) : (
          <>
            {amount("added") > 0 && <span className="chip added">{amount("added")} new</span>}
            {amount("changed") > 0 && <span className="chip warning">{amount("changed")} changed</span>}
            <Checkbox label="Only these" checked={onlyChanges} onChange={setOnlyChanges} />
            <span className="grow" />
            <Button small look="primary" icon={Check} onClick={apply}>
              Apply to the manifest
            </Button>
          </>
        )}
      </div>
      <VirtualList role="table" aria-label="Schema" count={rows.length} rowHeight={28} head={head}>
        {(index) => {
          const row = rows[index];
          return (
            row && (
              <div role="row" className={`schema-row ${inline ? row.kind : ""}`}>
                <span role="cell">
                  <b>{inline && SIGNS[row.kind]}</b>
                  {row.path}
                </span>
                <span role="cell">{row.declared ?? "–"}</span>
                <span role="cell">{row.inferred ?? "not seen, kept"}</span>
              </div>
            )
          );
        }}
      </VirtualList>
    </>
  );
}
