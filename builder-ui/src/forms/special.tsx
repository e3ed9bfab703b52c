import { prune, remove, replace, set } from "../manifest/operations";
import { possibleParents } from "../schema/parents";
import { requestOption, writtenFields } from "../schema/starters";
import { choiceLabel, labelOf } from "../schema/wording";
import { listOf } from "../values/json";
import { InYaml } from "./collections";
import { useForm, type FieldProps } from "./form";
import { Frame, Marks } from "./Frame";
import { TagsField, TextField } from "./scalars";

const URL_PATH = "RequestPath";

/** Where a value goes in the request, on one line: "Query parameter", "since". */
export function RequestOptionField(props: FieldProps & { allowsPath: boolean }) {
  const { path, label, required, allowsPath } = props;
  const { session, manifest } = useForm();
  const fields = session.catalog.component("RequestOption")?.properties;
  const isPath = manifest.textAt([...path, "type"]) === URL_PATH;
  const where = isPath ? URL_PATH : manifest.textAt([...path, "inject_into"]);
  const nested = manifest.keys([...path, "field_path"]).length > 0;
  const choose = (choice: string) => {
    if (choice === "") session.edit([remove(path)]);
    else if (choice === URL_PATH || where === "" || isPath) {
      const fresh = choice === URL_PATH ? { type: URL_PATH } : requestOption("", choice);
      session.edit([replace(path, { ...fresh, ...writtenFields(manifest, path, ["$parameters"]) })]);
    } else {
      // Only a JSON body has nested fields.
      const last = listOf(manifest.value([...path, "field_path"])).at(-1) ?? "";
      const flatten = nested ? [set([...path, "field_name"], last), remove([...path, "field_path"])] : [];
      session.edit([set([...path, "inject_into"], choice), ...flatten]);
    }
  };
  const name = manifest.textAt([...path, "field_name"]);
  return (
    <Frame {...props}>
      <div className="columns">
        <select aria-label={label} value={where} onChange={({ target }) => choose(target.value)}>
          {(!required || where === "") && <option value="">Not sent</option>}
          {fields?.inject_into?.enum?.map((choice) => (
            <option key={choice} value={choice}>
              {choiceLabel(choice)}
            </option>
          ))}
          {allowsPath && <option value={URL_PATH}>{labelOf(URL_PATH)}</option>}
        </select>
        {nested ? (
          <TagsField path={[...path, "field_path"]} shape={{}} item={{}} label={`${label}: path`} bare />
        ) : (
          where !== "" &&
          !isPath && (
            <TextField
              path={[...path, "field_name"]}
              shape={fields?.field_name ?? {}}
              label={`${label}: name`}
              placeholder="Its name"
              bare
              keepEmpty
            />
          )
        )}
      </div>
      {where === "body_json" && !nested && name !== "" && (
        <button
          type="button"
          className="link"
          onClick={() =>
            session.edit([set([...path, "field_path"], name.split(".")), prune([...path, "field_name"])])
          }
        >
          Make it a nested field
        </button>
      )}
      <Marks paths={[[...path, "inject_into"]]} />
    </Frame>
  );
}

/** Picks another stream of the manifest, by reference. */
export function ParentField(props: FieldProps) {
  const { path, label } = props;
  const { session, manifest } = useForm();
  const parent = manifest.nodeAt(path);
  const others = possibleParents(manifest, path);
  const listed = others.find((stream) => manifest.nodeAt(stream.path) === parent);
  const name = listed?.name ?? manifest.textAt(manifest.effective([...path, "name"]));
  const choose = (chosen: string) => {
    const node = manifest.nodeAt(others.find((stream) => stream.name === chosen)?.path ?? path);
    if (node) session.edit([replace(path, { $ref: manifest.referenceTo(node) })]);
  };
  return (
    <Frame {...props} pointer>
      <select aria-label={label} value={listed ? name : ""} onChange={({ target }) => choose(target.value)}>
        {!listed && <option value="">{name === "" ? "Choose…" : `${name} (defined here)`}</option>}
        {others.map((stream, index) => (
          <option key={index}>{stream.name}</option>
        ))}
      </select>
      {!listed && name !== "" && <InYaml path={path} />}
    </Frame>
  );
}
