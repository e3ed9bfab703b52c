import { expect, test } from "vitest";
import { printJson } from "../values/json";
import { isBrokenJson, kindOfValue, textOfValue, valueOfText } from "./jsonValues";

test.each([
  ["false", "false", "boolean"],
  ["1.50", "1.50", "number"],
  ['{"a": [true, null]}', '{"a":[true,null]}', "object"],
  ["[]", "[]", "list"],
  ["null", "null", "left out"],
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
