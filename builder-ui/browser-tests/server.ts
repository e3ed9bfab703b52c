import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import type { Api } from "../src/api/client";
import { startRegistry, type Registry } from "./registry";

export const CHECKOUT = resolve(import.meta.dirname, "../..");
const SCRATCH = join(CHECKOUT, "builder-ui/target/publishing");
const JAR = join(CHECKOUT, "builder-server/target/quarkus-app/quarkus-run.jar");
const SYNC_JAR = join(CHECKOUT, "sync/cli/target/sync.jar");
const CAPTURE_JAR = join(CHECKOUT, "sync/capture/target/capture.jar");

export interface Server {
  url: string;
  /** The workspace. */
  folder: string;
  demo: Api["DemoInfo"];
  registry: Registry;
  stop: () => Promise<void>;
}

/** Starts the built server on a free port, with a workspace of its own that holds the demo shop. */
export async function startServer(command: "ide" | "serve" = "ide"): Promise<Server> {
  if (!existsSync(JAR)) throw new Error("Build the server first: ./mvnw -Dquick -DskipTests package");
  const folder = await mkdtemp(join(tmpdir(), "headwater-"));
  const java = process.env.JAVA_HOME ? join(process.env.JAVA_HOME, "bin/java") : "java";
  const flags = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", `-Dheadwater.home=${CHECKOUT}`];
  // The real launcher would build the sync's jar again.
  const launcher = join(folder, ".launcher");
  const jar = `jar="${SYNC_JAR}"; [ "$1" != source-database ] || jar="${CAPTURE_JAR}"`;
  await writeFile(launcher, `#!/bin/sh\n${jar}\nexec "${java}" "${flags.join('" "')}" -jar "$jar" "$@"\n`, {
    mode: 0o700,
  });
  const registry = await startRegistry();
  const child = spawn(
    java,
    [...flags, "-jar", JAR, command, folder, "--port", "0", "--registry", registry.url],
    {
      stdio: ["ignore", "pipe", "inherit"],
      // The tests must not touch the developer's cache, registry logins or trusted Python.
      env: {
        HEADWATER_LAUNCHER: launcher,
        ...process.env,
        XDG_CACHE_HOME: SCRATCH,
        XDG_STATE_HOME: SCRATCH,
        DOCKER_CONFIG: SCRATCH,
      },
    },
  );
  const ended = once(child, "exit");
  process.once("exit", () => child.kill());
  const url = await new Promise<string>((found, fail) => {
    createInterface(child.stdout).on("line", (line) => {
      const address = /^Headwater IDE: (\S+)/.exec(line)?.[1];
      if (address) found(address);
      else if (!/^(Workspace:|Schedules are on)/.test(line)) console.log(line);
    });
    ended.then(() => fail(new Error("The server ended before it printed its address.")), fail);
  });
  const { demo } = (await (await fetch(new URL("api/workspace", url))).json()) as Api["WorkspaceView"];
  const stop = async () => {
    child.kill();
    await ended;
    registry.stop();
    await rm(folder, { recursive: true, force: true });
  };
  return { url, folder, demo, registry, stop };
}
