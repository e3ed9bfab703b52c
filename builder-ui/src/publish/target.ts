import type { Api } from "../api/client";

/** Where a connector is published to. The browser remembers it; logins stay with the server. */
export interface Target {
  repository: string;
  base: "default" | "local" | "other";
  otherBase: string;
  insecure: boolean;
}

const BLANK: Target = { repository: "", base: "default", otherBase: "", insecure: false };
const keyOf = (connectorId: string) => `headwater.publish.v2.${connectorId}`;

/**
 * Hands what version 1 stored by name to the connectors that have those names. It happens once for a
 * workspace, so that a later connector of the same name starts blank.
 */
export function migrateTargets({ folder, connectors }: Api["WorkspaceView"]): void {
  const done = `headwater.publish.migrated.${folder}`;
  if (localStorage.getItem(done) !== null) return;
  for (const { id, name } of connectors) {
    const stored = localStorage.getItem(`headwater.publish.v1.${name}`);
    if (stored !== null && localStorage.getItem(keyOf(id)) === null) localStorage.setItem(keyOf(id), stored);
  }
  localStorage.setItem(done, "true");
}

export function recallTarget(connectorId: string): Target {
  return { ...BLANK, ...(JSON.parse(localStorage.getItem(keyOf(connectorId)) ?? "{}") as object) };
}

export function rememberTarget(connectorId: string, target: Target): void {
  localStorage.setItem(keyOf(connectorId), JSON.stringify(target));
}

/** Parts a pasted name from its tag. A registry's port is no tag. */
export function splitTag(image: string): [repository: string, tag: string | undefined] {
  const [, repository = image, tag] = /^(.*\/[^/:]*):([^/:]+)$/.exec(image) ?? [];
  return [repository, tag];
}
