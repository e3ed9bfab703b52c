import { reply } from "./apis";
import { expect, Ide, test } from "./harness";
import { startServer } from "./server";

test("a cURL command becomes an incremental connector, which resumes from its STATE", async ({
  ide: { page },
}) => {
  // A server of its own, as orders are added to its shop.
  const server = await startServer();
  const ide = new Ide(page, server, "my-shop");
  try {
    await page.goto(server.url);
    await expect(ide.button("Actions for demo-shop")).toBeVisible();
    await page.getByRole("link", { name: "New connector" }).click();
    await ide.field("URL or cURL command").fill(server.demo.curl);
    await ide.button("Send the request").click();
    const proposed = (topic: string) => page.getByRole("radiogroup", { name: topic });
    await expect(proposed("Where the records are")).toContainText("Proven: the response has 50 records");
    await expect(proposed("Pagination")).toContainText("next_cursor");
    await expect(proposed("Incremental sync")).toContainText("updated_since");
    await ide.field("Connector name").fill(ide.name);
    await ide.button("Create and test").click();
    await expect(ide.outcome).toContainText("Complete");
    await expect(ide.results.getByText("120 records")).toBeVisible();
    expect(await ide.onDisk()).not.toContain(server.demo.token);
    expect(await ide.onDisk("secrets/config.json")).toContain(server.demo.token);

    const headers = { Authorization: `Bearer ${server.demo.token}` };
    await fetch(`${server.demo.url}/demo/let-time-pass`, { method: "POST", headers });
    await ide.show("State");
    const final = page.getByRole("group", { name: "Final state" });
    const { updated_at } = JSON.parse(await final.locator("pre").innerText()) as { updated_at: string };
    await final.getByRole("button", { name: "Read again from this state" }).click();
    await expect(page.getByRole("group", { name: "Starting state" })).toContainText(updated_at);
    await expect(ide.outcome).toContainText("Complete");
    await expect(final).not.toContainText(updated_at);
    await ide.show("Requests");
    await expect(ide.results).toContainText("updated_since=");
    await ide.show("Records");
    await expect(ide.results.getByText("6 records")).toBeVisible();

    await ide.section("Incremental sync");
    await ide.field("Lookback window").fill("PT0S");
    await ide.read();
    await expect(ide.results.getByText("4 records")).toBeVisible();
  } finally {
    await page.goto("about:blank");
    await server.stop();
  }
});

test("a bare URL that is refused is sent again with a token", async ({ ide, page, serve }) => {
  const url = await serve((request, response) => {
    if (request.headers.authorization === "Bearer the-token") reply(response, { products: [{ id: 1 }] });
    else reply(response, {}, 401);
  });
  await ide.startFrom("URL");
  await ide.field("URL or cURL command").fill(`${url}/products`);
  await ide.button("Send the request").click();
  await page.getByLabel("Token", { exact: true }).fill("the-token");
  await ide.button("Send it again").click();
  await expect(page.getByRole("radiogroup", { name: "Where the records are" })).toContainText("products");
  await ide.show("Manifest");
  await expect(page.getByRole("region", { name: "Preview" })).toContainText("config['api_token']");
  expect(await page.content()).not.toContain("the-token");
});

test("a blank connector is filled in through the forms alone", async ({ ide, page, server }) => {
  await ide.startFrom("Blank");
  await ide.field("Connector name").fill(ide.name);
  await ide.button("Create").click();
  await ide.field("Base URL").fill(server.demo.url);
  await ide.field("Path").fill("/v1/customers");
  await ide.section("Authentication");
  // The inputs of a first choice go when it does, or they would be required for nothing.
  await ide.choose("Sign in with", "OAuth 2.0");
  await ide.choose("Sign in with", "Bearer token");
  await page.getByRole("group", { name: "Your test values" }).getByLabel("API token").fill(server.demo.token);
  await ide.read("In doubt");
  await ide.button("Set the path to results").click();
  await expect(ide.results.getByText("20 records")).toBeVisible();

  await ide.section("Pagination");
  await ide.choose("Find the next page by", "Offset");
  await ide.read();
  await expect(ide.results.getByText("35 records")).toBeVisible();
  await ide.section("Incremental sync");
  await ide.choose("Read only what is new", "By date and time");
  await ide.field("Datetime format").fill("%s");
  await ide.button("Use this format").click();
  await expect(ide.field("Datetime format")).toHaveText("%Y-%m-%dT%H:%M:%SZ");

  await ide.show("Schema");
  await expect(ide.results).toContainText("primary key");
  await ide.button("Apply to the manifest").click();
  await expect(ide.results).toContainText("The declared schema fits all 35 records");
  await ide.saved();
  expect(await ide.onDisk()).toContain("airbyte_type: big_integer");
  expect(await ide.onDisk()).not.toContain("client_id");
});

test("the picked endpoints of an OpenAPI file become streams", async ({ ide, page, server }) => {
  const list = { type: "array", items: { type: "object", properties: { id: { type: "integer" } } } };
  const get = { responses: { 200: { description: "", content: { "application/json": { schema: list } } } } };
  const paths = { "/pets": { get }, "/owners": { get } };
  const document = { openapi: "3.0.0", info: { title: "Pets" }, servers: [{ url: server.demo.url }], paths };
  await ide.startFrom("OpenAPI");
  await ide.field("Or paste it").fill(JSON.stringify(document));
  await ide.button("List the endpoints").click();
  await page.getByRole("checkbox", { name: "GET /pets" }).uncheck();
  await ide.field("Connector name").fill(ide.name);
  await ide.button("Create with 1 stream").click();
  await expect(ide.field("Path")).toHaveText("/owners");
  await expect(ide.button("pets")).toHaveCount(0);
});

test("a manifest saved as UTF-16 is imported", async ({ ide, page }) => {
  const text = "description: Café\r\nstreams: []\r\n";
  await ide.startFrom("Import");
  const buffer = Buffer.from("\ufeff" + text, "utf16le");
  await page
    .getByLabel("Choose or drop a manifest")
    .setInputFiles({ name: `${ide.name}.yaml`, mimeType: "text/yaml", buffer });
  await expect(ide.field("Connector name")).toHaveValue(ide.name);
  await ide.button("Import").click();
  await expect(ide.editor).toContainText("No streams yet");
  expect(await ide.onDisk()).toBe(text);
});
