import { Text } from "@codemirror/state";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Manifest, type Path } from "../manifest/manifest";
import { Catalog, type Shape } from "../schema/catalog";
import { scopeOnLine } from "./context";
import { mayUse, scopeAt } from "./scope";

const catalog = new Catalog(JSON.parse(readFileSync("../schemas/manifest.schema.json", "utf8")) as Shape);

const TEXT = `definitions:
  shared:
    type: HttpRequester
    path: shared
streams:
- type: DeclarativeStream
  retriever:
    requester:
      request_body_json:
        filter:
          after: body
      authenticator:
        type: BearerAuthenticator
        api_token: token
    paginator:
      type: DefaultPaginator
      pagination_strategy:
        type: CursorPagination
        cursor_value: cursor
`;
const SOME = ["config", "stream_partition", "next_page_token", "response", "record"];
const RETRIEVER = ["streams", 0, "retriever"];

test.each<[string, Path, string[]]>([
  [
    "body",
    [...RETRIEVER, "requester", "request_body_json", "filter", "after"],
    ["config", "stream_partition", "next_page_token"],
  ],
  ["token", [...RETRIEVER, "requester", "authenticator", "api_token"], ["config"]],
  [
    "cursor",
    [...RETRIEVER, "paginator", "pagination_strategy", "cursor_value"],
    ["config", "stream_partition", "response"],
  ],
  ["shared", ["definitions", "shared", "path"], SOME],
])("the form and the editor offer the variables of the field that holds %s", (value, path, expected) => {
  const lines = TEXT.split("\n");
  const number = lines.findIndex((line) => line.endsWith(`: ${value}`)) + 1;
  for (const scope of [
    scopeAt(catalog, Manifest.parse(TEXT), path),
    scopeOnLine(catalog, Text.of(lines), number),
  ])
    expect(SOME.filter((name) => mayUse(scope, name))).toEqual(expected);
});
