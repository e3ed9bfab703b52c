import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Manifest } from "../manifest/manifest";
import { applyAll } from "../manifest/operations";
import { objectOr, printJson } from "../values/json";
import { readLookup, writeLookup } from "./lookups";
import {
  choosePaging,
  isPreset,
  moveTokenSource,
  presetOf,
  PRESETS,
  sendsTokenQuoted,
  sendsTokenTwice,
  type PresetName,
} from "./paging";

const NAMES = Object.keys(PRESETS).filter(isPreset);
const RETRIEVER = ["streams", 0, "retriever"];
const PAGINATOR = [...RETRIEVER, "paginator"];

const withPaginator = (paginator: string) =>
  Manifest.parse(`streams:
  - name: items
    primary_key: [[ref, number]]
    retriever:
      requester: {url: "https://shop.test"}
      record_selector: {extractor: {field_path: [data, orders, edges, "*", node]}}
      paginator: ${paginator}
`);
const NONE = withPaginator("{type: NoPagination}");
const choose = (manifest: Manifest, name: PresetName) =>
  applyAll(manifest, choosePaging(manifest, PAGINATOR, name));
const strategyOf = (manifest: Manifest) => objectOr(manifest.value([...PAGINATOR, "pagination_strategy"]));

describe("choosing", () => {
  test.each(NAMES)("%s leaves nothing of the kind before it", (name) => {
    const fresh = choose(NONE, name);
    expect(presetOf(fresh, PAGINATOR)).toBe(name);
    for (const earlier of NAMES)
      expect(choose(choose(NONE, earlier), name).value(PAGINATOR)).toEqual(fresh.value(PAGINATOR));
  });

  test("the page size, its option and the parameters stay", () => {
    const before = withPaginator(`
        pagination_strategy: {type: OffsetIncrement, page_size: 5, stop_condition: x, $parameters: {a: b}}
        page_token_option: {type: RequestOption, inject_into: request_parameter, field_name: skip}
        page_size_option: {inject_into: header, field_name: size}`);
    const after = choose(before, "page");
    expect(printJson(strategyOf(after))).toBe(
      '{"type":"PageIncrement","start_from_page":1,"page_size":5,"$parameters":{"a":"b"}}',
    );
    expect(after.textAt([...PAGINATOR, "page_size_option", "field_name"])).toBe("size");
  });

  test("a preset builds on the stream's key and record path, and a body needs a POST", () => {
    expect(strategyOf(choose(NONE, "keyset")).cursor_value).toBe(
      "{{ (last_record.get('ref') or {}).get('number') }}",
    );
    const graphql = choose(NONE, "graphql");
    expect(
      readLookup(graphql.textAt([...PAGINATOR, "pagination_strategy", "cursor_value"]))?.keys.join(),
    ).toBe("data,orders,pageInfo,endCursor");
    expect(graphql.textAt([...RETRIEVER, "requester", "http_method"])).toBe("POST");
  });

  test("a token that a template of the request still sends is noticed", () => {
    const before = NONE.withText(NONE.text.replace("shop.test", "shop.test/{{ next_page_token }}"));
    const manifests = [before, choose(before, "page"), choose(NONE, "page")];
    expect(manifests.map((manifest) => sendsTokenTwice(manifest, PAGINATOR))).toEqual([false, true, false]);
  });

  test("another stream is not left with a new strategy and its old option", () => {
    const stream = (name: string) => `
  - name: ${name}
    retriever:
      paginator:
        $ref: "#/definitions/paged"
        page_token_option: {type: RequestOption, inject_into: request_parameter, field_name: ${name}}`;
    const before = Manifest.parse(
      `definitions:\n  paged:\n    pagination_strategy: {type: OffsetIncrement}\nstreams:${stream("a")}${stream("b")}\n`,
    );
    const after = choose(before, "link");
    expect(presetOf(after, PAGINATOR)).toBe("link");
    expect(after.value(["streams", 1])).toEqual(before.value(["streams", 1]));
  });

  test("a stream that goes on with GET is not given a token in the body", () => {
    const stream = (name: string) => `
  - name: ${name}
    retriever: {requester: {path: /${name}}, paginator: {$ref: "#/paged"}}`;
    const before = Manifest.parse(
      `paged:\n  pagination_strategy: {type: OffsetIncrement}\n  page_token_option: {field_name: x}\nstreams:${stream("a")}${stream("b")}\n`,
    );
    const after = choose(before, "bookmark");
    expect(presetOf(after, PAGINATOR)).toBe("bookmark");
    expect(after.value(["streams", 1])).toEqual(before.value(["streams", 1]));
  });
});

describe("recognising", () => {
  const QUERY = "{inject_into: request_parameter, field_name: x}";
  test.each([
    ["headers.link.next.url", "", "{type: RequestPath}", "link"],
    ["headers['X-Link-Id']", "", QUERY, "header"],
    ["response.get('paging', {}).get('next', '')", "", "{type: RequestPath}", "url"],
    ["response.meta['next']", "not response.has_more", QUERY, "token"],
    ["response['data'][-1]['id']", "", QUERY, "keyset"],
    ["response.seq", "not last_record", QUERY, "feed"],
    ["response.bookmark", "", "{inject_into: body_json, field_name: x}", "bookmark"],
    ["response.paging.endCursor", "", QUERY, "token"],
    ["response['headers']['next']", "", QUERY, "token"],
    ["response.meta.last_record", "", QUERY, "token"],
    ["response.links[-1].href", "", "{type: RequestPath}", "url"],
    ["response.offset + 10", "", QUERY, undefined],
  ])("%s", (token, stop, option, name) => {
    const strategy = `{type: CursorPagination, cursor_value: "{{ ${token} }}", stop_condition: "{{ ${stop} }}"}`;
    const manifest = withPaginator(`{pagination_strategy: ${strategy}, page_token_option: ${option}}`);
    expect(presetOf(manifest, PAGINATOR)).toBe(name);
  });

  test.each([
    ["github", "link"],
    ["stripe", "keyset"],
    ["linear", "graphql"],
  ])("the example for %s", (example, name) => {
    const manifest = Manifest.parse(readFileSync(`../manifests/${example}/manifest.yaml`, "utf8"));
    expect(
      manifest.streams.map(({ path }) => presetOf(manifest, [...path, "retriever", "paginator"])),
    ).toContain(name);
  });
});

describe("the path of the token", () => {
  const move = (manifest: Manifest, keys: string[]) =>
    strategyOf(applyAll(manifest, moveTokenSource(manifest, PAGINATOR, keys)));

  test("any key stays text", () => {
    const lookup = { variable: "response", keys: ["@odata.next", "it's \\", "}} or {})"] };
    expect(readLookup(writeLookup(lookup))).toEqual(lookup);
  });

  test("a number is a position in a list", () => {
    const lookup = { variable: "response", keys: ["links", "0", "href"] };
    expect(writeLookup(lookup)).toBe("{{ ((response.get('links') or [])[0] or {}).get('href') }}");
    expect(readLookup(writeLookup(lookup))).toEqual(lookup);
  });

  test("a token stays text in a JSON body, and has no quotes elsewhere", () => {
    const inBody = choose(NONE, "bookmark");
    expect(strategyOf(inBody).cursor_value).toBe("{{ (response.get('bookmark') or '') | tojson }}");
    expect(move(inBody, ["a"]).cursor_value).toBe("{{ (response.get('a') or '') | tojson }}");
    expect(move(choose(NONE, "graphql"), ["a"]).cursor_value).toContain("'endCursor') or '') | tojson");
    const inQuery = inBody.withText(inBody.text.replace("body_json", "request_parameter"));
    expect([inBody, inQuery].map((manifest) => sendsTokenQuoted(manifest, PAGINATOR))).toEqual([false, true]);
    expect(move(inQuery, ["a"]).cursor_value).toBe("{{ response.get('a') }}");
  });

  test("a stop condition follows only if it tested the token", () => {
    expect(move(choose(NONE, "token"), ["after"]).stop_condition).toBe("{{ not response.get('after') }}");
    expect(move(choose(NONE, "feed"), ["seq"]).stop_condition).toBe("{{ last_page_size == 0 }}");
    expect(move(choose(NONE, "graphql"), ["a"]).stop_condition).toBe(
      "{{ not ((response.get('a') or {}).get('pageInfo') or {}).get('hasNextPage') }}",
    );
  });
});
