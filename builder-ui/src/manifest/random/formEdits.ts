import { typeName, type Catalog } from "../../schema/catalog";
import { choosePaging, isPreset, PRESETS } from "../../schema/paging";
import { switchTo } from "../../schema/starters";
import { sameJson } from "../../values/json";
import { changeInputType, INPUTS, makeSecret, removeInput } from "../inputs";
import type { Manifest, Path } from "../manifest";
import { moveUp, prune, remove, rename, unshare, type Operation } from "../operations";
import { renameInput } from "../renameInput";
import { addStream, blankStream, duplicateStream, removeStream, renameStream } from "../streams";
import type { Dice } from "./dice";

export interface FormEdit {
  title: string;
  /** May throw a refusal, as may the operations. */
  operations: () => Operation[];
  /** The values that it removes or replaces, whose comments may go with them. */
  drops?: (after: Manifest) => Path[];
  /** The old key and the new. */
  renamesInput?: [string, string];
}

const FREE_KEYS = ["request_parameters", "request_headers", "request_body_json", "$parameters"];

/** The paths that a stream's form shows. */
function fieldsUnder(manifest: Manifest, path: Path): Path[] {
  if (path.at(-1) === "stream" || path.at(-1) === "schema" || path.length > 12) return [];
  const list = manifest.nodeAt(path)?.kind === "list";
  return manifest
    .keys(path)
    .filter((key) => key !== "type")
    .map((key) => [...path, list ? Number(key) : key])
    .flatMap((inner) => [inner, ...fieldsUnder(manifest, inner)]);
}

function changedUnder(before: Manifest, after: Manifest, path: Path): Path[] {
  const fields = before.keys(path).map((key) => [...path, key]);
  return fields.filter((field) => !sameJson(before.value(field), after.value(field)));
}

/** One of the things that a user can do in the forms, by the functions that those call. */
export function formEdit(
  catalog: Catalog,
  manifest: Manifest,
  dice: Dice,
  name: string,
): FormEdit | undefined {
  const stream = dice.pick(manifest.streams);
  const input = dice.pick(manifest.keys(INPUTS));
  if (!stream) return undefined;
  const fields = fieldsUnder(manifest, stream.path).filter((path) => path.at(-1) !== "name");
  const onField = (title: string, paths: Path[], edit: (path: Path) => Omit<FormEdit, "title">) => {
    const path = dice.pick(paths);
    return path && { title: `${title} ${path.join(".")}`, ...edit(path) };
  };
  const onInput = (title: string, edit: (key: string) => Omit<FormEdit, "title">) =>
    input === undefined ? undefined : { title: `${title} the input ${input}`, ...edit(input) };
  const kindsAt = (path: Path) => catalog.alternatives(catalog.shapeAt(manifest, path)).filter(typeName);
  const changeType = () =>
    onField(
      "change the type of",
      fields.filter(
        (path) =>
          manifest.nodeAt(path)?.kind === "map" && path.at(-1) !== "stream" && kindsAt(path).length > 1,
      ),
      (path) => ({
        operations: () => switchTo(catalog, manifest, path, dice.pick(kindsAt(path)) ?? {}),
        drops: (after) => [INPUTS, ...changedUnder(manifest, after, path)],
      }),
    );
  const edits: (() => FormEdit | undefined)[] = [
    changeType,
    changeType,
    () =>
      onField(
        "change the paging of",
        fields.filter((path) => path.at(-1) === "paginator" && manifest.has(path)),
        (path) => ({
          operations: () =>
            choosePaging(manifest, path, dice.pick(Object.keys(PRESETS).filter(isPreset)) ?? "token"),
          drops: (after) => changedUnder(manifest, after, path),
        }),
      ),
    () => ({ title: `rename ${stream.name}`, operations: () => renameStream(manifest, stream, name) }),
    () => ({ title: `duplicate ${stream.name}`, operations: () => duplicateStream(manifest, stream, name) }),
    () =>
      manifest.streams.length < 2
        ? undefined
        : {
            title: `remove ${stream.name}`,
            operations: () => removeStream(manifest, stream),
            drops: () => [stream.path],
          },
    () =>
      onInput("rename", (key) => ({
        operations: () => renameInput(manifest, key, name),
        renamesInput: [key, name],
      })),
    () =>
      onInput("remove", (key) => ({ operations: () => removeInput(key), drops: () => [[...INPUTS, key]] })),
    () =>
      onInput("make secret", (key) => ({
        operations: () => makeSecret(manifest, key),
        drops: (after) => changedUnder(manifest, after, [...INPUTS, key]),
      })),
    () =>
      onInput("change the type of", (key) => ({
        operations: () => changeInputType(manifest, key, dice.pick(["string", "integer", "array"]) ?? ""),
        drops: (after) => changedUnder(manifest, after, [...INPUTS, key]),
      })),
    () => ({
      title: "add a stream",
      operations: () => addStream(manifest, name, blankStream(manifest, name, "/new")),
    }),
    () => onField("remove", fields, (path) => ({ operations: () => [remove(path)], drops: () => [path] })),
    () =>
      onField("prune", fields, (path) => ({
        operations: () => [prune(path)],
        drops: () => [manifest.keys(path.slice(0, -1)).length === 1 ? path.slice(0, -1) : path],
      })),
    () => onField("unshare", fields, (path) => ({ operations: () => unshare(path) })),
    () =>
      onField(
        "rename",
        fields.filter((path) => FREE_KEYS.includes(String(path.at(-2)))),
        (path) => ({
          operations: () => [rename(path, name)],
        }),
      ),
    () =>
      onField(
        "move up",
        fields.filter((path) => Number(path.at(-1)) > 0),
        (path) => ({
          operations: () => [moveUp(path.slice(0, -1), Number(path.at(-1)))],
        }),
      ),
  ];
  return dice.pick(edits)?.();
}
