import { expect, test } from "vitest";
import { ManifestDocument } from "../manifest/document";
import { InputRenames } from "./inputRenames";

const spec = (key: string) => `spec: {connection_specification: {properties: {${key}: {}}}}\n`;

test("values follow this tab's renames, undone, redone or discarded, and not another's", () => {
  const document = new ManifestDocument(spec("a"));
  const moves: string[] = [];
  const renames = new InputRenames(document, (from, to) => Promise.resolve(void moves.push(from + to)));
  renames.rename("a", "b");
  document.undo();
  document.redo();
  renames.rename("b", "c");
  document.replace(spec("a"));
  document.load(spec("b"));
  renames.rename("b", "d");
  expect(moves).toEqual(["ab", "ba", "ab", "bc", "ca", "bd"]);
});

test("an input whose values cannot be moved keeps its key", async () => {
  const document = new ManifestDocument(spec("a"));
  new InputRenames(document, () => Promise.reject(new Error("Broken."))).rename("a", "b");
  await expect.poll(() => document.file).toBe(spec("a"));
});
