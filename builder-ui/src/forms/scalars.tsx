import { useState } from "react";
import { recordFields } from "../editor/names";
import { scopeAt } from "../editor/scope";
import type { Path } from "../manifest/manifest";
import { prune, push, remove, set } from "../manifest/operations";
import { streamNames } from "../manifest/streams";
import { allows, type Shape } from "../schema/catalog";
import { choiceLabel, SUGGESTIONS } from "../schema/wording";
import { Checkbox } from "../ui/controls";
import { display, listOf, numberOrText, type Json } from "../values/json";
import { useForm, type FieldProps, type Form } from "./form";
import { Frame, Marks } from "./Frame";
import { Tags } from "./Tags";
import { TextInput } from "./TextInput";

function typed(shape: Shape, text: string): Json {
  return allows(shape, "number") || allows(shape, "integer") ? numberOrText(text) : text;
}

function suggestions({ session, manifest }: Form, path: Path): readonly string[] {
  const key = String(path.at(-1));
  if (key === "stream_names") return streamNames(manifest);
  if (key === "primary_key" || (key === "cursor_field" && path.at(-2) === "incremental_sync"))
    return recordFields(session);
  if (key !== "parent_key") return SUGGESTIONS[key] ?? [];
  const parent = [...path.slice(0, -1), "stream"];
  return recordFields(session, { name: manifest.textAt([...parent, "name"]), path: parent });
}

export function TextField(props: FieldProps & { keepEmpty?: boolean; multiline?: boolean }) {
  const { path, shape, label, required, keepEmpty, multiline } = props;
  const form = useForm();
  const { session, manifest } = form;
  const [edited, setEdited] = useState(false);
  const parameter = manifest.has(path) ? undefined : manifest.parameterFor(path);
  const inherited = parameter && `${display(manifest.value(parameter))} (from $parameters)`;
  const fallback = typeof shape.default === "object" ? "" : display(shape.default);
  return (
    <Frame {...props}>
      <TextInput
        label={label}
        value={manifest.textAt(path)}
        templateScope={shape["x-template"] ? () => scopeAt(session.catalog, manifest, path) : undefined}
        multiline={multiline}
        placeholder={inherited ?? props.placeholder ?? fallback}
        suggest={() => suggestions(form, path)}
        onChange={(text) => {
          setEdited(true);
          session.edit([set(path, typed(shape, text))], true);
        }}
        onBlur={() => {
          // An emptied field keeps its line while it has the focus, so that retyping does not move it.
          if (edited && !required && !keepEmpty && session.document.manifest?.value(path) === "")
            session.edit([remove(path)], true);
          setEdited(false);
        }}
      />
    </Frame>
  );
}

export function ChoiceField(
  props: FieldProps & { choices: readonly string[]; onChoose?: (choice: string) => void },
) {
  const { path, shape, label, required, choices } = props;
  const { session, manifest } = useForm();
  const value = manifest.textAt(manifest.effective(path)) || display(shape.default);
  const choose =
    props.onChoose ?? ((choice) => session.edit([choice === "" ? remove(path) : set(path, choice)]));
  return (
    <Frame {...props}>
      <select aria-label={label} value={value} onChange={({ target }) => choose(target.value)}>
        {(value === "" || (!required && shape.default === undefined)) && <option value="">Not set</option>}
        {[...new Set([...choices, value])].filter(Boolean).map((choice) => (
          <option key={choice} value={choice}>
            {choiceLabel(choice)}
          </option>
        ))}
      </select>
    </Frame>
  );
}

export function SwitchField({ path, shape, label, hint }: FieldProps) {
  const { session, manifest } = useForm();
  return (
    <div className="field">
      <Checkbox
        label={label}
        checked={(manifest.value(manifest.effective(path)) ?? shape.default) === true}
        onChange={(checked) => session.edit([set(path, checked)])}
      />
      <Marks paths={[path]} />
      <p className="hint indented">{hint ?? shape.description}</p>
    </div>
  );
}

/** A short list of scalars, such as a path or a key. */
export function TagsField(props: FieldProps & { item: Shape }) {
  const { path, label, item, required, placeholder } = props;
  const form = useForm();
  const { session, manifest } = form;
  const source = manifest.effective(path);
  const isList = manifest.nodeAt(source)?.kind === "list";
  const tags = listOf(manifest.value(source));
  const add = (text: string) => {
    const tag = typed(item, text);
    session.edit([isList ? push(source, tag) : set(source, [...tags, tag])]);
  };
  const drop = (index: number) =>
    session.edit([isList ? (required ? remove : prune)([...source, index]) : remove(source)]);
  return (
    <Frame {...props}>
      <Tags
        label={label}
        tags={tags.map(display)}
        steps={String(path.at(-1)).endsWith("path")}
        placeholder={placeholder ?? "Type a value and press Enter"}
        suggestions={suggestions(form, path)}
        onAdd={add}
        onRemove={drop}
      />
      <Marks paths={tags.map((_, index) => [...path, index])} />
    </Frame>
  );
}
