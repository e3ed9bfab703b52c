import { expect, test } from "vitest";
import { Manifest } from "./manifest";
import { applyAll, moveUp, prune, remove, rename, replace, set, type Operation } from "./operations";
import { removeStream } from "./streams";

const SHOP = Manifest.parse(`definitions:
  spare: { size: "#/streams/0/paging/size" }
streams:
  - name: a
    paging:
      size: 5
    headers: &headers
      accept: json
    steps: [one, two, three]
  - name: b
    paging: { $ref: "#/streams/0/paging" }
    headers: *headers
    step: "#/streams/0/steps/1"
`);

test.each<[string, Operation, string]>([
  [
    "removing",
    remove(["streams", 0, "paging"]),
    "definitions.spare.size (line 2) and the stream b (line 11)",
  ],
  ["pruning", prune(["streams", 0, "headers", "accept"]), "*headers is used by the stream b (line 12)"],
  [
    "replacing",
    replace(["streams", 0, "paging"], { other: 1 }),
    "#/streams/0/paging/size is used by definitions",
  ],
  ["removing an item", remove(["streams", 0, "steps", 1]), "the stream b (line 13)"],
  ["moving an alias before its anchor", moveUp(["streams"], 1), "*headers is used by the stream b"],
])("%s is refused with what refers to it", (_, operation, message) => {
  expect(() => applyAll(SHOP, [operation])).toThrow(message);
});

test.each<[string, Operation]>([
  ["an earlier item goes", remove(["streams", 0, "steps", 0])],
  ["its item moves up", moveUp(["streams", 0, "steps"], 1)],
  ["its item moves down", moveUp(["streams", 0, "steps"], 2)],
  ["a key on the way is renamed", rename(["streams", 0, "steps"], "stages")],
])("a reference keeps its target when %s", (_, operation) => {
  const after = applyAll(SHOP, [operation]);
  expect(after.text).not.toBe(SHOP.text);
  expect(after.value(["streams", 1, "step"])).toBe("two");
});

test("a reference may be typed letter by letter, and one that already dangles stops no edit", () => {
  const typing = applyAll(SHOP, [set(["streams", 1, "next"], "#/stre")]);
  expect(applyAll(typing, [set(["version"], "1")]).textAt(["version"])).toBe("1");
});

test.each([
  ["a child refers to it", 'a: {name: a}\nstreams: ["#/a", {name: b, parent: "#/a"}]\n', ["a", "streams"]],
  ["an alias names a part", 'a: {name: a, k: &k 1}\nstreams: ["#/a", {name: b, k: *k}]\n', ["a", "streams"]],
  [
    "only it refers to itself",
    'a: {name: a, k: &k 1, l: *k, m: "#/a/k"}\nstreams: ["#/a", {name: b}]\n',
    ["streams"],
  ],
])("a removed stream's definition is kept only while it is used: %s", (_, text, keys) => {
  const manifest = Manifest.parse(text);
  expect(applyAll(manifest, removeStream(manifest, { name: "a", path: ["streams", 0] })).keys([])).toEqual(
    keys,
  );
});

test("a removed stream that is defined inside another stays there", () => {
  const manifest = Manifest.parse('b: {name: b, parent: {name: a}}\nstreams: ["#/b/parent", "#/b"]\n');
  const after = applyAll(manifest, removeStream(manifest, { name: "a", path: ["streams", 0] }));
  expect(after.value(["streams"])).toEqual([{ name: "b", parent: { name: "a" } }]);
});
