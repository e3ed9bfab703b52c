import { addInput, INPUTS as DECLARED, removeInput } from "../manifest/inputs";
import { inputsUsed } from "../manifest/inputUses";
import type { Manifest, Path } from "../manifest/manifest";
import { asWritten, replace, type Operation } from "../manifest/operations";
import { objectOr, sameJson, type Json, type JsonObject } from "../values/json";
import { allows, fieldsOf, typeName, type Catalog, type Shape } from "./catalog";

const ISO = "%Y-%m-%dT%H:%M:%SZ";
const secret = (title: string): JsonObject => ({ type: "string", title, airbyte_secret: true });
const config = (key: string) => `{{ config['${key}'] }}`;
const optional = (key: string) => `{{ config.get('${key}', '') }}`;

export function requestOption(field_name: string, inject_into = "request_parameter"): JsonObject {
  return { type: "RequestOption", inject_into, field_name };
}

const INPUTS: Record<string, JsonObject> = {
  api_key: secret("API key"),
  api_token: secret("API token"),
  username: { type: "string", title: "User name" },
  password: secret("Password"),
  client_id: secret("Client ID"),
  client_secret: secret("Client secret"),
  refresh_token: secret("Refresh token"),
  access_token: {
    ...secret("Access token"),
    description: "The connector fills this in. Remove it to make the next read get a new one.",
  },
  token_expiry_date: {
    type: "string",
    title: "Token expiry",
    description: "The connector fills this in.",
  },
  access_key_id: secret("Access key ID"),
  secret_access_key: secret("Secret access key"),
  consumer_key: secret("Consumer key"),
  consumer_secret: secret("Consumer secret"),
  oauth_token: secret("Token"),
  oauth_token_secret: secret("Token secret"),
  client_certificate: { ...secret("Client certificate"), multiline: true },
  client_key: { ...secret("Client certificate's private key"), multiline: true },
  start_date: {
    type: "string",
    title: "Start date",
    format: "date-time",
    examples: ["2024-01-01T00:00:00Z"],
  },
};

const STARTERS: Record<string, JsonObject> = {
  ApiKeyAuthenticator: { api_token: config("api_key"), inject_into: requestOption("X-API-Key", "header") },
  BearerAuthenticator: { api_token: config("api_token") },
  BasicHttpAuthenticator: { username: config("username"), password: config("password") },
  OAuthAuthenticator: {
    token_refresh_endpoint: "",
    client_id: config("client_id"),
    client_secret: config("client_secret"),
    refresh_token: config("refresh_token"),
  },
  AwsSigV4Authenticator: {
    access_key_id: config("access_key_id"),
    secret_access_key: config("secret_access_key"),
    region: "us-east-1",
    service: "s3",
  },
  OAuth1Authenticator: {
    consumer_key: config("consumer_key"),
    consumer_secret: config("consumer_secret"),
    token: optional("oauth_token"),
    token_secret: optional("oauth_token_secret"),
  },
  ClientCertificate: { certificate: config("client_certificate"), private_key: config("client_key") },
  ScalarExtractor: { value_field: "id" },
  MapExtractor: { key_field: "id" },
  TokenCursor: { token: "{{ response.get('sync_token') }}", token_option: requestOption("sync_token") },
  MarkDeleted: { condition: "{{ record.get('deleted') == true }}" },
  DatetimeBasedCursor: {
    cursor_field: "updated_at",
    datetime_format: ISO,
    start_datetime: { type: "MinMaxDatetime", datetime: config("start_date"), datetime_format: ISO },
  },
  SubstreamPartitionRouter: { parent_stream_configs: [] },
  AddFields: { fields: [{ type: "AddedFieldDefinition", path: ["new_field"], value: "" }] },
};

/** Declares one of the usual inputs under a key. */
export function declareInput(manifest: Manifest, kind: string, key: string, required: boolean): Operation[] {
  return addInput(manifest, key, INPUTS[kind] ?? {}, required);
}

/** A first value for a component, and the operations that declare the inputs which it uses. */
export function starter(
  catalog: Catalog,
  manifest: Manifest,
  shape: Shape,
  kept: JsonObject = {},
  fromParameters: readonly string[] = [],
): { value: Json; inputs: Operation[] } {
  const skeleton = catalog.skeleton(shape);
  const type = typeName(shape);
  if (!type) return { value: skeleton, inputs: [] };
  const first = Object.entries({ ...objectOr(skeleton), ...STARTERS[type] });
  const value = { ...Object.fromEntries(first.filter(([key]) => !fromParameters.includes(key))), ...kept };
  const written = JSON.stringify(value);
  const used = Object.entries(INPUTS).filter(
    ([key]) => written.includes(config(key)) || written.includes(optional(key)),
  );
  return {
    value,
    inputs: used.flatMap(([key, input]) => addInput(manifest, key, input, written.includes(config(key)))),
  };
}

/** Those of a component's fields that are set, as they are written. */
export function writtenFields(manifest: Manifest, path: Path, keys: readonly string[]): JsonObject {
  return Object.fromEntries(
    keys.flatMap((key) => {
      const place = manifest.placeAt([...path, key]);
      return place ? [[key, asWritten(manifest, place.slot.value)] as const] : [];
    }),
  );
}

/** Whether a value is worth keeping in a field of this shape. Two components may mean different things by one name. */
function fits(catalog: Catalog, manifest: Manifest, path: Path, shape: Shape | undefined): boolean {
  const node = manifest.nodeAt(path);
  const alternatives = catalog.alternatives(shape);
  const takes = (type: string) =>
    alternatives.some((inner) => inner.type === undefined || allows(inner, type));
  if (node?.kind === "map") return takes("object");
  if (node?.kind === "list") return takes("array");
  return manifest.textAt(path) !== "" && ["string", "number", "integer", "boolean"].some(takes);
}

/** Makes a field another component, which keeps its parameters and the fields that suit both. */
export function switchTo(catalog: Catalog, manifest: Manifest, path: Path, shape: Shape): Operation[] {
  const fields = fieldsOf(shape).map(([key]) => key);
  const fitting = fields.filter((key) => fits(catalog, manifest, [...path, key], shape.properties?.[key]));
  const kept = writtenFields(manifest, path, [...fitting, "$parameters"]);
  const fromParameters = fields.filter((key) => manifest.parameterFor([...path, key]));
  const { value, inputs } = starter(catalog, manifest, shape, kept, fromParameters);
  return [replace(path, value), ...inputs, ...dropAbandonedInputs(manifest)];
}

/** Removes the inputs that a starter declared, unchanged since, whose last use the operations before these removed. */
export function dropAbandonedInputs(before: Manifest): Operation[] {
  const isUsed = (manifest: Manifest, key: string) => inputsUsed(manifest).has(key);
  return Object.entries(INPUTS)
    .filter(([key, input]) => sameJson(before.value([...DECLARED, key]), input) && isUsed(before, key))
    .flatMap(([key]) =>
      removeInput(key).map(
        (step): Operation =>
          (after) =>
            isUsed(after, key) ? [] : step(after),
      ),
    );
}
