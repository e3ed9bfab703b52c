import { describe, expect, test } from "vitest";
import type { Api } from "../api/client";
import { Manifest } from "../manifest/manifest";
import { applyAll } from "../manifest/operations";
import { changesAnything, curing, definitionOf, dismissing, placeOf } from "./doubts";
import { Run } from "./run";

const manifest = Manifest.parse(`definitions:
  selector: {extractor: {field_path: [data]}} # shared
streams:
  - name: shops
    retriever: {record_selector: {$ref: "#/definitions/selector"}}
  - name: orders
    retriever:
      record_selector: {$ref: "#/definitions/selector"}
      partition_router:
        - parent_stream_configs:
            - stream: "#/streams/0"
            - stream: {name: tills, retriever: {}}
  - name: notes
    full_refresh_stream: {name: notes}
    incremental_stream: {name: notes}
`);
const PATH = ["retriever", "record_selector", "extractor", "field_path"];
const about = (stream: string, reading = stream, fromState = false) => ({ stream, reading, fromState });

test("a doubt's stream is found among parents and delegates", () => {
  expect(definitionOf(manifest, about("orders", "shops"))).toEqual(["streams", 0]);
  expect(definitionOf(manifest, about("orders", "tills"))?.slice(-3)).toEqual([
    "parent_stream_configs",
    1,
    "stream",
  ]);
  expect(definitionOf(manifest, about("notes", "notes", true))).toEqual(["streams", 2, "incremental_stream"]);
  expect(definitionOf(manifest, about("generated"))).toBeUndefined();
});

test("a cure and a dismissal change only their own stream", () => {
  const change = { title: "", field: PATH, value: '["rows"]' };
  const cured = applyAll(manifest, [
    ...curing(["streams", 1], change),
    ...dismissing(manifest, ["streams", 1], "more-pages"),
  ]);
  expect([0, 1].map((index) => cured.value(["streams", index, ...PATH]))).toEqual([["data"], ["rows"]]);
  expect([0, 1].map((index) => cured.value(["streams", index, "dismiss_doubts"]))).toEqual([
    undefined,
    ["more-pages"],
  ]);
  expect(cured.text).toContain("# shared");
  expect([0, 1].map((index) => changesAnything(cured, ["streams", index], change))).toEqual([true, false]);
});

test("a field that is not written is marked by its path", () => {
  expect(placeOf(manifest, about("shops"), "more-pages", undefined).unwritten).toEqual([
    "streams",
    0,
    "retriever",
    "paginator",
  ]);
  expect(placeOf(manifest, about("shops"), "nothing-at-path", undefined).spot?.reference).toBe(
    "#/definitions/selector/extractor/field_path",
  );
});

describe("a run", () => {
  const runOf = (...events: Api["RunEvent"][]) => {
    const run = new Run(
      "read",
      "shops",
      new Map(),
      { text: manifest.text, environment: "", valueEdits: 0 },
      manifest,
    );
    run.add(events);
    return run;
  };
  const answered = (status: number): Api["RunEvent"] => ({
    type: "exchange",
    id: 1,
    purpose: "RECORDS",
    retry: 0,
    atMs: 0,
    http: { method: "GET", url: "", requestHeaders: [], responseHeaders: [], elapsedMs: 0, curl: "", status },
  });
  const failure: Api["RunEvent"] = { type: "failure", message: "" };

  test("blames the test values only for their own failures", () => {
    const blames = (...events: Api["RunEvent"][]) => runOf(...events).failures[0]?.aboutValues;
    const ignored: Api["RunEvent"] = {
      type: "page",
      slice: 1,
      page: 1,
      extracted: 0,
      filtered: 0,
      emitted: 0,
    };
    expect(blames(answered(401), failure)).toBe(true);
    expect(blames({ ...failure, position: { file: "secrets/config.json", line: 1, column: 1 } })).toBe(true);
    expect(blames(failure)).toBe(false);
    expect(blames(answered(500), failure)).toBe(false);
    expect(blames(answered(403), ignored, failure)).toBe(false);
  });

  test("vouches for a stream only until that is changed", () => {
    const run = runOf({
      type: "summary",
      stream: "shops",
      records: 1,
      stateComplete: true,
      resumed: false,
      warnings: [],
    });
    const worked = (from: string, to: string) =>
      run.worked(
        { name: "shops", path: ["streams", 0] },
        Manifest.parse(manifest.text.replace(from, to)),
        undefined,
      );
    expect(worked("tills", "desks")).toBe(true);
    expect(worked("[data]", "[rows]")).toBe(false);
  });
});
