import { Check, ListTree } from "lucide-react";
import { useState } from "react";
import type { Api } from "../api/client";
import type { Run } from "../session/run";
import { Button, Checkbox, Notice, Spinner } from "../ui/controls";
import { count, sentence } from "../values/words";
import { Nothing } from "./Outcome";
import { useSchemaComparison } from "./useSchemaComparison";
import { VirtualList } from "./VirtualList";

const LOOKS = {
  NEW: { className: "added", sign: "+" },
  MISFIT: { className: "changed", sign: "~" },
  UNSEEN: { className: "unseen", sign: "" },
  FITS: { className: "", sign: "" },
};

export function SchemaView({ run, stream }: { run: Run; stream?: string }) {
  const summary = run.summaries.find((candidate) => candidate.stream === stream);
  if (!summary?.records) return <Nothing run={run} icon={ListTree} what="records to infer a schema from" />;
  const keyless = summary.warnings.find(({ kind }) => kind === "NO_PRIMARY_KEY");
  return (
    <>
      {keyless && (
        <div className="notices">
          <Notice tone="warning">{keyless.message}</Notice>
        </div>
      )}
      <Comparison key={summary.stream} run={run} summary={summary} />
    </>
  );
}

function Comparison({ run, summary }: { run: Run; summary: Api["SummaryEvent"] }) {
  const { comparison, error, compared, apply } = useSchemaComparison(run, summary.stream);
  const [onlyChanges, setOnlyChanges] = useState(false);
  if (!comparison) {
    return <div className="notices">{error ? <Notice tone="error">{error}</Notice> : <Spinner />}</div>;
  }
  const { fields, problem } = comparison;
  const amount = (wanted: string) => fields.filter(({ status }) => status === wanted).length;
  const [added, misfits] = [amount("NEW"), amount("MISFIT")];
  const rows = fields.filter(({ status }) => !onlyChanges || added + misfits === 0 || LOOKS[status].sign);
  const head = (
    <div role="row" className="schema-row table-head">
      <span role="columnheader">Field</span>
      <span role="columnheader">Declared</span>
      <span role="columnheader">From the records</span>
    </div>
  );
  return (
    <>
      <div className="toolbar">
        {problem ? (
          <span className="muted">Nothing is compared. {sentence(problem)}</span>
        ) : added + misfits === 0 ? (
          <span className="outcome success">
            <Check /> The declared schema fits {compared < summary.records ? "the first" : "all"}{" "}
            {count(compared, "record")}
          </span>
        ) : (
          <>
            {added > 0 && <span className="chip added">{added} new</span>}
            {misfits > 0 && (
              <span className="chip warning">{count(misfits, "does not fit", "do not fit")}</span>
            )}
            <Checkbox label="Only these" checked={onlyChanges} onChange={setOnlyChanges} />
            <span className="grow" />
            <Button
              small
              look="primary"
              icon={Check}
              title="Adds and widens fields, and narrows none"
              onClick={apply}
            >
              Apply to the manifest
            </Button>
          </>
        )}
      </div>
      <VirtualList role="table" aria-label="Schema" count={rows.length} rowHeight={28} head={head}>
        {(index) => rows[index] && <Row field={rows[index]} plain={Boolean(problem)} />}
      </VirtualList>
    </>
  );
}

function Row({ field, plain }: { field: Api["SchemaField"]; plain: boolean }) {
  const { className, sign } = LOOKS[plain ? "FITS" : field.status];
  return (
    <div role="row" className={`schema-row ${className}`}>
      <span role="cell">
        <b>{sign}</b>
        {field.path || "The record"}
      </span>
      <span role="cell">{field.declared ?? "–"}</span>
      <span role="cell">
        {field.seen ?? "not seen, kept"}
        {field.reason && <span className="advice">{field.reason}</span>}
      </span>
    </div>
  );
}
