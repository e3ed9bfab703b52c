import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test as base, DEMO_MANIFEST, expect } from "./harness";

/** `registry` is the address of a real one, on loopback. */
const test = base.extend<{ registry: string }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern to find dependencies.
  registry: async ({}, provide) => {
    if (spawnSync("docker-registry", ["--version"]).error && !process.env.CI) {
      console.warn("SKIPPED: publishing is not being tested, because it needs docker-registry.");
      base.skip();
    }
    const folder = await mkdtemp(join(tmpdir(), "headwater-registry-"));
    const storage = { filesystem: { rootdirectory: folder } };
    const config = join(folder, "config.yml");
    await writeFile(config, JSON.stringify({ version: "0.1", storage, http: { addr: "127.0.0.1:0" } }));
    const child = spawn("docker-registry", ["serve", config], { stdio: ["ignore", "ignore", "pipe"] });
    const ended = once(child, "exit");
    await provide(
      await new Promise<string>((found, fail) => {
        createInterface(child.stderr).on("line", (line) => {
          const address = /listening on ([\d.:]+)/.exec(line)?.[1];
          if (address) found(address);
        });
        ended.then(() => fail(new Error("The registry ended before it listened.")), fail);
      }),
    );
    child.kill();
    await ended;
    await rm(folder, { recursive: true, force: true });
  },
});

test("a connector is published, and a breaking edit then needs a major step", async ({
  ide,
  page,
  registry,
}) => {
  test.slow();
  const dialog = page.getByRole("dialog");
  await ide.open();
  await ide.button("Publish").click();
  await ide.field("Image").fill(`${registry}/team/source-shop`);
  await ide.choose("Base", "This machine's Java, which starts fastest");
  await ide.button("Review changes").click();
  await expect(dialog.getByRole("alert")).toContainText(/does not speak HTTPS.*tick “Allow plain HTTP”/);
  await dialog.getByLabel("Allow plain HTTP").check();
  await ide.field("Image").press("Enter");
  await expect(dialog).toContainText("There is no earlier version");
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/publish", (route) => held.then(() => route.continue()), { times: 1 });
  await ide.button("Publish 0.1.0").click();
  await page.keyboard.press("Escape");
  await expect(dialog).toContainText("Stop publishing 0.1.0?");
  await page.keyboard.press("Escape");
  release();
  await expect(dialog.getByRole("status", { name: "Progress" })).toContainText("Copying this machine's Java");
  await expect(dialog).toContainText("Published 0.1.0 for linux/", { timeout: 400_000 });

  const pushed = await fetch(`http://${registry}/v2/team/source-shop/manifests/0.1.0`, {
    headers: { Accept: "application/vnd.oci.image.manifest.v1+json" },
  });
  await expect(dialog).toContainText(pushed.headers.get("Docker-Content-Digest") ?? "no digest");
  await expect(dialog).toContainText("Add a new Docker connector");
  await ide.button("Done").click();

  await writeFile(ide.path(), DEMO_MANIFEST.replace("total: {type: number}", "amount: {type: number}"));
  await ide.button("Publish").click();
  await expect(ide.field("Image")).toHaveValue(`${registry}/team/source-shop`);
  await ide.field("Version").fill("0.1.1");
  await ide.button("Review changes").click();
  await expect(dialog.getByRole("region", { name: "Changes" }).getByRole("listitem")).toHaveText([
    "Breakingstream orders: the field total was removed",
    "Minorstream orders: the field amount was added",
  ]);
  await expect(dialog.getByRole("region", { name: "Published versions" })).toContainText("0.1.0");
  await expect(ide.button("Publish 0.1.1")).toBeDisabled();
  await dialog.getByLabel("Publish it anyway").check();

  // Consent to one breaking change does not cover another.
  await writeFile(ide.path(), (await ide.onDisk()).replace("id: {type: integer}", "id: {type: string}"));
  await ide.button("Publish 0.1.1").click();
  await expect(dialog).toContainText("Nothing was published.");
  await expect(dialog.getByRole("region", { name: "Changes" })).toContainText("the field id");
  await expect(ide.button("Publish 0.1.1")).toBeDisabled();
  await ide.field("Version").fill("0.2");
  await ide.button("Review changes").click();
  await expect(ide.button("Publish 0.2")).toBeDisabled();
  await ide.button("Use 1.0.0").click();
  await expect(ide.button("Publish 1.0.0")).toBeEnabled();

  await ide.field("Version").fill("dev");
  await ide.button("Review changes").click();
  await ide.button("Publish dev").click();
  await expect(dialog).toContainText(/Published dev.*dev is no version/, { timeout: 400_000 });
});
