import { expect, test } from "vitest";
import { printJson } from "../values/json";
import { isBrokenJson, kindOfValue, textOfValue, valueOfText } from "./jsonValues";

test.each([
  ["false", "false", "boolean"],
  ["1.50", "1.50", "number"],
  ['{"a": [true, null]}', '{"a":[true,null]}', "object"],
  ["[]", "[]", "list"],
  ["null", "null", "left out"],
  ["", '""', "left out"],
  ['{"zip": ["12", 12]}', String.raw`{"zip":["\"12\"",12]}`, "object"],
  ["007", '"007"', "text"],
  ['"42"', String.raw`"\"42\""`, "text"],
  ["{{ config.x }}", '"{{ config.x }}"', "template"],
])("%s in a body", (text, json, kind) => {
  const value = valueOfText(text, true);
  expect([printJson(value), kindOfValue(value, true)]).toEqual([json, kind]);
});

test("text that spells another type is shown in quotes", () => {
  expect(textOfValue("true", true)).toBe('"true"');
  expect(textOfValue({ a: [1, "x,\ny"], b: {} }, true)).toBe(String.raw`{"a": [1, "x,\ny"], "b": {}}`);
  for (const text of ["42", "true", '"quoted"', "[]", "plain"])
    expect(valueOfText(textOfValue(text, false), false)).toBe(text);
});

test("a template is not broken JSON", () => {
  expect(['{"a": ', "{{ x }}", '{"a": {{ x }} }', "[1]"].map(isBrokenJson)).toEqual([
    true,
    false,
    false,
    false,
  ]);
});

test("an object is broken although one of its values is a template", () => {
  expect(isBrokenJson('{"a": "{{ x }}", "b": }')).toBe(true);
});

test("the values inside an object are shown as they are sent", () => {
  expect(textOfValue({ a: "12", b: '"12"', c: "True", d: "true" }, true)).toBe(
    '{"a": 12, "b": "12", "c": true, "d": "true"}',
  );
});
