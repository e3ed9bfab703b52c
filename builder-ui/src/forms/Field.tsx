import type { Path } from "../manifest/manifest";
import { UPDATER } from "../manifest/oauth";
import { asWritten, remove, replace, set } from "../manifest/operations";
import { ClassLink } from "../python/ClassLink";
import { allows, fieldsOf, typeName, type Shape } from "../schema/catalog";
import { dropAbandonedInputs, switchTo } from "../schema/starters";
import { helpFor, labelOf, mainFieldsOf } from "../schema/wording";
import { Checkbox } from "../ui/controls";
import { humanize } from "../values/words";
import { InYaml, ListField, MapField } from "./collections";
import { useForm, type FieldProps } from "./form";
import { Frame, More } from "./Frame";
import { ParentField, RequestOptionField } from "./special";
import { ChoiceField, SwitchField, TagsField, TextField } from "./scalars";
import { OAuthFields, TokenUpdaterField } from "./stream/OAuthFields";
import { PagingField } from "./stream/Pagination";
import { RequestFields } from "./stream/Request";

/** A custom component's other fields are its class's own, so no schema describes them. */
const CUSTOM_FIELDS = ["type", "class_name", "$parameters"];

/** The control that suits a field's schema and the value that it has. */
export function Field(props: FieldProps & { none?: string }) {
  const { path, shape } = props;
  const { session, manifest } = useForm();
  const alternatives = session.catalog.alternatives(shape);
  const kind = manifest.has(path) ? manifest.nodeAt(path)?.kind : undefined;
  const types = alternatives.map(typeName);
  if (path.at(-1) === "stream" && types.includes("DeclarativeStream")) return <ParentField {...props} />;
  if (path.at(-1) === "class_name" && allows(shape, "string")) {
    const component = path.slice(0, -1);
    return (
      <>
        <TextField {...props} />
        <ClassLink className={manifest.textAt(manifest.effective(path))} />
        {manifest.keys(component).some((key) => !CUSTOM_FIELDS.includes(key)) && <InYaml path={component} />}
      </>
    );
  }
  if (path.at(-1) === UPDATER) return <TokenUpdaterField {...props} />;
  if (types.includes("RequestOption"))
    return <RequestOptionField {...props} allowsPath={types.includes("RequestPath")} />;
  if (types.includes("DefaultPaginator")) return <PagingField {...props} />;
  // A GraphQL body names its query, but is as free as any other tree of templates.
  if (alternatives.some((inner) => inner.properties) && !shape["x-template"])
    return <ObjectField {...props} />;

  const [first = {}] = alternatives;
  const list = alternatives.find((inner) => allows(inner, "array"));
  const template = kind === "scalar" && shape["x-template"];
  if (first.enum) return <ChoiceField {...props} choices={first.enum} />;
  if (allows(first, "boolean") && !/\{[{%]/.test(manifest.textAt(path))) return <SwitchField {...props} />;
  if (list && !template) return <ArrayField {...props} item={list.items ?? { type: "string" }} />;
  if (allows(first, "object") && !template && kind !== "list") {
    return (
      <MapField
        {...props}
        entry={typeof first.additionalProperties === "object" ? first.additionalProperties : undefined}
      />
    );
  }
  if (kind !== "map" && kind !== "list") return <TextField {...props} />;
  return (
    <Frame {...props}>
      <InYaml path={path} />
    </Frame>
  );
}

function ArrayField(props: FieldProps & { item: Shape }) {
  const { session } = useForm();
  const items = session.catalog.alternatives(props.item);
  const scalars = items.every(
    (item) => ["string", "number", "integer"].some((type) => allows(item, type)) || item.enum,
  );
  return scalars ? <TagsField {...props} /> : <ListField {...props} />;
}

const TEXT = "(text)";
const LIST = "(list)";

/** A choice of component, with the fields of the chosen one. */
function ObjectField(props: FieldProps & { none?: string }) {
  const { path, shape, label, required, none } = props;
  const { session, manifest } = useForm();
  const { catalog } = session;
  const alternatives = catalog.alternatives(shape);
  const objects = alternatives.filter((inner) => inner.properties);
  const list = alternatives.find((inner) => allows(inner, "array"));
  const text = alternatives.find((inner) => allows(inner, "string"));
  const source = manifest.effective(path);
  const kind = manifest.has(source) ? manifest.nodeAt(source)?.kind : undefined;
  const type = manifest.textAt([...source, "type"]);
  const object = kind === "map" ? catalog.objectFor(shape, type) : undefined;
  const chosen = kind === "list" ? LIST : kind === "scalar" ? TEXT : object ? (typeName(object) ?? "") : type;

  const choose = (choice: string) => {
    const next = objects.find((inner) => typeName(inner) === choice);
    if (next) {
      const carried =
        chosen === TEXT && next.properties?.datetime
          ? [set([...source, "datetime"], manifest.textAt(source))]
          : [];
      session.edit([...switchTo(catalog, manifest, source, next), ...carried]);
    } else if (choice === LIST) {
      const place = kind === "map" && manifest.placeAt(source);
      session.edit([replace(source, place ? [asWritten(manifest, place.slot.value)] : [])]);
    } else if (choice === TEXT) {
      session.edit([replace(source, manifest.textAt([...source, "datetime"]))]);
    } else {
      session.edit([remove(source), ...dropAbandonedInputs(manifest)]);
    }
  };

  const inner = object ? (
    typeName(object) === "HttpRequester" ? (
      <RequestFields path={source} />
    ) : typeName(object) === "OAuthAuthenticator" ? (
      <OAuthFields path={source} object={object} />
    ) : (
      fieldsOf(object).length > 0 && <Fields path={source} object={object} />
    )
  ) : chosen === LIST && list?.items ? (
    <ArrayField path={source} shape={list} item={list.items} label={label} bare />
  ) : chosen === TEXT ? (
    <TextField path={source} shape={text ?? {}} label={`${label}: value`} bare keepEmpty />
  ) : (
    kind && <InYaml path={source} />
  );
  const nested = inner && <div className="stack nested">{inner}</div>;

  const [only] = objects;
  if (alternatives.length === 1 && only && (object || !kind) && (!required || object)) {
    const toggle = (on: boolean) =>
      session.edit(
        on ? switchTo(catalog, manifest, source, only) : [remove(source), ...dropAbandonedInputs(manifest)],
      );
    return (
      <Frame {...props} nested={nested}>
        {!required && (
          <Checkbox
            label={`Use ${label.replace(/^[A-Z](?![A-Z])/, (letter) => letter.toLowerCase())}`}
            checked={kind !== undefined}
            onChange={toggle}
          />
        )}
      </Frame>
    );
  }
  const names = objects.map((inner) => typeName(inner) ?? "");
  return (
    <Frame {...props} hint={props.hint ?? object?.description} nested={nested}>
      <select aria-label={label} value={chosen} onChange={({ target }) => choose(target.value)}>
        {(!required || chosen === "") && (
          <option value="">{none ?? (required ? "Choose…" : shape.default ? "Default" : "None")}</option>
        )}
        {text && <option value={TEXT}>A value or template</option>}
        {objects.map((inner, index) => {
          const name = names[index] ?? "";
          return (
            (name !== "NoAuth" || chosen === name || required) && (
              <option key={name} value={name}>
                {labelOf(name) + (inner["x-headwater-extension"] ? " (Headwater only)" : "")}
              </option>
            )
          );
        })}
        {list && <option value={LIST}>Several</option>}
        {type !== "" && !names.includes(type) && <option value={type}>{type} (unknown)</option>}
      </select>
    </Frame>
  );
}

/** One field of an object, by its key. */
export function FieldOf({
  path,
  object,
  name,
  ...rest
}: { path: Path; object: Shape | undefined; name: string; none?: string } & Partial<FieldProps>) {
  const shape = object?.properties?.[name];
  return (
    shape && (
      <Field
        path={[...path, name]}
        shape={shape}
        label={humanize(name)}
        required={object.required?.includes(name)}
        {...rest}
      />
    )
  );
}

/** An object's fields: the main ones at once, and the rest folded away. */
export function Fields({ path, object, omit = [] }: { path: Path; object: Shape; omit?: readonly string[] }) {
  const { manifest } = useForm();
  const names = fieldsOf(object)
    .map(([name]) => name)
    .filter((name) => !omit.includes(name));
  const labels = mainFieldsOf(typeName(object));
  const usual = labels
    ? Object.keys(labels).filter((name) => names.includes(name))
    : names.length <= 4
      ? names
      : [];
  const main = [...new Set([...usual, ...names.filter((name) => object.required?.includes(name))])];
  return (
    <>
      {main.map((name) => (
        <FieldOf
          key={name}
          path={path}
          object={object}
          name={name}
          label={labels?.[name] ?? humanize(name)}
          {...helpFor(typeName(object), name)}
        />
      ))}
      {manifest.has([...path, "$parameters"]) && (
        <MapField path={[...path, "$parameters"]} shape={PARAMETERS} label="Parameters" />
      )}
      <Rest path={path} object={object} shown={[...omit, ...main]} />
    </>
  );
}

export const PARAMETERS: Shape = {
  description: "Values for the fields of this name here and below, which templates see as parameters.",
};

/** The fields of an object that are not shown elsewhere, folded away. */
export function Rest({
  path,
  object,
  shown,
  label,
}: {
  path: Path;
  object: Shape | undefined;
  shown: readonly string[];
  label?: string;
}) {
  const names = fieldsOf(object)
    .map(([name]) => name)
    .filter((name) => !shown.includes(name));
  if (names.length === 0) return null;
  return (
    <More label={label} paths={names.map((name) => [...path, name])}>
      {names.map((name) => (
        <FieldOf key={name} path={path} object={object} name={name} />
      ))}
    </More>
  );
}
