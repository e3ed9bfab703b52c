import { execFile } from "node:child_process";
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { chmod, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { findOnPath } from "./chromium";
import { freePort } from "./gitea";
import { test as base } from "./harness";

const DEBIAN = "/usr/lib/postgresql";

interface Postgres {
  port: number;
  /** Runs statements as the administrator, and returns what they print. */
  sql: (statements: string) => Promise<string>;
}

function findPrograms(): string | undefined {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN) : [];
  const initdb =
    findOnPath(["initdb"]) ?? versions.map((version) => join(DEBIAN, version, "bin/initdb")).find(existsSync);
  return initdb && dirname(realpathSync(initdb));
}

/** Gives a test a real PostgreSQL on loopback, whose log can be read. */
export const test = base.extend<{ postgres: Postgres }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern to find dependencies.
  postgres: async ({}, provide, info) => {
    const programs = findPrograms() ?? "";
    const missing = programs === "";
    if (missing && process.env.CI) throw new Error("CI must run the test against PostgreSQL: install it.");
    if (missing) console.warn("The test against PostgreSQL is skipped. To run it, put initdb on PATH.");
    info.skip(missing, "initdb was not found");

    const [folder, port] = await Promise.all([mkdtemp(join(tmpdir(), "postgres-")), freePort()]);
    // PostgreSQL refuses to run as root.
    const user = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};
    const options = { ...user, cwd: folder, env: { ...process.env, PGPASSWORD: "admin" } };
    const run = async (program: string, ...flags: string[]) =>
      (await promisify(execFile)(join(programs, program), flags, options)).stdout.trim();
    const url = `postgresql://admin@127.0.0.1:${port}/postgres`;
    await chmod(folder, 0o777);
    await writeFile(join(folder, "password"), "admin");
    await run("initdb", ..."-D data -U admin --pwfile=password -A md5 -E UTF8 --no-locale -N".split(" "));
    const settings = `-h 127.0.0.1 -k '' -F -p ${port} -c wal_level=logical`;
    await run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", settings);
    try {
      await provide({ port, sql: (statements) => run("psql", "-XAtc", statements, url) });
    } finally {
      await run("pg_ctl", "stop", "-D", "data", "-m", "immediate");
      await rm(folder, { recursive: true, force: true });
    }
  },
});
