import type { Api } from "../api/client";
import type { Manifest, Path } from "../manifest/manifest";
import { set, unshare, type Operation } from "../manifest/operations";
import { listOf, parseJson, sameJson } from "../values/json";
import { spotAt, type Mark, type Spot } from "./marks";

/** A reason why a run's results may not be what they seem. */
export interface Doubt extends Mark {
  stream?: string;
  /** Whether the state that the read was given had no effect. */
  aboutState?: boolean;
  /** What the manifest dismisses it by. */
  code?: string;
  /** The stream that a cure or a dismissal changes. */
  subject?: Subject;
  change?: Api["FieldChange"];
}

/** Which stream's definition is meant. */
export interface Subject {
  stream: string;
  /** The same stream, or a parent that is read for it. */
  reading: string;
  fromState: boolean;
}

const PAGINATOR = ["retriever", "paginator"];
const RECORD_PATH = ["retriever", "record_selector", "extractor", "field_path"];
const ERROR_HANDLER = ["retriever", "requester", "error_handler"];

/** The field of a stream that each kind of doubt is about. */
const FIELDS: Record<string, Path | undefined> = {
  "more-pages": PAGINATOR,
  "count-mismatch": PAGINATOR,
  "pages-shifted": PAGINATOR,
  "nothing-at-path": RECORD_PATH,
  "records-wrapped": RECORD_PATH,
  "all-filtered": ["retriever", "record_selector", "record_filter"],
  "error-in-answer": ERROR_HANDLER,
  "error-ignored": ERROR_HANDLER,
  "cursor-unreadable": ["incremental_sync"],
  NO_WINDOW: ["incremental_sync"],
  NO_PARTITION: ["retriever", "partition_router"],
  "key-missing": ["primary_key"],
  "key-repeated": ["primary_key"],
  "cursor-missing": ["incremental_sync", "cursor_field"],
};

const MAX_PARENT_DEPTH = 12;

/** The path of the definition that was read. A stream that is generated has none. */
export function definitionOf(manifest: Manifest, { stream, reading, fromState }: Subject): Path | undefined {
  const delegate = (path: Path): Path => {
    const inner = [...path, fromState ? "incremental_stream" : "full_refresh_stream"];
    return manifest.has(inner) ? inner : path;
  };
  const search = (path: Path, depth: number): Path | undefined => {
    if (manifest.textAt(manifest.effective([...path, "name"])) === reading) {
      const listed = manifest.streams.find((other) => manifest.nodeAt(other.path) === manifest.nodeAt(path));
      return delegate(listed?.path ?? path);
    }
    if (depth === MAX_PARENT_DEPTH) return undefined;
    const parents = parentsIn(manifest, [...delegate(path), "retriever", "partition_router"]);
    return parents.map((parent) => search(parent, depth + 1)).find(Boolean);
  };
  const start = manifest.streams.find(({ name }) => name === stream);
  return start && search(start.path, 0);
}

function parentsIn(manifest: Manifest, router: Path): Path[] {
  return manifest.keys(router).flatMap((key) => {
    const path = [...router, manifest.nodeAt(router)?.kind === "list" ? Number(key) : key];
    if (key === "stream") return [path];
    return key === "$parameters" ? [] : parentsIn(manifest, path);
  });
}

/** Where to mark a kind of doubt: at the field that cures it, or else at the place that the server named. */
export function placeOf(
  manifest: Manifest | undefined,
  subject: Subject,
  kind: string,
  named: Spot | undefined,
  cured?: Path,
): Pick<Mark, "spot" | "unwritten"> {
  const definition = manifest && definitionOf(manifest, subject);
  const field = FIELDS[kind];
  if (!definition || !field) return { spot: named };
  const paths = [cured ?? field, field].map((keys) => [...definition, ...keys]);
  const spot = paths.map((path) => spotAt(manifest, manifest.effective(path))).find(Boolean);
  return spot ? { spot } : { spot: named ?? spotAt(manifest, definition), unwritten: paths[1] };
}

/** The engine leaves out the doubts that a stream dismisses. This is for those that the server adds. */
export function isDismissed(manifest: Manifest | undefined, subject: Subject, code: string): boolean {
  const definition = manifest && definitionOf(manifest, subject);
  return definition !== undefined && dismissedBy(manifest, definition).includes(code);
}

function dismissedBy(manifest: Manifest | undefined, definition: Path) {
  const path = [...definition, "dismiss_doubts"];
  return manifest?.has(path) ? listOf(manifest.value(path)) : [];
}

/** A cure that the stream already has is none. */
export function changesAnything(manifest: Manifest, definition: Path, change: Api["FieldChange"]): boolean {
  const path = [...definition, ...change.field];
  return !manifest.has(path) || !sameJson(manifest.value(path), parseJson(change.value));
}

/** Makes the change in this stream alone. */
export function curing(definition: Path, { field, value }: Api["FieldChange"]): Operation[] {
  const path = [...definition, ...field];
  return [...unshare(path), set(path, parseJson(value))];
}

export function dismissing(manifest: Manifest, definition: Path, code: string): Operation[] {
  const path = [...definition, "dismiss_doubts"];
  const others = dismissedBy(manifest, definition).filter((other) => other !== code);
  return [...unshare(path), set(path, [...others, code])];
}
