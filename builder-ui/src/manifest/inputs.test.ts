import { expect, test } from "vitest";
import { changeInputType, INPUTS, makeSecret } from "./inputs";
import { inputsUsed, inputUses } from "./inputUses";
import { Manifest } from "./manifest";
import { applyAll } from "./operations";
import { renameInput } from "./renameInput";

function renamed(text: string, from = "old", to = "new"): string {
  const manifest = Manifest.parse(text);
  return applyAll(manifest, renameInput(manifest, from, to)).text;
}

// KEY stands where the name must change. An "old" must stay.
test.each([
  `a: "{{ config.KEY }}/old/{{ config['KEY'][:4] ~ config.older }}" # old`,
  `a: "{{ config[\\"KEY\\"] }}"`,
  `a: '{{ config[''KEY''] or config . KEY }}'`,
  `a: "{{ config.get( 'KEY', 'old') ~ config|attr('KEY') }}"`,
  `a: "{% if 'KEY' in config and 'KEY' not in config.keys() and 'old' in config.list %}old{% endif %}"`,
  `a: "{{ (config or {}).get('KEY') ~ (config | default({})).KEY ~ f(config).old }}"`,
  `a: "{% set c = config %}{{ c.KEY }}{{ d.old }}"`,
  `a: "{{ {'k': {'l': '}}'} }['k'] ~ config.KEY }}"`,
  `a: "{{ record.config.old ~ record['config']['old'] ~ config.other.old ~ 'config.old' }}"`,
  `a: https://config.old/{{ config.KEY }}`,
  `a: "{{ '{{ config.KEY }}' }}"`,
  `a: >-\n  {{ config\n  ['KEY'] }}`,
  `a: "{{ config[\\\n  'KEY'] }}"`,
  `"{{ config.KEY }}": old`,
  `a: {authenticator_selection_path: [KEY, old], field_path: [old]}`,
  `a: {refresh_token_config_path: ["KEY"], access_token_config_path: [other, old]}`,
  `a: {predicate_key: &p [KEY], path_in_connector_config: *p, configs_pointer: [KEY]}`,
  `path: [KEY]\na: {predicate_key: "#/path"}`,
  `check: {config_overrides: {KEY: old}}`,
  `rule: {fields: [{path: [KEY], value: old}]}\nspec: {config_normalization_rules: {transformations: ["#/rule"]}}`,
  `spec: {config_normalization_rules: {a: [{field_pointers: [[KEY], [b, old]]}, {field_path: [KEY]}]}}`,
  `spec: {connection_specification: {required: [KEY], properties: {KEY: {properties: {old: {}}}}}}`,
  `spec: {connection_specification: {oneOf: [{required: [KEY]}], dependencies: {KEY: [a], b: [KEY]}}}`,
  `spec: {connection_specification: {properties: {KEY: {}}}}\na: "#/spec/connection_specification/properties/KEY"`,
])("a rename follows %s", (text) => {
  expect(renamed(text.replaceAll("KEY", "old"))).toBe(text.replaceAll("KEY", "new"));
});

test("a name that an escape splits is renamed too", () => {
  expect(renamed('a: "{{ config.o\\\n  ld }}"')).toBe('a: "{{ config.new }}"');
});

test("tokens that were kept under credentials by default follow that input", () => {
  const after = Manifest.parse(renamed("a:\n  refresh_token_updater: {}\n", "credentials", "login"));
  expect(after.value(["a", "refresh_token_updater"])).toEqual({
    access_token_config_path: ["login", "access_token"],
    refresh_token_config_path: ["login", "refresh_token"],
    token_expiry_date_config_path: ["login", "token_expiry_date"],
  });
});

test("a name that Jinja would take for a method is refused", () => {
  expect(() => renamed('a: "{{ config.old }}"', "old", "items")).toThrow("would be a method");
});

test("a key that a template works out is a use without a name", () => {
  const manifest = Manifest.parse(`a: "{{ config[parameters.key] ~ config['a' ~ b] ~ config.get( 'c') }}"`);
  expect(inputUses(manifest).map(({ name }) => name)).toEqual(["c", undefined, undefined]);
});

test("the inputs of a part are found through its references", () => {
  const manifest = Manifest.parse(
    't: "{{ config.a }}"\nb: {k: "#/t"}\nc: {$ref: "#/b"}\nd: "{{ config.d }}"\n',
  );
  expect([...inputsUsed(manifest, ["c"])]).toEqual(["a"]);
});

test("a secret leaves no copy of its default in the manifest", () => {
  const manifest = Manifest.parse(
    "spec: {connection_specification: {properties: {key: {default: abc, examples: [abc, xyz]}}}}",
  );
  expect(applyAll(manifest, makeSecret(manifest, "key")).value([...INPUTS, "key"])).toEqual({
    examples: ["xyz"],
    airbyte_secret: true,
  });
});

test.each([
  ['{type: string, default: "50", enum: ["50", all]}', "integer", "{type: integer, default: 50, enum: [50]}"],
  ["{type: integer, default: 50}", "string", '{type: string, default: "50"}'],
  ["{type: number, default: 1.5}", "integer", "{type: integer}"],
  ["{type: string, default: abc, enum: [abc]}", "boolean", "{type: boolean}"],
  ["{type: string, default: abc}", "array", "{type: array, default: [abc]}"],
])("%s as %s is %s", (input, type, changed) => {
  const withInput = (text: string) =>
    Manifest.parse(`spec: {connection_specification: {properties: {a: ${text}}}}`);
  const before = withInput(input);
  expect(applyAll(before, changeInputType(before, "a", type)).value(INPUTS)).toEqual(
    withInput(changed).value(INPUTS),
  );
});
