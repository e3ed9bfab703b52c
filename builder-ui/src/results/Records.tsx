import { Copy, Download, X } from "lucide-react";
import { memo, useMemo, useState, type KeyboardEvent } from "react";
import type { RecordText, Run } from "../session/run";
import { copy, download } from "../ui/browser";
import { IconButton, Tabs } from "../ui/controls";
import { display, isNumber, objectOr, parseJson } from "../values/json";
import { recordFilter } from "../values/records";
import { count } from "../values/words";
import { JsonText } from "./json";
import { NoRecords } from "./NoRecords";
import { VirtualList } from "./VirtualList";

const LOOKS = [
  { key: "table", label: "Table" },
  { key: "json", label: "JSON" },
] as const;
const MAX_COLUMNS = 80;
const NUMBER_WIDTH = 52;

/** The look that was chosen last, which the next read keeps. */
let lastLook: "table" | "json" = "table";

export function Records({ run, stream = "" }: { run: Run; stream?: string }) {
  const [look, setLook] = useState(lastLook);
  const [filter, setFilter] = useState("");
  const [opened, setOpened] = useState<RecordText>();
  const arrived = run.records.length;
  const records = useMemo(() => {
    const matches = recordFilter(filter);
    return run.records.slice(0, arrived).filter((record) => record.stream === stream && matches(record.json));
  }, [run, arrived, stream, filter]);

  if (!run.columns.has(stream)) return <NoRecords run={run} stream={stream} />;
  const columns = [...(run.columns.get(stream) ?? [])];
  return (
    <>
      <div className="toolbar">
        <Tabs
          label="Records as"
          look="segments"
          tabs={LOOKS}
          chosen={look}
          onChoose={(key) => setLook((lastLook = key))}
        />
        <input
          type="search"
          className="grow"
          aria-label="Filter records"
          placeholder="Filter records"
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
        <span className="muted whole">{count(records.length, "record")}</span>
        <IconButton
          icon={Download}
          label="Download as JSON lines"
          onClick={() => download(`${stream}.jsonl`, new Blob(records.map(({ json }) => json + "\n")))}
        />
      </div>
      {look === "table" ? (
        <Table records={records} columns={columns.slice(0, MAX_COLUMNS)} opened={opened} onOpen={setOpened} />
      ) : (
        <VirtualList count={records.length} rowHeight={200} aria-label="Records as JSON">
          {(index) => (
            <pre className="record">
              <JsonText text={records[index]?.json ?? ""} indent />
            </pre>
          )}
        </VirtualList>
      )}
      {look === "table" && columns.length > MAX_COLUMNS && (
        <p className="hint padded">
          The first {MAX_COLUMNS} of {columns.length} fields. Click a row for all.
        </p>
      )}
      {look === "table" && opened && (
        <aside className="drawer" aria-label="Record">
          <div className="toolbar">
            <strong className="grow">Record</strong>
            <IconButton icon={Copy} label="Copy the record" onClick={() => copy(opened.json, "the record")} />
            <IconButton icon={X} label="Close the record" onClick={() => setOpened(undefined)} />
          </div>
          <pre className="scroll padded" tabIndex={0}>
            <JsonText text={opened.json} indent />
          </pre>
        </aside>
      )}
    </>
  );
}

function Table({
  records,
  columns,
  opened,
  onOpen,
}: {
  records: RecordText[];
  columns: [string, number][];
  opened?: RecordText;
  onOpen: (record?: RecordText) => void;
}) {
  const widths = columns.map(([, characters]) => Math.ceil(Math.max(characters, 4) * 7.3) + 22);
  const template = [NUMBER_WIDTH, ...widths].map((width) => `${width}px`).join(" ");
  const names = JSON.stringify(columns.map(([name]) => name));
  const onKeyDown = (event: KeyboardEvent) => {
    const step = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
    if (event.key === "Enter" && !opened) onOpen(records[0]);
    if (event.key === "Escape") onOpen(undefined);
    if (step === 0 || !opened) return;
    event.preventDefault();
    const index = records.indexOf(opened) + step;
    onOpen(records[index] ?? opened);
    event.currentTarget.querySelector(`[data-index="${index}"]`)?.scrollIntoView({ block: "nearest" });
  };
  const head = (
    <div role="row" className="table-row table-head" style={{ gridTemplateColumns: template }}>
      <span role="columnheader">#</span>
      {columns.map(([name]) => (
        <span key={name} role="columnheader" title={name}>
          {name}
        </span>
      ))}
    </div>
  );
  return (
    <VirtualList
      role="table"
      aria-label="Records"
      aria-rowcount={records.length + 1}
      count={records.length}
      rowHeight={28}
      head={head}
      width={widths.reduce((sum, width) => sum + width, NUMBER_WIDTH)}
      onKeyDown={onKeyDown}
    >
      {(index) => {
        const record = records[index];
        return (
          record && (
            <Row
              index={index}
              record={record}
              names={names}
              template={template}
              selected={record === opened}
              onOpen={onOpen}
            />
          )
        );
      }}
    </VirtualList>
  );
}

interface RowProps {
  index: number;
  record: RecordText;
  /** The columns' names as JSON text, which compares equal from one drawing to the next. */
  names: string;
  template: string;
  selected: boolean;
  onOpen: (record: RecordText) => void;
}

const Row = memo(function Row({ index, record, names, template, selected, onOpen }: RowProps) {
  const fields = new Map(Object.entries(objectOr(parseJson(record.json))));
  return (
    <div
      role="row"
      aria-rowindex={index + 2}
      className={`table-row ${selected ? "selected" : ""}`}
      style={{ gridTemplateColumns: template }}
      onClick={() => onOpen(record)}
    >
      <span role="cell">{index + 1}</span>
      {(JSON.parse(names) as string[]).map((name) => {
        const value = fields.get(name);
        const text = display(value);
        return (
          <span
            key={name}
            role="cell"
            title={text.slice(0, 500)}
            className={
              isNumber(value)
                ? "token-number"
                : typeof value === "boolean"
                  ? "token-literal"
                  : typeof value === "string"
                    ? ""
                    : "muted"
            }
          >
            {isNumber(value) ? text : text.slice(0, 120)}
          </span>
        );
      })}
    </div>
  );
});
