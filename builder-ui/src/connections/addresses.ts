export const CONNECTIONS = "#/connections";

export function addressOfConnection(name: string): string {
  return `${CONNECTIONS}/${encodeURIComponent(name)}`;
}

/** The connection that an address names, if any. */
export function connectionAt(hash: string): string | undefined {
  const name = hash.slice(CONNECTIONS.length + 1);
  try {
    return decodeURIComponent(name) || undefined;
  } catch {
    return name;
  }
}
