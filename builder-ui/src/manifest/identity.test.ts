import { expect, test } from "vitest";
import { sameStream } from "./identity";
import { Manifest } from "./manifest";

const stream = (name: string, path = name) => `{name: ${name}, retriever: {path: ${path}}}`;
const list = (...streams: string[]) => `streams: [${streams.join(", ")}]\n`;
const BEFORE = list(stream("a"), stream("b"));

test.each<[string, string, string, number | undefined]>([
  ["moved and edited", BEFORE, list(stream("b", "x"), stream("a")), 0],
  ["renamed and moved", BEFORE, list(stream("n"), stream("a"), stream("c", "b")), 2],
  ["copied", BEFORE, list(stream("copy", "b"), stream("a"), stream("b")), 2],
  ["given another's name", BEFORE, list(stream("a"), stream("a", "b")), 1],
  ["removed", BEFORE, list(stream("a")), undefined],
  ["replaced", BEFORE, list(stream("a"), stream("z")), undefined],
  [
    "renamed and edited in its definition",
    `d: ${stream("b")}\n` + list(stream("a"), '"#/d"'),
    `d: ${stream("c")}\n` + list('"#/d"', stream("a")),
    0,
  ],
])("a stream that is %s", (_, old, text, index) => {
  const [before, after] = [Manifest.parse(old), Manifest.parse(text)];
  const found = before.streams[1] && sameStream(before, before.streams[1], after);
  expect(found?.path[1]).toBe(index);
});
