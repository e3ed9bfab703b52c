import { display, listOf } from "../values/json";
import type { Manifest, Path } from "./manifest";

export const UPDATER = "refresh_token_updater";

const TYPE = "OAuthAuthenticator";
const CONFIG_PATH = /\bconfig((?:\[['"][^'"]+['"]\]|\.get\(['"][^'"]+['"][^)]*\)|\.\w+)+)/;
const KEY = /['"]([^'"]+)['"][^)\]]*|\.(?!get\()(\w+)/g;

/** Whether the authenticator at a path signs in as a user, who must give consent once. */
export function usesRefreshToken(manifest: Manifest, path: Path): boolean {
  const text = (field: string) => manifest.textAt(manifest.effective([...path, field]));
  return (
    text("type") === TYPE &&
    text("grant_type") !== "client_credentials" &&
    manifest.value([...path, "use_profile_assertion"]) !== true
  );
}

/** Whether any authenticator under a path has a refresh token, and whether that is known to work only once. */
export function refreshTokens(manifest: Manifest, under: Path = []): "none" | "some" | "single-use" {
  const found = authenticatorsUnder(manifest, under);
  const refreshing = found.filter((path) => usesRefreshToken(manifest, path));
  if (refreshing.length === 0) return "none";
  return refreshing.some((path) => manifest.has([...path, UPDATER])) ? "single-use" : "some";
}

function authenticatorsUnder(manifest: Manifest, path: Path, seen = new Set<unknown>()): Path[] {
  const node = manifest.nodeAt(path);
  if (seen.has(node)) return [];
  seen.add(node);
  if (manifest.textAt([...path, "type"]) === TYPE) return [path];
  return manifest
    .keys(path)
    .filter((key) => !["spec", "schemas", "schema"].includes(key))
    .flatMap((key) => authenticatorsUnder(manifest, [...path, key], seen));
}

/** Where in the config an authenticator's refresh_token template looks. Empty if it does not. */
export function templatePlace(manifest: Manifest, authenticator: Path): string[] {
  const keys = CONFIG_PATH.exec(
    manifest.textAt(manifest.effective([...authenticator, "refresh_token"])),
  )?.[1];
  return [...(keys ?? "").matchAll(KEY)].map(([, quoted, dotted]) => quoted ?? dotted ?? "");
}

/** Where an authenticator's updater looks for the refresh token. The template then counts for nothing. */
export function updaterPlace(manifest: Manifest, authenticator: Path): string[] {
  const written = listOf(manifest.value([...authenticator, UPDATER, "refresh_token_config_path"]));
  return written.length > 0 ? written.map(display) : ["credentials", "refresh_token"];
}
