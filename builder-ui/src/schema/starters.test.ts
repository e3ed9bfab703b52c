import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Manifest } from "../manifest/manifest";
import { applyAll } from "../manifest/operations";
import { Catalog, type Shape } from "./catalog";
import { switchTo } from "./starters";

const catalog = new Catalog(JSON.parse(readFileSync("../schemas/manifest.schema.json", "utf8")) as Shape);

test("another type keeps the parameters, with their comments, and the fields that both have", () => {
  const before = Manifest.parse(`extractor:
  type: DpathExtractor
  field_path: ["{{ parameters.key }}"]
  $parameters:
    key: users # As the API spells it
`);
  const shape = catalog.component("MapExtractor") ?? {};
  expect(applyAll(before, switchTo(catalog, before, ["extractor"], shape)).text).toBe(
    before.text.replace("Dpath", "Map") + "  key_field: id\n",
  );
});

test("a first value does not hide the parameter that fills its field", () => {
  const before = Manifest.parse(
    "$parameters: {cursor_field: seen}\ncursor: {type: IncrementingCountCursor}\n",
  );
  const shape = catalog.component("DatetimeBasedCursor") ?? {};
  const after = applyAll(before, switchTo(catalog, before, ["cursor"], shape));
  expect(after.textAt(after.effective(["cursor", "cursor_field"]))).toBe("seen");
});

test.each([
  ["{type: RequestBodyJsonObject, value: {a: b}}", "RequestBodyUrlEncodedForm", { a: "b" }],
  ["{type: RequestBodyJsonObject, value: {a: b}}", "RequestBodyPlainText", ""],
  ['{type: RequestBodyPlainText, value: ""}', "RequestBodyJsonObject", {}],
  ["{type: RequestBodyPlainText, value: abc}", "RequestBodyGraphQL", { query: "" }],
])("%s as %s has a value that its form can edit", (body, type, value) => {
  const before = Manifest.parse(`body: ${body}\n`);
  const after = applyAll(before, switchTo(catalog, before, ["body"], catalog.component(type) ?? {}));
  expect(after.value(["body"])).toEqual({ type, value });
});
