import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

/** Stands in for the public connector registry, which no test may reach. */
export interface Registry {
  url: string;
  /** By their paths below `files/`. Without any, it hangs up on every request. */
  files: Map<string, string | Buffer>;
  requests: string[];
  stop: () => void;
}

export async function startRegistry(): Promise<Registry> {
  const files: Registry["files"] = new Map();
  const requests: string[] = [];
  const server = createServer((request, response) => {
    const path = request.url?.replace(/^.*?\/files\//, "") ?? "";
    requests.push(path);
    if (files.size === 0) request.socket.destroy();
    else response.writeHead(files.has(path) ? 200 : 404).end(files.get(path));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  // The index is cached by its URL, and an earlier run may have had this port.
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/${randomUUID()}`;
  return { url, files, requests, stop: () => server.close().closeAllConnections() };
}
