import { expect, test } from "vitest";
import { classesIn, definitionOf } from "./classes";
import { TextDocument } from "../editor/document";

test("an edit keeps the byte order mark and the line endings", () => {
  const document = new TextDocument("\ufeffa = 1\r\nb = 2\r\n");
  document.replace("a = 1\nb = 3\n");
  expect(document.file).toBe("\ufeffa = 1\r\nb = 3\r\n");
});

test("undo takes back an own edit, and leaves a change from outside", () => {
  const document = new TextDocument("a = 1\n\nb = 2\n");
  document.replace("a = 10\n\nb = 2\n");
  document.load("a = 10\n\nb = 20\n");
  expect(document.outside).toBe(true);
  document.undo();
  expect([document.file, document.canUndo, document.outside]).toEqual(["a = 1\n\nb = 20\n", false, false]);
});

test("the line of an exception follows later edits", () => {
  const file = "def f():\r\n    raise E\r\n";
  const document = new TextDocument(file);
  expect(document.find({ file, line: 2 })).toEqual({ number: 2, from: 13, to: 20 });
  document.replace("import os\n\ndef f():\n    raise E\n");
  expect(document.find({ file, line: 2 }).number).toBe(4);
  expect(document.find({ file, line: 99 }).number).toBe(5);
});

test("a class is found by its whole name", () => {
  const file = "class LoginTwice:\r\n    pass\r\nclass Login(Base):\r\n";
  expect([definitionOf("Login", file), definitionOf("Log", file)]).toEqual([3, undefined]);
});

test("a manifest's classes are listed once, without those in comments", () => {
  const manifest = [
    "a: {class_name: source_declarative_manifest.components.Login}",
    "# class_name: components.Old",
    'b: {"class_name": "airbyte_cdk.x.Y"}',
    "class_name: 'components.Login'",
  ];
  expect(classesIn(manifest.join("\n"))).toEqual(["Login", "airbyte_cdk.x.Y"]);
});
