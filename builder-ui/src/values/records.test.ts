import { expect, test } from "vitest";
import { fitColumns, recordFilter } from "./records";

test("a column is as wide as its numbers are written, and long text is cut", () => {
  const columns = new Map<string, number>();
  fitColumns(columns, `{"a":100.00,"b\\"":${"9".repeat(50)},"c":"${"x".repeat(50)}","d":{"e":1}}`);
  fitColumns(columns, '{"a":1,"long_name":null}');
  expect(Object.fromEntries(columns)).toEqual({ a: 6, 'b"': 50, c: 36, d: 7, long_name: 9 });
});

test.each(['say "HI"', 'say \\"hi', "c:\\new", "café/1", '"id": 7', ""])("the filter finds %s", (text) => {
  const json = String.raw`{"id":7,"note":"Say \"hi\"","path":"C:\\new","place":"Caf\u00e9\/1"}`;
  expect(recordFilter(text)(json)).toBe(true);
  expect(recordFilter(text)('{"id":8}')).toBe(text === "");
});
