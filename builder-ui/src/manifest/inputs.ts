import type { Api } from "../api/client";
import {
  display,
  isNumber,
  isObject,
  listOf,
  sameJson,
  tryParseJson,
  type Json,
  type JsonObject,
} from "../values/json";
import type { Manifest, Path } from "./manifest";
import { prune, push, remove, set, type Operation } from "./operations";

export const SPECIFICATION: Path = ["spec", "connection_specification"];
export const INPUTS: Path = [...SPECIFICATION, "properties"];
const REQUIRED: Path = [...SPECIFICATION, "required"];

export function requiredInputs(manifest: Manifest): string[] {
  return listOf(manifest.value(REQUIRED)).map(display);
}

/** The required inputs that have neither a test value nor a default. */
export function missingInputs(manifest: Manifest, values: readonly Api["TestValue"][]): string[] {
  return requiredInputs(manifest).filter(
    (key) => !manifest.has([...INPUTS, key, "default"]) && !values.some(({ path }) => path[0] === key),
  );
}

export function setRequired(key: string, required: boolean): Operation {
  return (manifest) => {
    const index = requiredInputs(manifest).indexOf(key);
    if (required === index >= 0) return [];
    return (required ? push(REQUIRED, key) : remove([...REQUIRED, index]))(manifest);
  };
}

/** Declares an input, unless there is one of that name. */
export function addInput(manifest: Manifest, key: string, input: JsonObject, required: boolean): Operation[] {
  if (manifest.has([...INPUTS, key])) return [];
  const empty = {
    type: "Spec",
    connection_specification: { type: "object", additionalProperties: true, properties: {} },
  };
  const spec: Operation = (current) => (current.has(["spec"]) ? [] : set(["spec"], empty)(current));
  return [spec, set([...INPUTS, key], input), setRequired(key, required)];
}

export function removeInput(key: string): Operation[] {
  return [remove([...INPUTS, key]), setRequired(key, false)];
}

/** The same value in another JSON type, if it has one there. */
function asType(value: Json, type: string): Json | undefined {
  if (type === "string") return display(value);
  const read = typeof value === "string" ? tryParseJson(value) : value;
  if (type === "array") return Array.isArray(read) ? read : listOf(value);
  if (type === "object") return isObject(read) ? read : undefined;
  if (type === "boolean") return typeof read === "boolean" ? read : undefined;
  return isNumber(read) && (type === "number" || /^-?\d+$/.test(display(read))) ? read : undefined;
}

/** Gives an input another type. A default or an allowed value of the old one would refuse every config. */
export function changeInputType(manifest: Manifest, key: string, type: string): Operation[] {
  const field = (name: string) => [...INPUTS, key, name];
  if (type === "") return [remove(field("type"))];
  const fallback = manifest.value(field("default")) ?? undefined;
  const allowed = listOf(manifest.value(field("enum")))
    .map((value) => asType(value, type))
    .filter((value) => value !== undefined);
  const put = (name: string, value: Json | undefined) =>
    value === undefined ? remove(field(name)) : set(field(name), value);
  return [
    set(field("type"), type),
    put("default", fallback === undefined ? undefined : asType(fallback, type)),
    put("enum", allowed.length > 0 && !["array", "object", "boolean"].includes(type) ? allowed : undefined),
  ];
}

/** Marks an input as secret. Its default must not stay in the manifest, nor an example that repeats it. */
export function makeSecret(manifest: Manifest, key: string): Operation[] {
  const path = [...INPUTS, key];
  const fallback = manifest.value([...path, "default"]);
  const examples = manifest
    .keys([...path, "examples"])
    .map((index) => [...path, "examples", index])
    .filter((example) => sameJson(manifest.value(example), fallback));
  return [
    set([...path, "airbyte_secret"], true),
    remove([...path, "default"]),
    ...examples.reverse().map(prune),
  ];
}
