import { display, objectOr, type JsonObject } from "../values/json";
import { unusedName } from "../values/words";
import type { Node } from "../yaml/tree";
import type { Manifest, Path, Stream } from "./manifest";
import { asWritten, push, remove, set, unshare, type Operation } from "./operations";
import { contains, referencesIn, referencesInto, refusal } from "./references";
import { requesterLike } from "./requesters";

export const DYNAMIC: Path = ["dynamic_streams"];
export const CHECKED: Path = ["check", "stream_names"];

export function streamNames(manifest: Manifest): string[] {
  return manifest.streams.map(({ name }) => name);
}

/** The stream whose retriever a test read without state uses. */
export function readablePath(manifest: Manifest, stream: Path): Path {
  return manifest.has([...stream, "full_refresh_stream"]) ? [...stream, "full_refresh_stream"] : stream;
}

/** A requester that reaches the API as the first stream does. */
function requesterFor(manifest: Manifest, address: string): JsonObject {
  const templates = manifest.keys(DYNAMIC).map((index) => [...DYNAMIC, index, "stream_template"]);
  const requesters = [...manifest.streams.map(({ path }) => path), ...templates].flatMap((path) =>
    ["requester", "creation_requester"].map((key) => [...readablePath(manifest, path), "retriever", key]),
  );
  return requesterLike(
    manifest,
    requesters.filter((path) => manifest.has(path)),
    address,
  );
}

const at = (...field_path: string[]): JsonObject => ({ type: "DpathExtractor", field_path });
const WHOLE_RESPONSE = { type: "RecordSelector", extractor: at() };

function listRetriever(manifest: Manifest, urlPath: string): JsonObject {
  return {
    type: "SimpleRetriever",
    requester: requesterFor(manifest, urlPath),
    record_selector: WHOLE_RESPONSE,
  };
}

function jobRetriever(manifest: Manifest, urlPath: string): JsonObject {
  return {
    type: "AsyncRetriever",
    creation_requester: { ...requesterFor(manifest, urlPath), http_method: "POST" },
    polling_requester: requesterFor(manifest, `${urlPath}/{{ creation_response['id'] }}`),
    status_extractor: at("status"),
    status_mapping: {
      type: "AsyncJobStatusMap",
      running: ["running"],
      completed: ["completed"],
      failed: ["failed"],
      timeout: [],
    },
    download_target_extractor: at("url"),
    // Without the API's credentials, as the result may lie on another host.
    download_requester: { type: "HttpRequester", url: "{{ download_target }}" },
    record_selector: WHOLE_RESPONSE,
  };
}

export function blankStream(manifest: Manifest, name: string, urlPath: string, job = false): JsonObject {
  return {
    type: "DeclarativeStream",
    name,
    retriever: (job ? jobRetriever : listRetriever)(manifest, urlPath),
    schema_loader: {
      type: "InlineSchemaLoader",
      schema: { type: "object", additionalProperties: true, properties: {} },
    },
  };
}

export function addDynamicStreams(manifest: Manifest): Operation {
  const change = (field_path: string[], value: string) => ({
    type: "ComponentMappingDefinition",
    field_path,
    value,
  });
  const { path, url } = requesterFor(manifest, "/tables/{{ components_values['name'] }}");
  return push(DYNAMIC, {
    type: "DynamicDeclarativeStream",
    components_resolver: {
      type: "HttpComponentsResolver",
      retriever: listRetriever(manifest, "/tables"),
      components_mapping: [
        change(["name"], "{{ components_values['name'] }}"),
        change(["retriever", "requester", path ? "path" : "url"], display(path ?? url)),
      ],
    },
    stream_template: blankStream(manifest, "table", "/tables/name"),
  });
}

/** Adds a stream where the manifest keeps its others: under `definitions.streams`, or in the list itself. */
export function addStream(manifest: Manifest, name: string, stream: JsonObject): Operation[] {
  const checked = manifest.keys(CHECKED).length === 0 && manifest.streams.length === 0;
  const check = checked ? [set(["check"], { type: "CheckStream", stream_names: [name] })] : [];
  if (manifest.nodeAt(["definitions", "streams"])?.kind !== "map")
    return [push(["streams"], stream), ...check];
  const key = unusedName(name, manifest.keys(["definitions", "streams"]));
  return [
    set(["definitions", "streams", key], stream),
    push(["streams"], { $ref: `#/definitions/streams/${key}` }),
    ...check,
  ];
}

/** The two streams inside a StateDelegatingStream, which must have its name. */
function delegatesOf(manifest: Manifest, path: Path): string[] {
  return ["full_refresh_stream", "incremental_stream"].filter((key) => manifest.has([...path, key]));
}

export function duplicateStream(manifest: Manifest, { path }: Stream, name: string): Operation[] {
  const copyOf = (original: Path): JsonObject => {
    const node = manifest.nodeAt(original);
    return { ...objectOr(node && asWritten(manifest, node)), name };
  };
  const delegates = delegatesOf(manifest, path).map((key) => [key, copyOf([...path, key])] as const);
  return addStream(manifest, name, { ...copyOf(path), ...Object.fromEntries(delegates) });
}

/** A name in `$parameters` stays, as templates may make a path or a file's name of it. */
export function renameStream(manifest: Manifest, stream: Stream, name: string): Operation[] {
  const checks = manifest.keys(CHECKED).map((index) => [...CHECKED, Number(index)]);
  const named = [stream.path, ...delegatesOf(manifest, stream.path).map((key) => [...stream.path, key])];
  return [
    ...named.map((path) => [...path, "name"]).flatMap((field) => [...unshare(field), set(field, name)]),
    ...checks.filter((path) => manifest.textAt(path) === stream.name).map((path) => set(path, name)),
  ];
}

/** Whether a definition is still read: something refers to it or to what holds it, or it is written in a stream. */
function isUsed(manifest: Manifest, definition: Node): boolean {
  const listed = [manifest.nodeAt(["streams"]), manifest.nodeAt(DYNAMIC)];
  const holders = [...listed, ...referencesIn(manifest).map(({ target }) => target)];
  return (
    referencesInto(manifest, definition).length > 0 ||
    holders.some((node) => node && contains(node, definition))
  );
}

/** Removes a stream, and its definition if nothing else uses that. Throws if others are built on the listed item. */
export function removeStream(manifest: Manifest, { name, path }: Stream): Operation[] {
  const [written, definition] = [manifest.placeAt(path)?.slot.value, manifest.nodeAt(path)];
  if (!written || !definition) return [];
  const referrers = referencesInto(manifest, written);
  if (referrers.length > 0) throw refusal(manifest, name, referrers);
  const reference = manifest.referenceTo(definition);
  const named = manifest.placeOf(definition)?.parent.kind === "map";
  const unused: Operation = (current) => {
    const node = named && current.lookUp(reference)?.slot.value;
    return node && !isUsed(current, node) ? remove(reference.slice(2).split("/"))(current) : [];
  };
  const checkedAt = manifest.keys(CHECKED).find((index) => manifest.textAt([...CHECKED, index]) === name);
  const other =
    manifest.keys(CHECKED).length === 1 && streamNames(manifest).find((candidate) => candidate !== name);
  const check =
    checkedAt === undefined ? [] : [other ? set([...CHECKED, 0], other) : remove([...CHECKED, checkedAt])];
  return [remove(path), unused, ...check];
}
