import { parse } from "yaml";
import { isObject, listOf, objectOr, type Json, type JsonObject } from "../values/json";
import { append, applyChanges, patch, removeSlot, replaceValue } from "../yaml/edits";
import { scalarValue } from "../yaml/scalars";
import { isCollection, parseTree, type Collection, type Node, type Place } from "../yaml/tree";

export type Path = readonly string[];

/** The key among the streams that stands for all that are not named. */
export const OTHERS = "*";

/** Undefined unless the text is a YAML map. */
export function readValues(text: string): JsonObject | undefined {
  try {
    const value = parse(text, { merge: true, logLevel: "error" }) as Json;
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function valueAt(values: Json | undefined, path: Path): Json | undefined {
  return (
    path.reduce(
      (value, key) => (isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined),
      values,
    ) ?? undefined
  );
}

export function textsOf(value: Json | undefined): string[] {
  return (typeof value === "string" ? [value] : listOf(value)).filter((item) => typeof item === "string");
}

function written(node: Node): Json {
  if (node.kind === "scalar") return scalarValue(node);
  if (node.kind === "alias") return `*${node.name}`;
  return node.kind === "list"
    ? node.slots.map(({ value }) => written(value))
    : Object.fromEntries(node.slots.map(({ key, value }) => [key, written(value)]));
}

function nested(path: Path, value: Json): Json {
  return path.reduceRight((inner, key) => ({ [key]: inner }), value);
}

/** The text with the least change that sets a value, or with undefined removes it. */
export function setValue(text: string, path: Path, value: Json | undefined): string {
  const parsed = parseTree(text);
  if (!("root" in parsed) || parsed.root.kind !== "map") throw new Error("Repair the YAML first.");
  let parent: Collection = parsed.root;
  let above: Place | undefined;
  for (const [depth, key] of path.entries()) {
    const slot = parent.slots.find((candidate) => candidate.key === key);
    const rest = path.slice(depth + 1);
    if (!slot) {
      if (value === undefined) return text;
      return applyChanges(text, append(text, parent, { [key]: nested(rest, value) }));
    }
    const place: Place = { parent, slot };
    if (slot.value.anchor !== undefined || (slot.value.kind === "alias" && rest.length > 0))
      throw new Error("This value is shared through an anchor, so change it in the YAML.");
    if (rest.length === 0) {
      if (value !== undefined) return applyChanges(text, patch(text, place, value, written));
      if (!above || parent.slots.length > 1) return applyChanges(text, removeSlot(text, place));
      // A stream with no choices left is still chosen.
      return path[0] === "streams" && depth === 2
        ? applyChanges(text, replaceValue(text, above, {}))
        : setValue(text, path.slice(0, depth), undefined);
    }
    if (!isCollection(slot.value) || slot.value.kind === "list")
      return value === undefined ? text : applyChanges(text, replaceValue(text, place, nested(rest, value)));
    [above, parent] = [place, slot.value];
  }
  return text;
}

export function isSynced(values: JsonObject | undefined, stream: string): boolean {
  const streams = valueAt(values, ["streams"]);
  return !isObject(streams) || Object.hasOwn(streams, stream) || Object.hasOwn(streams, OTHERS);
}

/** Naming a stream selects it, so the first choice for one must not drop the others. */
export function setChoice(text: string, stream: string, key: string, value: Json | undefined): string {
  const listed = valueAt(readValues(text), ["streams"]) !== undefined;
  const base = listed || value === undefined ? text : setValue(text, ["streams", OTHERS], {});
  return setValue(base, ["streams", stream, key], value);
}

/** A stream that is turned on gets `choices`. */
export function setSynced(
  text: string,
  stream: string,
  synced: boolean,
  all: readonly string[],
  choices: JsonObject = {},
): string {
  if (synced) return isSynced(readValues(text), stream) ? text : setValue(text, ["streams", stream], choices);
  const values = readValues(text);
  const kept = all.filter((name) => name !== stream && isSynced(values, name));
  if (kept.length === 0) throw new Error("A connection needs at least one stream. Pause it instead.");
  const named = objectOr(valueAt(values, ["streams"]));
  const listed = kept
    .filter((name) => !Object.hasOwn(named, name))
    .reduce((edited, name) => setValue(edited, ["streams", name], {}), text);
  return setValue(setValue(listed, ["streams", OTHERS], undefined), ["streams", stream], undefined);
}

function privateFields(values: JsonObject | undefined): { kind: string; name: string }[] {
  const owners = [["all streams", values?.defaults] as const, ...Object.entries(objectOr(values?.streams))];
  return owners.flatMap(([owner, choices]) =>
    ["exclude", "hash"].flatMap((kind) =>
      textsOf(valueAt(choices, [kind])).map((field) => ({ kind, name: `${field} of ${owner}` })),
    ),
  );
}

/** The fields that an edit excludes or hashes, and that earlier syncs may have stored. */
export function newlyPrivate(before: string, after: string): string[] {
  const old = privateFields(readValues(before));
  return privateFields(readValues(after))
    .filter((field) => !old.some(({ kind, name }) => kind === field.kind && name === field.name))
    .map(({ name }) => name);
}
