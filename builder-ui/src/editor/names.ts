import { INPUTS } from "../manifest/inputs";
import { partitionKeys } from "../schema/parents";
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
    if (!stream) return [];
    const partition = partitionKeys(manifest, [...stream.path, "retriever"])
      .filter((keys) => path.every((key, index) => keys[index] === key))
      .flatMap((keys) => keys[path.length] ?? []);
    const inPartition = /^stream_(slice|partition|interval)$/.test(variable);
    if (path.length > 0) return inPartition ? [...new Set(partition)] : [];
    if (variable === "headers") return http?.responseHeaders.map(({ name }) => name) ?? [];
    if (variable === "parameters") return manifest.keys([...stream.path, "$parameters"]);
    const cursor = [...stream.path, "incremental_sync"];
    const bounds =
      manifest.textAt([...cursor, "type"]) === "TokenCursor" ? ["token"] : ["start_time", "end_time"];
    const window = manifest.has(cursor) ? bounds : [];
    return inPartition ? [...new Set(partition), ...window] : [];
  };
  return { vocabulary: session.vocabulary, keysOf };
}
