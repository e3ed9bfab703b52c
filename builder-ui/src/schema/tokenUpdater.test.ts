import { expect, test } from "vitest";
import { INPUTS, requiredInputs } from "../manifest/inputs";
import { Manifest } from "../manifest/manifest";
import { refreshTokens, templatePlace, UPDATER } from "../manifest/oauth";
import { applyAll, remove } from "../manifest/operations";
import { dropAbandonedInputs } from "./starters";
import { saveNewTokens } from "./tokenUpdater";

const AT = ["definitions", "signIn"];

function manifestWith(fields: string, inputs = "token: {type: string}"): Manifest {
  return Manifest.parse(`definitions:
  signIn:
    type: OAuthAuthenticator
    ${fields}
spec:
  connection_specification:
    properties:
      ${inputs}
`);
}

const saving = (manifest: Manifest) => applyAll(manifest, saveNewTokens(manifest, AT));

test.each([
  ["config['a']", ["a"]],
  ["config.a.b | trim", ["a", "b"]],
  ["config.get('a', {}).get('b', '')", ["a", "b"]],
  ["parameters.token", []],
])("the template %s looks at %j", (template, place) => {
  expect(templatePlace(manifestWith(`refresh_token: "{{ ${template} }}"`), AT)).toEqual(place);
});

test("new tokens go where the first comes from, and unticking takes the added inputs back", () => {
  const before = manifestWith(`refresh_token: "{{ config['token'] }}"`);
  const after = saving(before);

  expect(after.value([...AT, UPDATER])).toEqual({
    refresh_token_config_path: ["token"],
    access_token_config_path: ["access_token"],
    token_expiry_date_config_path: ["token_expiry_date"],
  });
  expect(after.value([...INPUTS, "access_token", "airbyte_secret"])).toBe(true);
  expect(requiredInputs(after)).toEqual([]);
  expect(applyAll(after, [remove([...AT, UPDATER]), ...dropAbandonedInputs(after)]).text).toBe(before.text);
});

test("an input that is there for another purpose is left alone", () => {
  const after = saving(manifestWith("refresh_token_name: renewal", "access_token: {type: string}"));

  expect(after.value([...AT, UPDATER])).toMatchObject({
    refresh_token_config_path: ["refresh_token"],
    access_token_config_path: ["access_token_2"],
    refresh_token_name: "renewal",
  });
  expect(requiredInputs(after)).toEqual(["refresh_token"]);
});

test.each([
  ["grant_type: client_credentials", "none"],
  ["refresh_token: x", "some"],
  ["refresh_token_updater: {}", "single-use"],
])("a copy of a connector with %s shares %s tokens", (fields, tokens) => {
  expect(refreshTokens(manifestWith(fields))).toBe(tokens);
});
