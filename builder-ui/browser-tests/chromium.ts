import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** The browser that HEADWATER_CHROMIUM names, or else the first on PATH. */
export function findChromium(): string | undefined {
  const setting = process.env.HEADWATER_CHROMIUM;
  if (setting && !existsSync(setting))
    throw new Error(`HEADWATER_CHROMIUM is ${setting}, which does not exist.`);
  return setting || findOnPath(COMMANDS);
}

/** The file of the first of some commands that is on PATH. */
export function findOnPath(commands: readonly string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return commands.flatMap((command) => folders.map((folder) => join(folder, command))).find(existsSync);
}
