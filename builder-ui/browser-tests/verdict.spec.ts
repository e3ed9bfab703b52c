import { writeFile } from "node:fs/promises";
import { itemsManifest, reply, urlOf } from "./apis";
import { DEMO_MANIFEST, expect, test, type Ide } from "./harness";

const BY_DAY = `    incremental_sync:
      type: DatetimeBasedCursor
      cursor_field: at
      datetime_format: "%Y-%m-%d"
      start_datetime: "2020-01-01"
      start_time_option: {type: RequestOption, inject_into: request_parameter, field_name: since}
`;

/** The streams `items` and `notes`, which differ only in their names. */
function twoStreams(url: string, rest = ""): string {
  const manifest = itemsManifest(url, rest);
  const stream = manifest.slice(manifest.indexOf("  - type"));
  return manifest + stream.replace("name: items", "name: notes").replace("/items", "/notes");
}

async function testAll(ide: Ide): Promise<void> {
  await ide.button("Other reads").click();
  await ide.page.getByText("Test all streams").click();
  await expect(ide.results.getByLabel("Results of")).toHaveText("All streams");
}

async function pasteState(ide: Ide, state: string): Promise<void> {
  await ide.show("State");
  await ide.button("Paste a state").click();
  await ide.field("State").fill(state);
  await ide.button("Read from this state").click();
}

test("each doubt marks its field, and its button cures it", async ({ ide, serve }) => {
  const url = await serve((request, response) => {
    const page = Number(urlOf(request).searchParams.get("page") ?? 1);
    if (page === 1) response.setHeader("Link", '</items?page=2>; rel="next"');
    reply(response, { rows: [{ id: page, at: "2024-05-06 07:08:09" }] });
  });
  await ide.open(itemsManifest(url, BY_DAY));
  await ide.read("In doubt");
  await expect(await ide.section("Records")).toContainText("Nothing lies at [items]");
  await ide.button("Set the path to rows").click();
  await expect(await ide.section("Pagination")).toContainText("the Link header names a next page");
  await expect(await ide.section("Incremental sync")).toContainText("matches none of the formats");
  await ide.button("Add the format").click();
  await expect(ide.results).not.toContainText("cursor-unreadable");
  await ide.button("Follow the Link header").click();
  await expect(ide.outcome).toContainText("Complete");
  await expect(ide.results.getByText("2 records")).toBeVisible();
});

test("ignored errors and missing keys are doubts, and a false alarm can be dismissed", async ({
  ide,
  serve,
}) => {
  const url = await serve((request, response) =>
    reply(response, { items: [{ name: "no id" }] }, urlOf(request).pathname === "/items" ? 404 : 200),
  );
  const ignoring = "path: /items, error_handler: {response_filters: [{http_codes: [404], action: IGNORE}]}";
  await ide.open(twoStreams(url).replace("path: /items", ignoring));
  await ide.read("In doubt");
  await expect(ide.results).toContainText("returned 404, which a response filter ignores");
  await ide.button("Dismiss").click();
  await expect(ide.outcome).toContainText("Complete");
  await ide.button("notes").click();
  await ide.read("In doubt");
  await expect(await ide.section("Records")).toContainText("no value for the primary key");
  await ide.button("Dismiss").click();
  await expect(ide.outcome).toContainText("Complete");
  await expect.poll(() => ide.onDisk()).toContain("key-missing");
});

test("a warning of the engine and a repeated key are dismissed one by one", async ({ ide, serve }) => {
  const url = await serve((_, response) => reply(response, { items: [{ id: 1, A: 1, a: 2 }, { id: 1 }] }));
  await ide.open(itemsManifest(url, "    transformations: [{type: KeysToLower}]\n"));
  await ide.read("In doubt");
  await expect(ide.results).toContainText("warning-logged");
  await ide.button("Dismiss").first().click();
  await expect(ide.results).not.toContainText("warning-logged");
  await expect(ide.results).toContainText("key-repeated");
  await ide.button("Dismiss").click();
  await expect(ide.outcome).toContainText("Complete");
});

test("a wait counts down with its cause, and one that outlasts the run ends it", async ({ ide, serve }) => {
  let seconds = "60";
  const url = await serve((_, response) =>
    reply(response.setHeader("Retry-After", seconds), "slow down", 429),
  );
  await ide.open(itemsManifest(url));
  await ide.read("Waiting");
  await expect(ide.results).toContainText("returned 429");
  const timer = ide.results.getByRole("timer");
  await expect(timer).toHaveText(/^Waiting \d+ s/);
  await expect(timer).not.toHaveText(await timer.innerText());
  seconds = "900";
  await ide.read("Failed");
  await expect(ide.results.getByRole("alert")).toContainText("the wait of 15 minutes 1 second would outlast");
  await expect(ide.button("Check the test values")).toHaveCount(0);
});

test("results are named, and are those of the selected stream's latest read", async ({ ide, serve }) => {
  let version = "old";
  const url = await serve((request, response) =>
    reply(response, { items: [{ id: `${version} ${urlOf(request).pathname}` }] }),
  );
  const cell = (name: string) => ide.results.getByRole("cell", { name });
  await ide.open(twoStreams(url));
  await ide.read();
  version = "new";
  await ide.button("notes").click();
  await testAll(ide);
  await expect(cell("new /notes")).toBeVisible();
  await ide.button("items").click();
  await expect(cell("new /items")).toBeVisible();

  await ide.button("Discover").click();
  await ide.results.getByRole("tabpanel").getByRole("button", { name: "Test notes" }).click();
  await expect(cell("new /notes")).toBeVisible();
  await expect(ide.results.getByLabel("Results of")).toHaveText("notes");
  await expect(ide.button("Test notes")).toBeVisible();
});

test("a state applies to a read of all streams, and one that has no effect is a doubt", async ({
  ide,
  serve,
}) => {
  const asked: string[] = [];
  const url = await serve((request, response) => {
    asked.push(request.url ?? "");
    reply(response, { items: [] });
  });
  await ide.open(twoStreams(url, BY_DAY));
  await pasteState(ide, '{"orders": {"at": "2024-01-01"}}');
  await expect(ide.outcome).toContainText("In doubt");
  await expect(ide.results).toContainText("The state is for orders");
  await ide.show("Records");
  await expect(ide.results).not.toContainText("Nothing has changed");
  await ide.button("Clear the state").click();
  await expect(ide.outcome).toContainText("Complete");

  await pasteState(ide, '{"at": "2024-01-01"}');
  await expect(ide.outcome).toContainText("Complete");
  await testAll(ide);
  await expect(ide.outcome).toContainText("Complete");
  expect(asked.slice(-2)).toEqual(["/items?since=2024-01-01", "/notes?since=2020-01-01"]);
  await ide.show("Records");
  await expect(ide.results).toContainText("Nothing has changed");
  await ide.button("Read without the state").click();
  await expect(ide.outcome).toContainText("before your edits");
});

test("an edit outdates an audit, and offline neither it nor a check sends a request", async ({
  ide,
  page,
  serve,
}) => {
  let requests = 0;
  const url = await serve((_, response) => {
    requests++;
    reply(response, { items: [{ id: 1 }] });
  });
  await ide.open(itemsManifest(url));
  await ide.read();
  await ide.button("Audit").click();
  await ide.button("Run the audit").click();
  const dialog = page.getByRole("dialog", { name: "Audit" });
  await expect(dialog.getByText(/\d passed/)).toBeVisible();
  await writeFile(ide.path(), itemsManifest(url).replace("[id]", "[id, name]"));
  await expect(dialog).toContainText("its report is out of date");
  await expect(dialog.getByText(/\d passed/)).toBeHidden();
  await ide.button("Done").click();

  const sent = requests;
  await page.getByRole("switch", { name: "Offline" }).click();
  await ide.button("Check").click();
  await expect(ide.results).toContainText("The check passes offline");
  await ide.button("Audit").click();
  await expect(ide.button("Run the audit")).toBeDisabled();
  expect(requests).toBe(sent);
});

test("a changed test value outdates a read, and long names do not overflow its header", async ({
  ide,
  server,
}) => {
  const name = "orders_" + "with_a_very_long_name_".repeat(4);
  await ide.open(DEMO_MANIFEST.replace("name: orders", `name: ${name}`), { api_token: "wrong" });
  await pasteState(ide, '{"updated_at": "2024-01-01T00:00:00Z"}');
  await ide.button("Check the test values").click();
  await ide.editor.getByLabel(/^API token/).fill(server.demo.token);
  await ide.editor.getByLabel(/^API token/).blur();
  await expect(ide.outcome).toContainText("before your edits");
  for (const row of await ide.results.locator(".pane-head, .verdict").all())
    expect(await row.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
});
