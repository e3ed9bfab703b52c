import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer, type AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findOnPath } from "./chromium";
import { expect, test as base } from "./harness";
import { CHECKOUT } from "./server";

export const LOGIN = { username: "tester", password: "tester-password" };

interface Gitea {
  url: string;
  /** Posts to its API as the administrator. */
  post: <Answer>(path: string, body: object) => Promise<Answer>;
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** Gives a test a real Gitea on loopback, whose refresh tokens work only once. */
export const test = base.extend<{ gitea: Gitea }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern to find dependencies.
  gitea: async ({}, provide, info) => {
    const missing = findOnPath(["gitea"]) === undefined;
    if (missing && process.env.CI) throw new Error("CI must run the tests against Gitea: put gitea on PATH.");
    if (missing) console.warn("The test against Gitea is skipped. To run it, put gitea on PATH.");
    info.skip(missing, "gitea is not on PATH");

    const [folder, port] = await Promise.all([mkdtemp(join(tmpdir(), "gitea-")), freePort()]);
    const child = spawn(join(CHECKOUT, "test-kit/servers/gitea"), [folder, String(port)], {
      stdio: ["ignore", "ignore", "inherit"],
    });
    const ended = once(child, "exit");
    const url = `http://127.0.0.1:${port}`;
    const post = async <Answer>(path: string, body: object) => {
      const response = await fetch(`${url}/api/v1${path}`, {
        method: "POST",
        headers: {
          Authorization: `Basic ${btoa(`${LOGIN.username}:${LOGIN.password}`)}`,
          "Content-Type": "application/json",
        },
        body: JSON.stringify(body),
      });
      expect(response.ok, `POST ${path} answered ${response.status}`).toBe(true);
      return (await response.json()) as Answer;
    };
    try {
      await expect(() => fetch(`${url}/api/healthz`)).toPass({ timeout: 120_000 });
      await provide({ url, post });
    } finally {
      child.kill();
      await ended;
      await rm(folder, { recursive: true, force: true });
    }
  },
});
