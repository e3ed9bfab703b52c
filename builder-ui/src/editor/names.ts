import { INPUTS } from "../manifest/inputs";
import type { Manifest, Path } from "../manifest/manifest";
import type { Session } from "../session/session";
import { objectOr, tryParseJson, type Json } from "../values/json";
import type { TemplateNames } from "./templates";

function keysAt(value: Json | undefined, path: readonly string[]): string[] {
  return Object.keys(objectOr(path.reduce((inner, key) => objectOr(inner)[key], value)));
}

/** A stream's fields, from its last test read and its declared schema. */
export function recordFields(
  session: Session,
  stream = session.stream,
  path: readonly string[] = [],
): string[] {
  const record = session.runner.sampleOf(stream?.name);
  const schema = [
    ...(stream?.path ?? []),
    "schema_loader",
    "schema",
    ...path.flatMap((key) => ["properties", key]),
  ];
  const declared = session.document.reading.get().manifest?.keys([...schema, "properties"]) ?? [];
  return [...new Set([...keysAt(tryParseJson(record ?? ""), path), ...declared])];
}

function partitionFields(manifest: Manifest, router: Path): string[] {
  const under = (list: Path) => manifest.keys(list).map((index) => [...list, index]);
  return (manifest.nodeAt(router)?.kind === "list" ? under(router) : [router])
    .flatMap((one) => [
      [...one, "cursor_field"],
      ...under([...one, "parent_stream_configs"]).map((parent) => [...parent, "partition_field"]),
    ])
    .map((path) => manifest.textAt(path))
    .filter((name) => name !== "");
}

export function templateNames(session: Session): TemplateNames {
  const keysOf = (variable: string, path: readonly string[]): string[] => {
    const { manifest } = session.document.reading.get();
    const stream = session.stream;
    if (!manifest) return [];
    if (variable === "config")
      return manifest.keys([...INPUTS, ...path.flatMap((key) => [key, "properties"])]);
    if (variable === "record" || variable === "last_record") return recordFields(session, stream, path);
    const http = session.runner.lastRead(stream?.name)?.lastExchange?.http;
    if (variable === "response") return keysAt(tryParseJson(http?.responseBody?.text ?? ""), path);
    if (!stream || path.length > 0) return [];
    if (variable === "headers") return http?.responseHeaders.map(({ name }) => name) ?? [];
    if (variable === "parameters") return manifest.keys([...stream.path, "$parameters"]);
    const cursor = [...stream.path, "incremental_sync"];
    const bounds =
      manifest.textAt([...cursor, "type"]) === "TokenCursor" ? ["token"] : ["start_time", "end_time"];
    const window = manifest.has(cursor) ? bounds : [];
    const partition = partitionFields(manifest, [...stream.path, "retriever", "partition_router"]);
    return /^stream_(slice|partition|interval)$/.test(variable) ? [...partition, ...window] : [];
  };
  return { vocabulary: session.vocabulary, keysOf };
}
