import { ArrowUp, Code, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import type { Manifest, Path } from "../manifest/manifest";
import { moveUp, prune, push, remove, rename, set } from "../manifest/operations";
import { typeName, type Shape } from "../schema/catalog";
import { starter } from "../schema/starters";
import { labelOf } from "../schema/wording";
import { Button, CommitInput, IconButton } from "../ui/controls";
import { MenuItem, Popover } from "../ui/overlays";
import { useRowKeys } from "../ui/rowKeys";
import { toastError } from "../ui/toasts";
import { count } from "../values/words";
import { Field, Fields } from "./Field";
import { useForm, type FieldProps } from "./form";
import { Frame, Marks } from "./Frame";
import { JsonValueField } from "./JsonValueField";
import { TextField } from "./scalars";

/** A list of components or of other lists, one card each. */
export function ListField(props: FieldProps & { item: Shape }) {
  const { path, label, item, required } = props;
  const { session, manifest } = useForm();
  const kinds = session.catalog.alternatives(item).filter((kind) => typeName(kind));
  const add = (kind: Shape) => {
    const { value, inputs } = starter(session.catalog, manifest, kind);
    session.edit([push(path, value), ...inputs]);
  };
  const cards = manifest.keys(path).map((_, index) => {
    const here = [...path, index];
    const object = session.catalog.objectFor(item, manifest.textAt([...here, "type"]));
    const type = object && typeName(object);
    const title = type ? labelOf(type) : `${label} ${index + 1}`;
    return (
      <div key={index} className="item" role="group" aria-label={title}>
        <div className="item-head">
          <span className="grow">{title}</span>
          {index > 0 && (
            <IconButton
              icon={ArrowUp}
              label={`Move ${title} up`}
              onClick={() => session.edit([moveUp(path, index)])}
            />
          )}
          <IconButton
            icon={Trash2}
            label={`Remove ${title}`}
            onClick={() => session.edit([(required ? remove : prune)(here)])}
          />
        </div>
        <div className="stack">
          {object ? (
            <>
              <Marks paths={[here]} />
              <Fields path={here} object={object} />
            </>
          ) : (
            <Field path={here} shape={item} label={title} bare required />
          )}
        </div>
      </div>
    );
  });
  const trigger = (
    <>
      <Plus /> Add
    </>
  );
  const adding =
    kinds.length > 1 ? (
      <Popover label={`Add to ${label}`} className="button small" trigger={trigger}>
        {kinds.map((kind) => (
          <MenuItem key={typeName(kind)} onClick={() => add(kind)}>
            <span>
              {labelOf(typeName(kind) ?? "")}
              <small>{kind.description}</small>
            </span>
          </MenuItem>
        ))}
      </Popover>
    ) : (
      <Button small aria-label={`Add to ${label}`} onClick={() => add(kinds[0] ?? item)}>
        {trigger}
      </Button>
    );
  return (
    <Frame
      {...props}
      nested={
        <>
          {cards}
          <div>{adding}</div>
        </>
      }
    >
      {null}
    </Frame>
  );
}

/** A link to a value that is easier to edit as text. */
export function InYaml({ path }: { path: Path }) {
  const { session, manifest } = useForm();
  const size = manifest.keys(path).length;
  return (
    <div>
      <Button small icon={Code} onClick={() => session.showYaml(path)}>
        Edit {manifest.nodeAt(path)?.kind === "list" ? count(size, "item") : count(size, "key")} in YAML
      </Button>
    </div>
  );
}

/** Headers, queries and forms hold text. Any other map may hold values of every JSON type. */
function holdsText(manifest: Manifest, path: Path): boolean {
  return (
    /headers$|^request_parameters$|^request_body_data$|^refresh_request_body$/.test(String(path.at(-1))) ||
    manifest.textAt([...path.slice(0, -1), "type"]) === "RequestBodyUrlEncodedForm"
  );
}

/** Names that the user chooses, each with a value. */
export function MapField(props: FieldProps & { entry?: Shape }) {
  const { path, shape, label, entry, required } = props;
  const { session, manifest } = useForm();
  const [adding, setAdding] = useState(false);
  const keys = manifest.keys(path);
  const rowKeys = useRowKeys(keys);
  const isFree = (key: string) => {
    if (keys.includes(key)) toastError(`${label} already has ${key}.`);
    return key !== "" && !keys.includes(key);
  };
  const renameTo = (key: string, to: string) => {
    if (to !== key && isFree(to)) session.edit([rename([...path, key], to)]);
  };
  const value = (key: string) => {
    const here = [...path, key];
    if (entry && !entry.type) return <Field path={here} shape={entry} label={key} bare required />;
    const field = { path: here, label: `Value of ${key}`, bare: true };
    const free: Shape = { "x-template": shape["x-template"] };
    if (!entry && !holdsText(manifest, path)) return <JsonValueField {...field} shape={free} />;
    if (manifest.nodeAt(here)?.kind !== "scalar") return <InYaml path={here} />;
    const type = typeof manifest.value(here) === "string" ? "string" : ["string", "number"];
    return <TextField {...field} shape={entry ?? { ...free, type }} keepEmpty />;
  };
  const rows = keys.map((key, index) => (
    <div key={rowKeys[index]} className={`pair ${entry && !entry.type ? "tall" : ""}`}>
      <CommitInput
        className="code"
        aria-label={`Name of ${key}`}
        value={key}
        onCommit={(to) => renameTo(key, to.trim())}
      />
      {value(key)}
      <IconButton
        icon={Trash2}
        label={`Remove ${key}`}
        onClick={() => session.edit([(required ? remove : prune)([...path, key])])}
      />
    </div>
  ));
  const add = (key: string, group: Element | null) => {
    setAdding(false);
    if (!isFree(key) || !session.edit([set([...path, key], entry ? session.catalog.skeleton(entry) : "")]))
      return;
    requestAnimationFrame(() =>
      [...(group?.querySelectorAll<HTMLElement>(".pair .cm-content") ?? [])].at(-1)?.focus(),
    );
  };
  const last = adding ? (
    <div className="pair">
      <input
        className="code"
        aria-label={`New name in ${label}`}
        placeholder="Name"
        autoFocus
        onBlur={({ target }) => add(target.value.trim(), target.closest(".field"))}
        onKeyDown={({ key, currentTarget }) => {
          if (key === "Escape") currentTarget.value = "";
          if (key === "Enter" || key === "Escape") currentTarget.blur();
        }}
      />
    </div>
  ) : (
    <div>
      <Button small icon={Plus} aria-label={`Add to ${label}`} onClick={() => setAdding(true)}>
        Add
      </Button>
    </div>
  );
  return (
    <Frame
      {...props}
      nested={
        <>
          {rows}
          {last}
        </>
      }
    >
      {null}
    </Frame>
  );
}
