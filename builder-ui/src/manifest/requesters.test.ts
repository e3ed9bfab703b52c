import { expect, test } from "vitest";
import { objectOr, type JsonObject } from "../values/json";
import { Manifest } from "./manifest";
import { blankStream } from "./streams";

function added(streams: readonly JsonObject[], address: string) {
  const manifest = Manifest.parse(JSON.stringify({ base: { url: "https://a.test/v1" }, streams }));
  return objectOr(blankStream(manifest, "new", address).retriever).requester;
}

const withRequester = (requester: JsonObject) => ({ retriever: { requester } });

test.each([
  [["https://a.test/v1/orders?all=1"], "/users", "https://a.test/v1/users"],
  [["https://a.test/v1/orders"], "/v1/users", "https://a.test/v1/users"],
  [["https://a.test/api/v2/"], "users", "https://a.test/api/v2/users"],
  [["https://a.test"], "/users", "https://a.test/users"],
  [
    ["{{ config.get('url', 'https://a.test/x') }}/orders"],
    "/users",
    "{{ config.get('url', 'https://a.test/x') }}/users",
  ],
  [["https://a.test/v1/orders/{{ stream_partition.id }}/lines"], "/users", "https://a.test/v1/users"],
  [
    ["https://a.test/x/orders/open", "https://a.test/x/tags", "https://b.test/y"],
    "/users",
    "https://a.test/x/users",
  ],
  [["https://a.test/v1/orders"], "https://b.test/users", "https://b.test/users"],
])("after streams at %j, a new one at %s reads %s", (urls, address, url) => {
  const streams = urls.map((url) => withRequester({ url }));
  expect(added(streams, address)).toEqual({ type: "HttpRequester", url });
});

test.each<[JsonObject, JsonObject]>([
  [
    withRequester({ url: "https://a.test", path: "/a", authenticator: "#/x" }),
    { url: "https://a.test", authenticator: "#/x" },
  ],
  [withRequester({ $ref: "#/base", path: "/a" }), { $ref: "#/base" }],
  [
    { $parameters: { url_base: "https://a.test" }, ...withRequester({ path: "/a" }) },
    { url_base: "https://a.test" },
  ],
])("a new stream takes the base of %j", (stream, base) => {
  expect(added([stream], "/users")).toEqual({ type: "HttpRequester", ...base, path: "/users" });
});

test("a first listed stream takes the base of a dynamic one", () => {
  const dynamic_streams = [{ stream_template: withRequester({ url: "https://a.test/v1/name" }) }];
  const stream = blankStream(Manifest.parse(JSON.stringify({ dynamic_streams })), "new", "/users");
  expect(stream).toMatchObject(withRequester({ url: "https://a.test/v1/users" }));
});

test("a new stream takes the headers and a key in the query, but nothing that is about one endpoint", () => {
  const spec = { connection_specification: { properties: { key: { airbyte_secret: true }, state: {} } } };
  const requester = {
    url: "https://a.test/orders",
    request_headers: { "X-Version": "3", "X-Shop": "{{ stream_partition.id }}" },
    request_parameters: { key: "{{ config.key }}", state: "{{ config.state }}", sort: "id" },
  };
  const manifest = Manifest.parse(JSON.stringify({ spec, streams: [withRequester(requester)] }));
  expect(objectOr(blankStream(manifest, "new", "/users").retriever).requester).toEqual({
    type: "HttpRequester",
    url: "https://a.test/users",
    request_headers: { "X-Version": "3" },
    request_parameters: { key: "{{ config.key }}" },
  });
});
