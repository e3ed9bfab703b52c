import { expect, test } from "vitest";
import { printJson } from "../values/json";
import { readPastedConfig } from "./pastedConfig";

test("a byte order mark and carriage returns change nothing, and numbers keep their digits", () => {
  expect(printJson(readPastedConfig('\uFEFF{\r\n"id": 7310000000000000001\r\n}\r\n'))).toBe(
    '{"id":7310000000000000001}',
  );
});

test.each([
  ['\n{\n"a": 1,\n}', "Line 4 is not valid JSON: Quoted object key expected but got '}'."],
  ['{"a": 1,\n"a": 2}', "Line 2 is not valid JSON: Duplicate key 'a' encountered."],
  ["[1]", "This is not a JSON object"],
  [" ", "This is not a JSON object"],
])("%j is refused with its place and cause", (text, message) => {
  expect(() => readPastedConfig(text)).toThrow(message);
});
