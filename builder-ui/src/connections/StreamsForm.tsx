import { ChevronRight } from "lucide-react";
import { useContext, useRef, useState } from "react";
import type { Api } from "../api/client";
import { Tabs } from "../ui/controls";
import { objectOr } from "../values/json";
import { humanize } from "../values/words";
import { ChoiceField, FormContext, ListField, TextField } from "./fields";
import { fieldsOf } from "./source";
import { isSynced, OTHERS, setChoice, setSynced, textsOf, valueAt, type Path } from "./values";

type Stream = Api["DiscoveredStream"];

const MODES = [
  ["deduplicate", "What is new, one row per key"],
  ["append", "What is new, appended"],
  ["overwrite", "Everything, replacing the table"],
  ["full_append", "Everything, appended"],
] as const;
const YES_OR_NO = [
  [true, "Yes"],
  [false, "No"],
] as const;
const TREATMENTS = [
  { key: "keep", label: "Keep" },
  { key: "hash", label: "Hash" },
  { key: "exclude", label: "Exclude" },
] as const;
/** The fields that a database's log adds begin with this. */
const OF_LOG = "_ab_cdc_";

function howRead({ cursorField }: Stream): string {
  if (!cursorField) return "Read in full";
  return cursorField.startsWith(OF_LOG) ? "From the log" : `Incremental by ${cursorField}`;
}

export function TableChoices({ path }: { path: Path }) {
  const placeholder = (usual: string) =>
    path[0] === "defaults" ? `Default (${usual})` : "As for all streams";
  return (
    <div className="field-grid">
      <ChoiceField
        label="Nested data"
        path={[...path, "nested"]}
        placeholder={placeholder("JSON")}
        options={[
          ["json", "JSON"],
          ["columns", "Objects as columns"],
          ["tables", "Columns, and lists as tables"],
        ]}
      />
      <ChoiceField
        label="Names"
        path={[...path, "names"]}
        placeholder={placeholder("the source's")}
        options={[
          ["source", "The source's"],
          ["snake_case", "snake_case"],
        ]}
      />
      <ChoiceField
        label="Infer columns"
        path={[...path, "infer_columns"]}
        placeholder={placeholder("no")}
        options={YES_OR_NO}
      />
      <ChoiceField
        label="Numbers"
        path={[...path, "numbers"]}
        placeholder={placeholder("DECIMAL")}
        options={[
          ["decimal", "DECIMAL"],
          ["double", "DOUBLE"],
        ]}
      />
      <ChoiceField
        label="History table"
        path={[...path, "history"]}
        placeholder={placeholder("yes")}
        options={YES_OR_NO}
      />
      <TextField
        label="Keep raw rows for"
        path={[...path, "expire_raw"]}
        placeholder={placeholder("ever")}
        suggestions={["7d", "30d"]}
      />
    </div>
  );
}

export function StreamList({ offered }: { offered: Stream[] | undefined }) {
  const { values } = useContext(FormContext);
  const named = Object.keys(objectOr(values.streams)).filter((name) => name !== OTHERS);
  const all = [...new Set([...(offered ?? []).map(({ name }) => name), ...named])];
  return (
    <ul className="stream-list" aria-label="Streams">
      {all.map((name) => (
        <StreamRow
          key={name}
          name={name}
          all={offered && all}
          stream={offered?.find((stream) => stream.name === name)}
        />
      ))}
    </ul>
  );
}

/** Without `all`, the other streams are unknown, so none can be turned off. */
function StreamRow({ name, all, stream }: { name: string; all?: string[]; stream?: Stream }) {
  const { values, edit } = useContext(FormContext);
  const [open, setOpen] = useState(false);
  const path = ["streams", name];
  const synced = isSynced(values, name);
  const fields = open && stream ? fieldsOf(stream).filter((field) => !field.startsWith(OF_LOG)) : [];
  const chosen = objectOr(valueAt(values, path));
  const choices = Object.keys(chosen);
  // Turning a stream off and on again must not lose what it excludes or hashes.
  const earlier = useRef(chosen);
  const toggle = (on: boolean) => {
    if (!on) earlier.current = chosen;
    edit((text) => setSynced(text, name, on, all ?? [], earlier.current));
  };
  return (
    <li aria-label={name}>
      <div className="row">
        <input
          type="checkbox"
          aria-label={`Sync ${name}`}
          checked={synced}
          disabled={!all}
          onChange={({ target }) => toggle(target.checked)}
        />
        <button
          type="button"
          className="disclosure grow"
          aria-expanded={open && synced}
          disabled={!synced}
          onClick={() => setOpen(!open)}
        >
          <ChevronRight />
          <strong>{name}</strong>
          <span className="summary">{choices.map(humanize).join(", ") || (stream && howRead(stream))}</span>
        </button>
        {all && !stream && <span className="chip error">Not in the source</span>}
      </div>
      {open && synced && (
        <div className="stack">
          <div className="field-grid">
            <ChoiceField
              label="Mode"
              path={[...path, "mode"]}
              placeholder="The best that it supports"
              options={MODES}
            />
            <ListField
              label="Key"
              path={[...path, "key"]}
              placeholder={stream?.primaryKey.map((steps) => steps.join(".")).join(", ")}
              suggestions={fields}
            />
            <TextField
              label="Cursor"
              path={[...path, "cursor"]}
              placeholder={stream?.cursorField}
              suggestions={fields}
            />
          </div>
          <TableChoices path={path} />
          <Columns stream={name} fields={fields} />
          <div className="field-grid">
            <ListField label="Excluded fields" path={[...path, "exclude"]} />
            <ListField label="Hashed fields" path={[...path, "hash"]} />
          </div>
        </div>
      )}
    </li>
  );
}

function Columns({ stream, fields }: { stream: string; fields: string[] }) {
  const { values, edit } = useContext(FormContext);
  const kinds = ["exclude", "hash"] as const;
  const listed = (path: Path, kind: string) => textsOf(valueAt(values, [...path, kind]));
  const treat = (field: string, treatment: string) =>
    edit((text) =>
      kinds.reduce((edited, kind) => {
        const others = listed(["streams", stream], kind).filter((other) => other !== field);
        const next = kind === treatment ? [...others, field] : others;
        return setChoice(edited, stream, kind, next.length > 0 ? next : undefined);
      }, text),
    );
  return (
    fields.length > 0 && (
      <div className="column-list">
        {fields.map((field) => {
          const under = (path: Path) => kinds.find((kind) => listed(path, kind).includes(field));
          const general = under(["defaults"]);
          return (
            <div key={field} className="row">
              <code className="clip grow">{field}</code>
              {general ? (
                <span className="chip">{humanize(general)} in all streams</span>
              ) : (
                <Tabs
                  label={`Column ${field}`}
                  look="segments"
                  tabs={TREATMENTS}
                  chosen={under(["streams", stream]) ?? "keep"}
                  onChoose={(treatment) => treat(field, treatment)}
                />
              )}
            </div>
          );
        })}
      </div>
    )
  );
}
