import { objectOr, type JsonObject } from "../values/json";
import { INPUTS } from "./inputs";
import { inputsUsed } from "./inputUses";
import type { Manifest, Path } from "./manifest";
import { asWritten } from "./operations";

const ABSOLUTE = /^(https?:\/\/|\{[{%])/i;
/** A step of a URL, in which a template may hold any character. */
const STEP = /(?:\{\{.*?\}\}|\{%.*?%\}|:\/\/|[^/?])+|\?.*/gs;
/** A step that belongs to the API rather than to one endpoint. */
const PREFIX = /^(api|rest|v?\d[\w.-]*|\{\{\s*config\b.*)$/i;
/** A template's variable that has another value, or none, in another stream. */
const OWN_VALUE = /\b(stream_partition|stream_slice|stream_interval|parameters|next_page_token)\b/;

/** A requester for a path or URL, with the base URL, the authentication and the headers of the first of the given ones. */
export function requesterLike(manifest: Manifest, requesters: readonly Path[], address: string): JsonObject {
  const [model] = requesters;
  if (!model) return { type: "HttpRequester", url: address };
  const field = (requester: Path, key: string) => manifest.effective([...requester, key]);
  const written = (path: Path) => {
    const place = manifest.placeAt(path);
    return place && asWritten(manifest, place.slot.value);
  };
  const own = written(model);
  const { $ref, ...fields } = typeof own === "string" ? { $ref: own } : objectOr(own);
  /** A field of the model that the `$ref` does not bring along. */
  const taken = (key: string): JsonObject => {
    const value = key in fields || !manifest.has([...model, key]) ? written(field(model, key)) : undefined;
    return value === undefined ? {} : { [key]: value };
  };
  /** The wanted entries of such a field, but none that only the model's own stream can fill in. */
  const takenEntries = (key: string, isWanted: (path: Path) => boolean): JsonObject => {
    const map = field(model, key);
    const names = key in taken(key) ? manifest.keys(map) : [];
    const kept = names.filter(
      (name) => isWanted([...map, name]) && !OWN_VALUE.test(manifest.textAt([...map, name])),
    );
    if (kept.length === 0) return {};
    if (kept.length === names.length) return taken(key);
    return { [key]: Object.fromEntries(kept.map((name) => [name, written([...map, name]) ?? null])) };
  };
  const requester = (place: JsonObject) => ({
    type: "HttpRequester",
    ...($ref !== undefined && { $ref }),
    ...place,
    ...taken("authenticator"),
    ...taken("client_certificate"),
    ...takenEntries("request_headers", () => true),
    ...takenEntries("request_parameters", (path) => readsSecret(manifest, path)),
  });
  if (manifest.has(field(model, "url_base"))) return { ...requester(taken("url_base")), path: address };
  if (manifest.has(field(model, "path"))) return { ...requester(taken("url")), path: address };
  const urls = requesters.map((path) => manifest.textAt(field(path, "url")));
  return requester({ url: ABSOLUTE.test(address) ? address : join(baseOf(urls), address) });
}

function readsSecret(manifest: Manifest, path: Path): boolean {
  return [...inputsUsed(manifest, path)].some(
    (key) => manifest.value([...INPUTS, key, "airbyte_secret"]) === true,
  );
}

/** The steps of the first URL that other endpoints of its API share. */
function baseOf(urls: readonly string[]): string[] {
  const [[host = "", ...steps] = [], ...others] = urls.map(stepsOf);
  const partition = steps.findIndex((step) => OWN_VALUE.test(step));
  const fixed = partition < 0 ? steps : steps.slice(0, partition);
  // The last step names the endpoint, and so does any that another endpoint lacks.
  const base = PREFIX.test(fixed.at(-1) ?? "") ? fixed : fixed.slice(0, -1);
  const neighbours = others.filter(([other]) => other === host);
  const parting = base.findIndex((step, index) => neighbours.some((other) => other[index + 1] !== step));
  return [host, ...(parting < 0 ? base : base.slice(0, parting))];
}

function stepsOf(url: string): string[] {
  return (url.match(STEP) ?? []).filter((step) => !step.startsWith("?"));
}

/** A path may repeat the end of the base, as `/v1/orders` does for `https://host/v1`. */
function join(base: readonly string[], path: string): string {
  const rest = path.replace(/^\/+/, "");
  const repeated = base.findIndex(
    (_, index) => index > 0 && rest.startsWith(base.slice(index).join("/") + "/"),
  );
  return [...(repeated < 0 ? base : base.slice(0, repeated)), rest].join("/");
}
