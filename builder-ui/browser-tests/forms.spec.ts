import { text } from "node:stream/consumers";
import { itemsManifest, reply, urlOf } from "./apis";
import { expect, test } from "./harness";

test("every kind of paging that the form offers reads all pages", async ({ ide, serve }) => {
  test.slow();
  let kind = "";
  const url = await serve((request, response) => {
    void text(request).then((body) => {
      const sent = JSON.parse(body || "{}") as { bookmark?: number; variables?: { after?: number } };
      const query = Object.fromEntries(urlOf(request).searchParams);
      if (Object.keys({ ...query, ...sent }).length > 1 || urlOf(request).pathname !== "/items")
        return reply(response, {}, 400);
      const page = query.page && Number(query.page) - (kind === "Page number" ? 1 : 0);
      const start = Number(page ?? Object.values(query)[0] ?? sent.bookmark ?? sent.variables?.after ?? 0);
      const [items, end] = start < 3 ? [[{ id: start + 1 }], start + 1] : [[], start];
      const link = `${url}/items?from=${end}`;
      const more = end < 3;
      if (more) response.setHeader("Link", `<${link}>; rel="next"`).setHeader("X-Next-Token", end);
      reply(response, {
        items,
        ...(more && { next: kind.includes("URL") ? link : end }),
        last_seq: end,
        bookmark: end,
        data: { items: { pageInfo: { hasNextPage: more, endCursor: end } } },
      });
    });
  });
  await ide.open(itemsManifest(url));
  const section = await ide.section("Pagination");
  const kinds = await section.getByRole("combobox").first().getByRole("option").allTextContents();
  expect(kinds).toHaveLength(13);
  for (kind of kinds.slice(1, -1)) {
    await ide.choose("Find the next page by", kind);
    await expect(section.getByRole("heading")).toContainText(kind);
    await ide.read();
    await expect(ide.results.getByRole("table").getByRole("row"), kind).toHaveText(["#id", "11", "22", "33"]);
  }

  await ide.choose("Find the next page by", "A token in the body");
  await ide.button("Remove next from Path of the token").click();
  await section.getByLabel("Path of the token", { exact: true }).fill("last_seq");
  await ide.page.keyboard.press("Enter");
  await expect(ide.field("Stop when")).toHaveText("{{ not response.get('last_seq') }}");
  await ide.field("Page size").fill("-5");
  await expect(section).toContainText('"page_size" must be a whole number, 1 or more, not "-5"');
});

const POSTING = `, http_method: POST, request_body_json: {open: true, filter: {tags: [a]}, size: "{{ config.size }}"}}`;
const INPUTS = `spec:
  connection_specification:
    required: [size]
    properties:
      size: {type: integer, default: 50}
      key: {type: string, airbyte_secret: true}
`;

test("a body keeps its types, a default is sent, and a typed value outlives a reload", async ({
  ide,
  serve,
  page,
}) => {
  const bodies: unknown[] = [];
  const url = await serve((request, response) => {
    void text(request).then((body) => {
      bodies.push(JSON.parse(body));
      reply(response, { items: [{ id: 1 }] });
    });
  });
  await ide.open(itemsManifest(url).replace("path: /items}", "path: /items" + POSTING) + INPUTS);
  await ide.field("Value of open").fill("");
  await page.keyboard.type("false");
  await ide.field("Value of filter").fill('{"tags": ');
  await expect(ide.editor).toContainText("the last valid value stays");
  await ide.field("Value of filter").fill('{"tags": [], "paid": true, "zip": "12"}');
  await ide.read();
  expect(bodies).toEqual([{ open: false, filter: { tags: [], paid: true, zip: "12" }, size: 50 }]);

  await ide.saved();
  await ide.button(/^Test values/).click();
  await expect(page.getByLabel("Size")).toHaveAttribute("placeholder", "50 (the default)");
  await page.getByLabel("Size").pressSequentially("7");
  await page.reload();
  await expect(page.getByLabel("Size")).toHaveValue("7");
  await page.getByLabel("Key").pressSequentially("typed-secret");
  await page.addInitScript(() => (window.name = JSON.stringify([sessionStorage, localStorage])));
  await page.reload();
  expect(await page.evaluate(() => window.name)).toMatch(/^(?!.*typed-secret).*headwater\.view/);
  await expect(page.getByPlaceholder("Stored. Type to replace it.")).toBeVisible();
  expect(JSON.parse(await ide.onDisk("secrets/config.json"))).toEqual({ size: 7, key: "typed-secret" });
});

const SCHEMA = `    schema_loader:
      type: InlineSchemaLoader
      schema:
        type: object
        properties:
          id: {type: integer}
          day: {type: string} # Not always a date
          at: {type: string, format: date-time}
          owner: {$ref: "#/definitions/owner"}
definitions:
  owner:
    type: object
    properties:
      name: {type: string}
`;

test("the Schema tab says what does not fit, and Apply only widens", async ({ ide, serve }) => {
  const item = '{"id":1,"day":"2024-01-01","at":"yesterday","owner":{"name":"Ada","age":36},"price":100.00}';
  const url = await serve((_, response) => response.end(`{"items":[${item}]}`));
  await ide.open(itemsManifest(url, SCHEMA));
  await ide.read();
  const price = ide.results.getByRole("cell", { name: "100.00", exact: true });
  expect(await price.evaluate((cell) => cell.scrollWidth - cell.clientWidth)).toBe(0);
  await ide.show("Schema");
  await expect(ide.results).toContainText('"yesterday" is not a date-time');
  await ide.button("Apply to the manifest").click();
  await expect(ide.results).toContainText("The declared schema fits all 1 record");
  await ide.saved();
  const widened = SCHEMA.replace(", format: date-time", "").replace(
    "definitions:",
    '          price: {type: [number, "null"], airbyte_type: big_number}\ndefinitions:',
  );
  expect(await ide.onDisk()).toBe(itemsManifest(url, widened + '      age: {type: [integer, "null"]}\n'));
  await ide.button("Undo").last().click();
  await expect(ide.results).toContainText("1 does not fit");
});

test("long names leave every action of the top bar in sight", async ({ ide, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await ide.open();
  await ide.button("Environment: default").click();
  await ide.button("New environment…").click();
  await page
    .getByRole("dialog")
    .getByRole("textbox")
    .fill("the-sandbox-of-our-european-subsidiary-in-wintertime");
  await ide.button("Create").click();
  await expect(ide.button(/^Environment: the-sandbox/)).toBeVisible();
  const bar = page.getByRole("banner").first();
  expect(await bar.evaluate(({ scrollWidth }) => scrollWidth)).toBe(1280);
  await expect(bar.getByRole("button").last()).toBeInViewport({ ratio: 1 });
});

test("records of other shapes, a sync token and deletions are set up in the form", async ({
  ide,
  serve,
  page,
}) => {
  const asked: string[] = [];
  let items: unknown = [7];
  const url = await serve((request, response) => {
    asked.push(urlOf(request).search);
    reply(response, { items, sync_token: "t1" });
  });
  const rows = ide.results.getByRole("table").getByRole("row");
  await ide.open(itemsManifest(url));
  await ide.section("Records");
  await ide.choose("The records are", "A list of plain values, such as ids (Headwater only)");
  await ide.read();
  await expect(rows).toHaveText(["#id", "17"]);

  items = [
    ["id", "name"],
    [7, "Ada"],
  ];
  await ide.choose("The records are", "Rows of cells, with the columns named apart (Headwater only)");
  await ide.read();
  await expect(rows).toHaveText(["#idname", "17Ada"]);

  items = { u7: { deleted: true } };
  await ide.choose("The records are", "An object with one key for each record (Headwater only)");
  await ide.section("Incremental sync");
  await ide.choose("Read only what is new", "By date and time");
  await expect(page.getByRole("group", { name: "Test values for the cursor" })).toContainText("Start date");
  await ide.choose("Read only what is new", "By a token that the API hands out (Headwater only)");
  await ide.field("Token for the first sync").fill("start");
  await ide.section("Transformations");
  await ide.button("Add to Steps").click();
  await ide.button(/^Mark as deleted/).click();
  await ide.read();
  await expect(rows.first()).toContainText("_ab_cdc_deleted_at");
  await expect(rows.last()).toContainText("u7");
  expect(asked.at(-1)).toBe("?sync_token=start");

  await ide.section("Authentication");
  await page.getByLabel("Use client certificate").check();
  await expect(page.getByRole("group", { name: "Your certificate" })).toContainText("private key");
  await page.getByLabel("Use client certificate").uncheck();
  await ide.saved();
  expect(await ide.onDisk()).not.toContain("client_key");
});
