import type { Manifest, Path } from "../manifest/manifest";
import { replace, set, unshare, type Operation } from "../manifest/operations";
import { display, listOf, sameJson, type JsonObject } from "../values/json";
import { readLookup, writeLookup, type Lookup } from "./lookups";
import { requestOption, writtenFields } from "./starters";

/** What a stream already says that a first paginator can build on. */
interface Surroundings {
  recordPath: string[];
  key: string[];
}

/** One of the usual ways in which APIs page. */
export interface Preset {
  label: string;
  hint: string;
  /** The label of the keys that lead to the token, if the form asks for them. */
  source?: string;
  tokenLabel: string;
  strategy: (stream: Surroundings) => JsonObject;
  option: JsonObject;
}

const NEXT_URL = { type: "RequestPath" };
const PAGE_IS_EMPTY = "{{ last_page_size == 0 }}";
const PAGE_INFO = ["pageInfo", "endCursor"];

function cursor(lookup: Lookup, stop_condition = writeLookup(lookup, true)): JsonObject {
  return { type: "CursorPagination", cursor_value: writeLookup(lookup), stop_condition };
}

const inBody = (...keys: string[]): Lookup => ({ variable: "response", keys });

function byPageInfo(connection: readonly string[], asJson = true): JsonObject {
  const more = inBody(...connection, "pageInfo", "hasNextPage");
  return cursor({ ...inBody(...connection, ...PAGE_INFO), asJson }, writeLookup(more, true));
}

// No page size: one that the API does not keep to would make the first page look like the last.
const byPageNumber = (first: number): Omit<Preset, "label"> => ({
  hint: "Each request asks for the page after the last.",
  tokenLabel: "Send the page number as",
  strategy: () => ({ type: "PageIncrement", start_from_page: first }),
  option: requestOption("page"),
});

export const PRESETS = {
  link: {
    label: "The Link header",
    hint: 'Each response has a Link header with rel="next", until the last.',
    tokenLabel: "Send the link as",
    strategy: () => cursor({ variable: "headers", keys: ["link", "next", "url"] }),
    option: NEXT_URL,
  },
  url: {
    label: "A next URL in the body",
    hint: "Each response holds the whole address of the next page.",
    source: "Path of the URL",
    tokenLabel: "Send the URL as",
    strategy: () => cursor(inBody("next")),
    option: NEXT_URL,
  },
  token: {
    label: "A token in the body",
    hint: "Each response holds a token, which the next request sends back.",
    source: "Path of the token",
    tokenLabel: "Send the token as",
    strategy: () => cursor(inBody("next")),
    option: requestOption("cursor"),
  },
  header: {
    label: "A token in a header",
    hint: "Each response has a header with a token, which the next request sends back.",
    source: "Name of the header",
    tokenLabel: "Send the token as",
    strategy: () => cursor({ variable: "headers", keys: ["X-Next-Token"] }),
    option: requestOption("cursor"),
  },
  page: { label: "Page number", ...byPageNumber(1) },
  pageFromZero: { label: "Page number, from 0", ...byPageNumber(0) },
  offset: {
    label: "Offset",
    hint: "Each request skips the records that have been read so far.",
    tokenLabel: "Send the offset as",
    strategy: () => ({ type: "OffsetIncrement" }),
    option: requestOption("offset"),
  },
  keyset: {
    label: "The last record's key",
    hint: "Each request asks for what comes after the last record, until a page is empty.",
    source: "Field of the last record",
    tokenLabel: "Send the key as",
    strategy: ({ key }) => cursor({ variable: "last_record", keys: key }, PAGE_IS_EMPTY),
    option: requestOption("after"),
  },
  feed: {
    label: "A position in a change feed",
    hint: "Even the last response gives a position, so an empty page ends the read. To start the next sync there, choose a token under Incremental sync.",
    source: "Path of the position",
    tokenLabel: "Send the position as",
    strategy: () => cursor(inBody("last_seq"), PAGE_IS_EMPTY),
    option: requestOption("since"),
  },
  bookmark: {
    label: "A bookmark in the POST body",
    hint: "Each response holds a bookmark, which goes into the JSON body of the next request.",
    source: "Path of the bookmark",
    tokenLabel: "Send the bookmark as",
    strategy: () => cursor({ ...inBody("bookmark"), asJson: true }, PAGE_IS_EMPTY),
    option: requestOption("bookmark", "body_json"),
  },
  graphql: {
    label: "GraphQL's pageInfo",
    hint: "The query must select pageInfo { hasNextPage endCursor }, and take the cursor as a variable.",
    source: "Path of the connection",
    tokenLabel: "Send the cursor as",
    strategy: ({ recordPath }) => {
      const list = recordPath.findLastIndex((key) => key === "nodes" || key === "edges");
      return byPageInfo(list > 0 ? recordPath.slice(0, list) : ["data", "items"]);
    },
    option: { type: "RequestOption", inject_into: "body_json", field_path: ["variables", "after"] },
  },
} satisfies Record<string, Preset>;

export type PresetName = keyof typeof PRESETS;

export function isPreset(name: string): name is PresetName {
  return Object.hasOwn(PRESETS, name);
}

function strategyField(manifest: Manifest, paginator: Path, name: string): Path {
  return manifest.effective([...paginator, "pagination_strategy", name]);
}

function surroundings(manifest: Manifest, paginator: Path): Surroundings {
  const retriever = paginator.slice(0, -1);
  const valuesAt = (path: Path) => listOf(manifest.value(manifest.effective(path)));
  const [key = "id"] = valuesAt([...retriever.slice(0, -1), "primary_key"]);
  return {
    recordPath: valuesAt([...retriever, "record_selector", "extractor", "field_path"]).map(display),
    key: listOf(key).map(display),
  };
}

/** The preset that a paginator amounts to, however its templates are spelled. */
export function presetOf(manifest: Manifest, paginator: Path): PresetName | undefined {
  const text = (name: string) => manifest.textAt(strategyField(manifest, paginator, name));
  const type = manifest.textAt([...paginator, "pagination_strategy", "type"]);
  if (type === "OffsetIncrement") return "offset";
  if (type === "PageIncrement") return ["", "0"].includes(text("start_from_page")) ? "pageFromZero" : "page";
  if (type !== "CursorPagination") return undefined;

  const [token, stop] = [text("cursor_value"), text("stop_condition")];
  const option = (name: string) => manifest.textAt([...paginator, "page_token_option", name]);
  const reads = (variable: string) => new RegExp(`(?<![\\w.'"])${variable}\\b`).test(token);
  if (reads("headers")) return /['".]link\b(?!-)/i.test(token) ? "link" : "header";
  if (/\bpageInfo\b.*\bendCursor\b/.test(token)) return "graphql";
  if (reads("last_record")) return "keyset";
  if (option("type") === "RequestPath") return "url";
  if (token.includes("[-1]")) return "keyset";
  if (readLookup(token)?.variable !== "response") return undefined;
  if (option("inject_into") === "body_json") return "bookmark";
  const endsEmpty =
    /\blast_page_size\s*==\s*0|\bnot last_(record|page_size)\b/.test(stop) ||
    sameJson(readLookup(stop, true)?.keys, surroundings(manifest, paginator).recordPath);
  return endsEmpty ? "feed" : "token";
}

/** Makes a paginator page in another way. Its page size and parameters stay, but nothing that spoke of the old token. */
export function choosePaging(manifest: Manifest, paginator: Path, name: PresetName): Operation[] {
  const preset: Preset = PRESETS[name];
  const strategyPath = [...paginator, "pagination_strategy"];
  const optionPath = [...paginator, "page_token_option"];
  const fresh = preset.strategy(surroundings(manifest, paginator));
  const method = [...paginator.slice(0, -1), "requester", "http_method"];
  const needsPost =
    preset.option.inject_into === "body_json" &&
    manifest.has(method.slice(0, -1)) &&
    ["", "GET"].includes(manifest.textAt(manifest.effective(method)));
  const posting = needsPost ? [...unshare(method), set(method, "POST")] : [];
  if (!manifest.has(strategyPath)) {
    const kept = writtenFields(manifest, paginator, ["$parameters"]);
    const value = { type: "DefaultPaginator", pagination_strategy: fresh, page_token_option: preset.option };
    return [replace(paginator, { ...value, ...kept }), ...posting];
  }
  if (fresh.type === "PageIncrement" && manifest.textAt([...strategyPath, "type"]) === fresh.type)
    return [set([...strategyPath, "start_from_page"], fresh.start_from_page ?? 0)];

  // A strategy, its option and a POST only work together, so no other stream may be left with some of them.
  const users = (path: Path) => manifest.usersOf(manifest.placeAt(path)?.slot.value).join();
  const apart = needsPost || users(strategyPath) !== users(optionPath);
  return [
    ...(apart ? [...unshare(strategyPath), ...unshare(optionPath)] : []),
    replace(strategyPath, {
      ...fresh,
      ...writtenFields(manifest, strategyPath, ["page_size", "$parameters"]),
    }),
    replace(optionPath, { ...preset.option, ...writtenFields(manifest, optionPath, ["$parameters"]) }),
    ...posting,
  ];
}

/** Whether the request's own templates send the token as well as the paginator, as they may after a change of kind. */
export function sendsTokenTwice(manifest: Manifest, paginator: Path): boolean {
  const requester = manifest.value([...paginator.slice(0, -1), "requester"]);
  return (
    manifest.has([...paginator, "page_token_option"]) &&
    /\{[{%][^}]*\bnext_page_token\b/.test(display(requester))
  );
}

function sendsInJsonBody(manifest: Manifest, paginator: Path): boolean {
  return manifest.textAt([...paginator, "page_token_option", "inject_into"]) === "body_json";
}

/** Whether a token that was written for a JSON body now goes elsewhere, where its quotes would be sent too. */
export function sendsTokenQuoted(manifest: Manifest, paginator: Path): boolean {
  const lookup = readLookup(manifest.textAt(strategyField(manifest, paginator, "cursor_value")));
  return (
    lookup?.asJson === true &&
    manifest.has([...paginator, "page_token_option"]) &&
    !sendsInJsonBody(manifest, paginator)
  );
}

/** Where the token comes from, if its template is a plain lookup. For GraphQL that is the connection. */
export function tokenSource(manifest: Manifest, paginator: Path): Lookup | undefined {
  const lookup = readLookup(manifest.textAt(strategyField(manifest, paginator, "cursor_value")));
  if (!lookup || presetOf(manifest, paginator) !== "graphql") return lookup;
  return sameJson(lookup.keys.slice(-2), PAGE_INFO) ? inBody(...lookup.keys.slice(0, -2)) : undefined;
}

/** Takes the token from other keys. A stop condition that tested the old ones follows. */
export function moveTokenSource(manifest: Manifest, paginator: Path, keys: string[]): Operation[] {
  const source = tokenSource(manifest, paginator);
  if (!source) return [];
  const field = (name: string) => strategyField(manifest, paginator, name);
  const graphql = presetOf(manifest, paginator) === "graphql";
  const asJson = sendsInJsonBody(manifest, paginator);
  const moved = graphql ? byPageInfo(keys, asJson) : cursor({ ...source, keys, asJson });
  const stop = readLookup(manifest.textAt(field("stop_condition")), true);
  const tested = graphql ? stop?.keys.slice(0, -2) : stop?.keys;
  const follows = stop?.variable === source.variable && sameJson(tested, source.keys);
  return ["cursor_value", ...(follows ? ["stop_condition"] : [])].map((name) =>
    set(field(name), moved[name] ?? ""),
  );
}
