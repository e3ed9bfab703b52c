import { DEMO_MANIFEST, expect, test } from "./harness";

const TITLE = "Corner <b>Shop</b>";
const SOURCES = [
  { dockerRepository: "airbyte/source-corner-shop", name: TITLE, language: "manifest-only" },
  { dockerRepository: "airbyte/source-shop-till", name: "Till", language: "java" },
  { dockerRepository: "airbyte/source-mill", name: "Mill", language: "manifest-only" },
].map((source) => ({ ...source, dockerImageTag: "1.2.0", license: "ELv2" }));

test("the gallery says that it is offline, then adds a connector after its licence", async ({
  ide,
  page,
  server: { registry, demo },
}) => {
  await ide.startFrom("Blank");
  expect(registry.requests).toEqual([]);
  await page.getByRole("radio", { name: /^Gallery/ }).check();
  await expect(page.getByRole("heading", { name: "The gallery is offline" })).toBeVisible();

  registry.files.set("registries/v0/oss_registry.json", JSON.stringify({ sources: SOURCES }));
  registry.files.set("metadata/airbyte/source-corner-shop/1.2.0/manifest.yaml", DEMO_MANIFEST);
  await ide.button("Try again").click();
  const tiles = page.getByRole("list", { name: "Published connectors" }).getByRole("button");
  await expect(tiles).toHaveCount(2);
  const search = page.getByRole("searchbox", { name: "Search the gallery" });
  await search.fill("shop");
  await expect(tiles).toContainText([TITLE, "Not a manifest"]);
  await expect(tiles.last()).toBeDisabled();

  await search.press("Enter");
  const dialog = page.getByRole("dialog", { name: `Add ${TITLE}` });
  await expect(dialog.getByRole("link", { name: "Elastic License 2.0" })).toBeVisible();
  await ide.field("Connector name").fill("demo-shop");
  await ide.button("Add connector").click();
  await expect(dialog.getByRole("alert")).toContainText('already has a "demo-shop"');
  await ide.field("Connector name").fill(ide.name);
  await ide.button("Add connector").click();
  await expect(ide.editor).toBeVisible();
  expect(await ide.onDisk()).toBe(DEMO_MANIFEST);
  expect(JSON.parse(await ide.onDisk("origin.json"))).toMatchObject({ connector_version: "1.2.0" });

  await ide.button(/^Test values/).click();
  await ide.editor.getByLabel("Shop URL").fill(demo.url);
  await ide.editor.getByLabel("API token").fill(demo.token);
  await page.keyboard.press("Tab");
  await expect.poll(() => ide.onDisk("secrets/config.json")).toContain(demo.token);
  await ide.read();
});
