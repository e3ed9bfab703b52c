import { itemsManifest, reply } from "./apis";
import { expect, test } from "./harness";

test("a sync shows its tables with exact ids, and a second one fetches only what is new", async ({
  ide,
  page,
}) => {
  await ide.open();
  await ide.button("Sync").click();
  const dialog = page.getByRole("dialog", { name: "Sync" });
  await expect(dialog).toContainText("Nothing is synced yet");
  await ide.button("Sync now").click();
  await expect(ide.button(/^Run 1 succeeded/)).toBeVisible();

  await ide.button("products 24").click();
  const products = dialog.getByRole("table", { name: "products" });
  await expect(products.getByRole("columnheader", { name: "price DECIMAL(38,9)" })).toBeVisible();
  await expect(products.getByRole("cell", { name: /^731000000000000\d{4}$/ })).toHaveCount(24);

  await ide.button("Sync now").click();
  await expect(ide.button(/^Run 2 succeeded/)).toBeVisible();
  const records = async (run: number) =>
    Number(
      /(\d+) records/.exec(
        (await ide.button(new RegExp(`^Run ${run} `)).getAttribute("aria-label")) ?? "",
      )?.[1],
    );
  expect(await records(2)).toBeLessThan((await records(1)) - 100);
  expect(await ide.onDisk(".sync/.gitignore")).toContain("*");
});

test("a removed field stops its stream until the change is accepted", async ({ ide, page, serve }) => {
  const url = await serve((_, response) => reply(response, [{ id: 1, note: "<b>text</b>" }]));
  const manifest = (fields: string) => `streams:
  - name: items
    retriever:
      requester: {url: "${url}/items"}
      record_selector: {extractor: {field_path: []}}
    schema_loader: {type: InlineSchemaLoader, schema: {properties: {${fields}}}}
`;
  await ide.open(manifest("id: {type: integer}, note: {type: string}"));
  await ide.button("Sync").click();
  await ide.button("Sync now").click();
  await expect(page.getByRole("cell", { name: "<b>text</b>", exact: true })).toBeVisible();

  await page.goto("about:blank");
  await ide.open(manifest("id: {type: integer}"));
  await ide.button("Sync").click();
  await ide.button("Sync now").click();
  const dialog = page.getByRole("dialog", { name: "Sync" });
  await expect(dialog.getByRole("alert")).toContainText('the field "note" was removed');
  await ide.button("Accept and sync").click();
  await expect(ide.button(/^Run 3 succeeded/)).toBeVisible();
});

test("a read in doubt removes no row until that is accepted", async ({ ide, page, serve }) => {
  let answer: object = { items: [{ id: 1 }, { id: 2 }] };
  const url = await serve((_, response) => reply(response, answer));
  await ide.open(itemsManifest(url));
  await ide.button("Sync").click();
  await ide.button("Sync now").click();
  await expect(ide.button("items 2")).toBeVisible();

  answer = { items: [{ id: 1 }], has_more: true };
  await ide.button("Sync now").click();
  await expect(ide.button(/^Run 2 failed/)).toBeVisible();
  await expect(page.getByRole("dialog", { name: "Sync" })).toContainText("more-pages");
  await expect(ide.button("items 2")).toBeVisible();
  await ide.button("Accept and sync").click();
  await expect(ide.button("items 1")).toBeVisible();
});
