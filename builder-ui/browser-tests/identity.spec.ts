import { readFile, rename, rm, writeFile, mkdir } from "node:fs/promises";
import { DEMO_MANIFEST, expect, test, type Ide } from "./harness";

async function act(ide: Ide, name: string, action: string): Promise<void> {
  await ide.button(`Actions for ${name}`).click();
  await ide.button(action).click();
}

test("a tab follows its connector through renames, and never writes to a new one of the old name", async ({
  ide,
  page,
}) => {
  const [second, third] = [`${ide.name}-2`, `${ide.name}-3`];
  await ide.open();
  const other = await ide.secondTab();
  await act(other, ide.name, "Rename…");
  await other.field("Name").fill(second);
  await other.button("Rename").click();
  await expect(page).toHaveURL(new RegExp(`${second}$`));
  await expect(page.getByText(`${ide.name} is now named ${second}.`)).toBeVisible();

  // From here on, this tab hears of no change.
  let deaf = true;
  await page.route("**/api/workspace", (route) => (deaf ? route.abort() : route.continue()));
  await rename(ide.path(`../${second}`), ide.path(`../${third}`));
  await mkdir(ide.path(`../${second}`));
  await writeFile(ide.path(`../${second}/manifest.yaml`), DEMO_MANIFEST);
  await ide.field("Path").fill("/sales");
  await expect.poll(() => ide.onDisk(`../${third}/manifest.yaml`)).toContain("path: /sales");
  expect(await ide.onDisk(`../${second}/manifest.yaml`)).toBe(DEMO_MANIFEST);

  deaf = false;
  await page.reload();
  await expect(ide.button(`Actions for ${third}`)).toBeVisible();
});

test("a tab keeps its edits when its connector is trashed or replaced elsewhere", async ({ ide, page }) => {
  await ide.open();
  const other = await ide.secondTab();
  await act(other, ide.name, "Move to the trash");
  await expect(page.getByText("This connector was moved to the trash.")).toBeVisible();
  await ide.field("Path").fill("/sales");
  await expect(page.getByLabel("Save status")).toHaveText("Not saved");
  await expect(ide.editor).toContainText("could not be checked");
  await ide.button("Restore it").click();
  await expect(ide.editor).toContainText("No problems");
  await expect.poll(() => ide.onDisk().catch(() => "")).toContain("path: /sales");

  await rename(ide.path(""), ide.path("../.replaced-" + ide.name));
  await mkdir(ide.path(""));
  await writeFile(ide.path(), DEMO_MANIFEST);
  await expect(page.getByText("Another one has its name now.")).toBeVisible();
  const download = page.waitForEvent("download");
  await ide.button("Download this manifest").click();
  expect(await readFile(await (await download).path(), "utf8")).toContain("path: /sales");
  await ide.button("Open the new one").click();
  await expect(ide.field("Path")).toHaveText("/orders");
});

test("a mistyped address names no connector, and breaks nothing else", async ({ ide, page }) => {
  await ide.open();
  await page.goto(`${page.url()}%`);
  await expect(page.getByText(`There is no connector "${ide.name}%".`)).toBeVisible();
});

test("the chosen environment outlasts a reload, and nothing runs once it is gone", async ({ ide, page }) => {
  const staging = ide.path("secrets/staging.json");
  await ide.open();
  const values = await ide.onDisk("secrets/config.json");
  await writeFile(staging, JSON.stringify({ ...(JSON.parse(values) as object), api_token: "wrong" }));
  await ide.button("Environment: default").click();
  await ide.button("staging").click();
  await page.reload();
  await ide.read("Failed");
  await expect(ide.results.getByRole("alert")).toContainText("401");
  await expect((await ide.secondTab()).button("Environment: staging")).toBeVisible();

  await rm(staging);
  await expect(page.getByText("The environment staging was deleted.")).toBeVisible();
  await writeFile(staging, values);
  await page.reload();
  await ide.read("Failed");
  await expect(ide.results.getByRole("alert")).toContainText("environment has been deleted");
  await ide.button("Use the new staging").click();
  await ide.read();
});

test("a secret in the manifest stops both exports, and only the manifest's can go on", async ({
  ide,
  page,
}) => {
  const manifest = `# Try it with sk-4f9a1c7e2b6d.\n${DEMO_MANIFEST}`;
  const refusal = "line 1 of manifest.yaml holds a secret: api_token in secrets/config.json";
  await ide.open(manifest, { api_token: "sk-4f9a1c7e2b6d" });
  await act(ide, ide.name, "Export the folder, without secrets");
  await expect(page.getByText(refusal)).toBeVisible();

  await act(ide, ide.name, "Export the manifest");
  await expect(page.getByRole("dialog")).toContainText(refusal);
  const download = page.waitForEvent("download");
  await ide.button("Export anyway").click();
  expect(await readFile(await (await download).path(), "utf8")).toBe(manifest);
});

test("an image that was remembered by name stays with its connector", async ({ ide, page }) => {
  await ide.open();
  await page.evaluate((name) => {
    localStorage.clear();
    localStorage.setItem(`headwater.publish.v1.${name}`, '{"repository": "localhost/shop"}');
  }, ide.name);
  await page.reload();
  await ide.button("Publish").click();
  await expect(ide.field("Image")).toHaveValue("localhost/shop");
  await ide.button("Cancel").click();

  await act(ide, ide.name, "Move to the trash");
  await expect(ide.button(`Restore ${ide.name}`)).toBeVisible();
  await ide.open();
  await page.reload();
  await ide.button("Publish").click();
  await expect(ide.field("Image")).toHaveValue("");
});

test("an archive in capitals is imported, and a filter stays while it hides connectors", async ({
  ide,
  page,
}) => {
  await ide.open();
  const download = page.waitForEvent("download");
  await act(ide, ide.name, "Export the folder, without secrets");
  const buffer = await readFile(await (await download).path());
  await ide.startFrom("Import");
  await page.locator("input[type=file]").setInputFiles({ name: "UP.ZIP", mimeType: "", buffer });
  await ide.button("Import").click();
  await expect(ide.button("Actions for UP")).toBeVisible();

  const listed = (await (
    await page.request.get(new URL("/api/workspace", page.url()).href)
  ).json()) as object;
  let count = 9;
  await page.route("**/api/workspace", (route) => {
    const connectors = Array.from({ length: count }, (_, n) => ({
      id: `${n}`,
      name: `c${n}`,
      modifiedAt: 0,
    }));
    return route.fulfill({ json: { ...listed, connectors } });
  });
  await act(ide, "UP", "All connectors");
  await page.reload();
  await page.getByRole("searchbox").fill("c8");
  count = 8;
  await rm(ide.path());
  await expect(page.getByText("No connector matches")).toBeVisible();
  await expect(page.getByRole("searchbox")).toHaveValue("c8");
  await ide.button("Clear the filter").click();
  await expect(page.getByRole("list", { name: "Connectors" }).getByRole("link")).toHaveCount(8);
});
