import { expect, test } from "vitest";
import { ManifestDocument } from "./document";
import { push, remove, set, type Operation } from "./operations";
import { renameInput } from "./renameInput";

const stream = (name: string, path = "/items") => `  - type: S\n    path: ${path}\n    name: ${name}\n`;
const list = (...streams: string[]) => "streams:\n" + streams.join("");

function edited(text: string, ...operations: Operation[]): ManifestDocument {
  const document = new ManifestDocument(text);
  for (const operation of operations) document.edit([operation]);
  return document;
}

test("a change from outside is no step of the history", () => {
  const document = edited("a: 1\n");
  document.load("a: 2\n");
  document.undo();
  expect([document.file, document.reading.get().canUndo]).toEqual(["a: 2\n", false]);
});

test("undo and redo go around a change from outside, even on the next line", () => {
  const document = edited("a: 1\nb: 1\n", set(["a"], 2), set(["c"], 3));
  document.load("# new\na: 2\nb: 5\nc: 3\n");
  document.undo();
  document.undo();
  expect(document.file).toBe("# new\na: 1\nb: 5\n");
  document.load("a: 1\nb: 6\n");
  document.redo();
  document.redo();
  expect(document.file).toBe("a: 2\nb: 6\nc: 3\n");
});

test("undo stays in its stream when one that reads the same is put before it", () => {
  const document = edited(list(stream("a")), set(["streams", 0, "path"], "/mine"));
  document.load(list(stream("new", "/mine"), stream("a", "/mine")));
  document.undo();
  expect(document.file).toBe(list(stream("new", "/mine"), stream("a")));
});

test("an edit whose line was changed outside is skipped, and the one before it can be undone", () => {
  const document = edited("a: 1\nb: one\n", set(["a"], 2), set(["b"], "mine"));
  document.load("a: 2\nb: mine too\n");
  expect(() => document.undo()).toThrow("its lines have changed since");
  document.undo();
  expect(document.file).toBe("a: 1\nb: mine too\n");
});

test.each<[string, Operation, (text: string) => string, string]>([
  [
    "hand a line to another block",
    push(["streams"], { name: "c" }),
    (text) => text + "    key: id\n",
    "lines",
  ],
  ["put a line into another block", remove(["streams", 1, "name"]), () => list(stream("a")), "lines"],
  ["leave a $ref dangling", set(["base"], 1), (text) => 'x: "#/base"\n' + text, "the missing #/base"],
  [
    "repeat a key",
    remove(["streams", 0, "type"]),
    (text) => text.replace("a\n", "a\n    type: T\n"),
    "type twice",
  ],
])("an undo is refused that would %s", (_, operation, outside, reason) => {
  const document = edited(list(stream("a"), stream("b")), operation);
  const theirs = outside(document.file);
  document.load(theirs);
  expect(() => document.undo()).toThrow(reason);
  expect(document.file).toBe(theirs);
});

test("the rename of an input is not undone from under a template that was written outside", () => {
  const document = edited("spec: {connection_specification: {properties: {a: {}}}}\n");
  document.edit(renameInput(document.readable(), "a", "b"));
  document.load(document.file + 'path: "{{ config.b }}"\n');
  expect(() => document.undo()).toThrow("a use of the missing input b");
});

test("an earlier step is undone by itself, and only once", () => {
  const document = edited(list(stream("a"), stream("b"), stream("c")), remove(["streams", 1]));
  const removal = document.lastStep;
  document.edit([remove(["streams", 0])]);
  document.edit([set(["streams", 0, "path"], "/later")]);
  document.undo(removal);
  document.undo(removal);
  expect(document.file).toBe(list(stream("b"), stream("c", "/later")));
  document.undo();
  expect(document.file).toBe(list(stream("b"), stream("c")));
});

function orders<Item>(items: readonly Item[]): Item[][] {
  if (items.length < 2) return [[...items]];
  return items.flatMap((item, index) => orders(items.toSpliced(index, 1)).map((rest) => [item, ...rest]));
}

test("neighbours come back to their places, in whichever order they are removed and restored", () => {
  const text = list(...["a", "b", "c", "d", "e"].map((name) => stream(name)));
  for (const removals of orders(["b", "c", "d"])) {
    for (const undoings of orders(removals)) {
      const document = new ManifestDocument(text);
      const steps = removals.map((name) => {
        document.edit([remove(document.readable().streams.find((other) => other.name === name)?.path ?? [])]);
        return document.lastStep;
      });
      for (const name of undoings) document.undo(steps[removals.indexOf(name)]);
      expect(document.file, `${removals.join()} then ${undoings.join()}`).toBe(text);
    }
  }
});

test("the forms of a large manifest are never without one, after a change from outside or an undo", () => {
  const large = "filler: " + "x".repeat(40_000) + "\n";
  const document = edited("a: 1\n");
  document.load("a: 1\n" + large + "z: 1\n");
  expect(document.manifest?.keys([])).toEqual(["a", "filler", "z"]);
  document.edit([remove(["a"]), remove(["z"])]);
  document.undo();
  expect(document.manifest?.keys([])).toEqual(["a", "filler", "z"]);
});
