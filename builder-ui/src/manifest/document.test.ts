import { describe, expect, test } from "vitest";
import { ManifestDocument } from "./document";
import { remove, set, type Operation } from "./operations";

test.each(["a: 1\n", "a: 1", "\ufeffa: 1\r\n# b\r\n", "a: 1\r\nb: 2\n", "a: [\n", "a: 1\rb: 2\r", ""])(
  "opening %j changes no byte",
  (file) => {
    expect(new ManifestDocument(file).file).toBe(file);
  },
);

test("new lines take the file's line ending", () => {
  const document = new ManifestDocument("\ufeffa: 1 # one\r\n");
  document.edit([set(["b", "c"], 2)]);
  expect(document.file).toBe("\ufeffa: 1 # one\r\nb:\r\n  c: 2\r\n");
});

test("several operations are one step of the history, and so is typing in one place", () => {
  const document = new ManifestDocument("a: 1\n");
  document.edit([set(["a"], 2), set(["b"], 3)]);
  for (const text of ["x", "xy", "xyz"]) document.edit([set(["a"], text)], true);
  document.undo();
  expect(document.manifest?.text).toBe("a: 2\nb: 3\n");
  document.undo();
  expect(document.file).toBe("a: 1\n");
  document.redo();
  expect(document.manifest?.textAt(["b"])).toBe("3");
});

test("a form cannot edit text that is not YAML", () => {
  const document = new ManifestDocument("a: [\n");
  expect(() => document.edit([set(["a"], 1)])).toThrow("Fix the YAML first");
  expect(document.file).toBe("a: [\n");
});

const SHARED = [
  "# The shop",
  "definitions:",
  "  base: &base # shared",
  "    url: 'https://a.test' # production",
  "    note: >-",
  "      folded",
  "streams:",
  '  - $ref: "#/definitions/base"',
  "    name: one",
  "  - <<: *base",
  "    name: two # last",
  "",
];

describe.each([
  ["LF", (lines: string[]) => lines.join("\n")],
  ["CRLF", (lines: string[]) => lines.join("\r\n")],
  ["a BOM and CRLF", (lines: string[]) => "\ufeff" + lines.join("\r\n")],
])("in a file with %s", (_, saved) => {
  test.each<[string, Operation, string[]]>([
    ["an edit through a $ref", set(["streams", 0, "url"], "b"), SHARED.with(3, "    url: 'b' # production")],
    [
      "an edit through a merge key",
      set(["streams", 1, "url"], "b"),
      SHARED.with(3, "    url: 'b' # production"),
    ],
    ["an edit of a block", set(["streams", 0, "note"], "short"), SHARED.toSpliced(4, 2, "    note: short")],
    ["a new key", set(["streams", 1, "key"], ["id"]), SHARED.toSpliced(11, 0, "    key:", "      - id")],
    ["a removal", remove(["streams", 0, "name"]), SHARED.toSpliced(8, 1)],
  ])("%s changes its own lines, and undo restores every byte", (_, operation, expected) => {
    const document = new ManifestDocument(saved(SHARED));
    document.edit([operation]);
    expect(document.file).toBe(saved(expected));
    document.undo();
    expect(document.file).toBe(saved(SHARED));
  });
});

test("in a file with both line endings, other lines keep theirs", () => {
  const document = new ManifestDocument("a: 1\r\nb: 2\nc: 3\r\nd: 4\r\ne: 5\n");
  document.edit([set(["a"], 6), remove(["c"])]);
  expect(document.file).toBe("a: 6\r\nb: 2\nd: 4\r\ne: 5\n");
});
