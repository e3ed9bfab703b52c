import { cp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { DEMO_MANIFEST, expect, test, type Ide } from "./harness";
import { CHECKOUT } from "./server";

const listed = (name: string) => `  - $ref: "#/definitions/streams/${name}"\n`;

async function valuesOf(ide: Ide, environment: string): Promise<unknown> {
  return JSON.parse(await ide.onDisk(`secrets/${environment}.json`));
}

/** Has the page ask for its environments and hear nothing, not even the abort that a reload brings. */
async function stallEnvironments(ide: Ide, page: Page): Promise<void> {
  await page.evaluate(() => {
    const send = fetch;
    window.fetch = (request) =>
      (request as Request).url.endsWith("/environments")
        ? new Promise(() => (document.body.dataset.stalled = "yes"))
        : send(request);
  });
  await writeFile(ide.path("secrets/sandbox.json"), '{"api_token": "sandbox-secret"}');
  await expect(page.locator("body")).toHaveAttribute("data-stalled");
}

async function removeStream(ide: Ide, name: string): Promise<void> {
  await ide.button(name).click();
  await ide.button(`Actions for the stream ${name}`).click();
  await ide.button("Remove").click();
}

test("a change from outside is announced, and undo leaves it alone", async ({ ide, page }) => {
  await ide.open();
  await ide.field("Path").fill("/mine");
  await ide.saved();
  const theirs = (text: string) => text.replace("path: /customers", "path: /theirs");
  await writeFile(ide.path(), theirs(await ide.onDisk()));
  await expect(page.getByText("The manifest was changed outside this tab.")).toBeVisible();
  await page.keyboard.press("ControlOrMeta+z");
  await expect.poll(() => ide.onDisk()).toBe(theirs(DEMO_MANIFEST));
  await expect(ide.button(/^Undo \(/)).toBeDisabled();
  await ide.button("Show").click();
  await expect(page.locator(".cm-activeLine")).toContainText("/theirs");
});

test("after taking the version on disk, undo brings back what was typed in YAML and keeps the rest", async ({
  ide,
  page,
}) => {
  await ide.open();
  await page.route("**/manifest", (route) =>
    route.request().method() === "PUT" ? route.abort() : route.continue(),
  );
  await ide.show("YAML");
  await ide.yaml.press("ControlOrMeta+Home");
  await page.keyboard.insertText("# Mine\n");
  const theirs = DEMO_MANIFEST.replace("path: /customers", "path: /theirs");
  await writeFile(ide.path(), theirs);
  await ide.button("Compare and resolve").click();
  await page.unroute("**/manifest");
  await ide.button("Use the version on disk").click();
  await expect(ide.yaml).not.toContainText("# Mine");
  await page.keyboard.press("ControlOrMeta+z");
  await expect.poll(() => ide.onDisk()).toBe("# Mine\n" + theirs);
  await page.keyboard.press("ControlOrMeta+z");
  await expect.poll(() => ide.onDisk()).toBe(theirs);
});

test("a toast undoes its own edit, and a refusal names what refers to the value", async ({ ide, page }) => {
  const manifest = DEMO_MANIFEST + 'spare: "#/definitions/streams/orders/primary_key/0"\n';
  await ide.open(manifest);
  await removeStream(ide, "customers");
  await ide.field("Path").fill("/later");
  await ide.button("Undo").dblclick();
  await expect.poll(() => ide.onDisk()).toBe(manifest.replace(/path: "\/products.*/, 'path: "/later"'));
  await ide.button("orders").click();
  await ide.section("Records");
  await ide.button("Remove id from Primary key").click();
  await expect(page.getByText(/is used by spare \(line \d+\)/)).toBeVisible();
  await removeStream(ide, "products");
  await expect(page.getByText(/Its definition stays for the stream reviews \(line \d+\)/)).toBeVisible();
});

test("a double click acts once, though another button takes the place of the first", async ({ ide }) => {
  await ide.open(DEMO_MANIFEST.replace("field_path: [data]", "field_path: [a, b, c]"));
  await ide.section("Records");
  await ide.button(/^Remove a from/).dblclick();
  await expect.poll(() => ide.onDisk()).toContain("field_path: [b, c]");
  await ide.button(/^Remove b from/).click();
  await ide.button(/^Undo \(/).dblclick();
  await expect.poll(() => ide.onDisk()).toContain("field_path: [a, b, c]");
});

test("a double click applies a quick fix once", async ({ ide }) => {
  await ide.open(DEMO_MANIFEST.replace("        lookback_window: PT1H\n", ""));
  const section = await ide.section("Incremental sync");
  await section.getByRole("button", { name: "Add lookback_window: PT1H" }).dblclick();
  await ide.saved();
  expect((await ide.onDisk()).match(/lookback_window/g)).toHaveLength(1);
});

test("a button whose request is under way takes no second click", async ({ ide, page, server }) => {
  await ide.open();
  await page.goto(`${server.url}#/`);
  let requests = 0;
  await page.route("**/api/connectors", () => void requests++);
  await ide.button("Add the demo shop").dblclick();
  await expect(ide.button("Add the demo shop")).toBeDisabled();
  await expect.poll(() => requests).toBe(1);
});

test("the selection stays with its stream when the list changes, over a rename and a reload", async ({
  ide,
  page,
}) => {
  await ide.open();
  await ide.button("customers").click();
  await ide.field("Path").press("End");
  const moved = DEMO_MANIFEST.replace(listed("customers"), "")
    .replace(listed("orders"), listed("customers") + listed("orders"))
    .replace("name: customers", "name: clients");
  await writeFile(ide.path(), moved);
  const title = ide.editor.getByRole("heading", { level: 1 });
  await expect(title).toHaveText("clients");
  await page.keyboard.type("/all");
  await expect.poll(() => ide.onDisk()).toBe(moved.replace("path: /customers", "path: /customers/all"));

  await ide.button("reviews").click();
  await page.reload();
  await expect(title).toHaveText("reviews");
  await ide.field("Path").press("End");
  await writeFile(ide.path(), moved.replace(listed("reviews"), ""));
  await expect(page.getByText("The stream reviews was removed outside this tab.")).toBeVisible();
  await expect(ide.field("Path")).not.toBeFocused();
});

test("what is typed survives a reload, even if its save does not arrive", async ({ ide, page }) => {
  await ide.open();
  page.on("dialog", (dialog) => void dialog.accept());
  await page.route("**/manifest", (route) =>
    route.request().method() === "PUT" ? route.abort() : route.continue(),
  );
  await ide.field("Path").fill("/typed");
  await ide.section("Records");
  await page.getByRole("combobox", { name: "Primary key" }).fill("shop");
  await page.reload();
  await expect(ide.field("Path")).toHaveText("/typed");
  await page.unroute("**/manifest");
  await expect
    .poll(() => ide.onDisk())
    .toBe(DEMO_MANIFEST.replace("/orders\n", "/typed\n").replace("[id]", "[id, shop]"));
});

test("a save whose answer a reload cuts off is no conflict with what was typed since", async ({
  ide,
  page,
}) => {
  await ide.open();
  page.on("dialog", (dialog) => void dialog.accept());
  await page.evaluate(() => {
    const send = fetch;
    window.fetch = (request) =>
      (request as Request).method === "PUT"
        ? send(request).then(() => new Promise(() => undefined))
        : send(request);
  });
  await ide.field("Path").fill("/first");
  await expect.poll(() => ide.onDisk()).toContain("/first");
  await ide.field("Path").fill("/second");
  await page.reload();
  await expect.poll(() => ide.onDisk()).toBe(DEMO_MANIFEST.replace("/orders\n", "/second\n"));
  await ide.saved();
});

test("a renamed input takes its secrets along in every environment, and back on undo", async ({
  ide,
  page,
  server,
}) => {
  const { url, token } = server.demo;
  await ide.open();
  await writeFile(ide.path("secrets/sandbox.json"), '{"api_token": "sandbox-secret"}');
  const answers: Promise<string>[] = [];
  page.on(
    "response",
    (response) => /values$/.test(response.url()) && answers.push(response.text().catch(() => "")),
  );
  await ide.button("Inputs").click();
  await ide.section("API token");
  await ide.field("Key").fill("key");
  await ide.read();
  expect(await valuesOf(ide, "config")).toEqual({ base_url: url, key: token });
  expect(await valuesOf(ide, "sandbox")).toEqual({ key: "sandbox-secret" });

  await page.keyboard.press("ControlOrMeta+z");
  await expect.poll(() => valuesOf(ide, "sandbox")).toEqual({ api_token: "sandbox-secret" });
  await ide.read();
  expect((await Promise.all(answers)).join()).not.toContain(token);

  page.on("dialog", (dialog) => void dialog.accept());
  await ide.field("Key").fill("typed");
  await page.reload();
  await ide.saved();
  expect(await ide.onDisk()).toContain("config['typed']");
  await expect.poll(() => valuesOf(ide, "sandbox")).toEqual({ typed: "sandbox-secret" });
});

test("a rename moves its values though the page closes before the move's turn", async ({ ide, page }) => {
  await ide.open();
  page.on("dialog", (dialog) => void dialog.accept());
  await ide.button("Inputs").click();
  await ide.section("API token");
  await stallEnvironments(ide, page);
  await ide.field("Key").fill("typed");
  await page.reload();
  await expect.poll(() => valuesOf(ide, "sandbox")).toEqual({ typed: "sandbox-secret" });
});

test("a test value is stored though the page closes before its turn", async ({ ide, page }) => {
  await ide.open();
  await ide.button("Test values").click();
  await expect(ide.field("Shop URL required")).not.toHaveValue("");
  await stallEnvironments(ide, page);
  await ide.field("Shop URL required").fill("http://127.0.0.1/typed");
  await page.reload();
  await expect.poll(() => valuesOf(ide, "config")).toMatchObject({ base_url: "http://127.0.0.1/typed" });
});

for (const [route, message] of [
  ["move-values", "The test values of api_token may not have followed it"],
  ["environments", "The Headwater server does not answer"],
] as const) {
  test(`a rename stands when the answer from ${route} is lost`, async ({ ide, page, server }) => {
    await ide.open();
    await ide.button("Inputs").click();
    await ide.section("API token");
    await page.route(`**/${route}`, (lost) => lost.fetch().then(() => lost.abort()));
    await ide.field("Key").fill("typed");
    await page.keyboard.press("Enter");
    await expect(page.getByText(message)).toBeVisible();
    await ide.saved();
    expect(await ide.onDisk()).toContain("config['typed']");
    expect(await valuesOf(ide, "config")).toEqual({ base_url: server.demo.url, typed: server.demo.token });
    await page.unrouteAll({ behavior: "wait" });
  });
}

test("a recorded test passes after an input is renamed, and is as it was after undo", async ({
  ide,
  page,
}) => {
  await ide.open();
  await cp(join(CHECKOUT, "manifests/demo-shop/tests"), ide.path("tests"), { recursive: true });
  const recording = () => ide.onDisk("tests/orders/recording.json");
  const recorded = await recording();
  await ide.button("Inputs").click();
  await ide.section("Shop URL");
  await ide.field("Key").fill("shop");
  await page.keyboard.press("Enter");
  await expect.poll(recording).toBe(recorded.replace('"base_url"', '"shop"'));
  await ide.button("Tests").click();
  await expect(page.getByRole("list", { name: "Tests" })).toContainText("Passed");
  await ide.button("Done").click();
  await ide.button(/^Undo \(/).click();
  await expect.poll(recording).toBe(recorded);
});

test("Secret moves a default to the test values, and is not ticked for the next input", async ({
  ide,
  page,
}) => {
  await ide.open();
  await ide.button("Inputs").click();
  for (const name of ["pin", "region"]) {
    await ide.button("Add an input").click();
    await expect(page.getByLabel("It is a secret")).not.toBeChecked();
    await page.getByLabel("It is a secret").setChecked(name === "pin");
    await ide.field("Name").fill(name);
    await ide.button("Add").click();
  }
  const region = await ide.section("Region");
  await ide.field("Default").fill("north-7");
  await region.getByLabel("Secret").check();
  await expect(page.getByText("Moved the default of region out of the manifest")).toBeVisible();
  expect(await valuesOf(ide, "config")).toMatchObject({ region: "north-7" });
  await ide.saved();
  expect(await ide.onDisk()).not.toContain("north-7");
});

test("Secret asks before it drops a default that no environment takes", async ({ ide, page }) => {
  await ide.open();
  await ide.button("Inputs").click();
  const input = await ide.section("Shop URL");
  await ide.field("Default").fill("http://localhost/only-here");
  await input.getByLabel("Secret").click();
  await expect(page.getByRole("dialog")).toContainText("only-here");
  await ide.button("Cancel").click();
  await expect(ide.field("Default")).toContainText("only-here");
  await input.getByLabel("Secret").click();
  await ide.button("Drop it").click();
  await expect(input.getByLabel("Secret")).toBeChecked();
  await ide.saved();
  expect(await ide.onDisk()).not.toContain("only-here");
});

test("an undo says when it changes another stream, and Escape adds no name", async ({ ide, page }) => {
  await ide.open();
  const notice = page.getByText(/an edit that this page does not show/);
  await ide.button("Add to Headers").click();
  await page.keyboard.type("X-Half");
  await page.keyboard.press("Escape");
  await expect(ide.button(/^Undo \(/)).toBeDisabled();
  await ide.field("Path").fill("/mine");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(ide.field("Path")).toHaveText("/orders");
  await expect(notice).toBeHidden();
  await ide.button("customers").click();
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await expect(notice).toContainText("Redid");
  await ide.button("Show").click();
  await expect(page.locator(".cm-activeLine")).toContainText("/mine");
});

test("an input's default follows its type", async ({ ide }) => {
  await ide.open();
  await ide.button("Inputs").click();
  await ide.section("Shop URL");
  await ide.field("Default").fill("4711");
  await ide.choose("Type", "integer");
  await expect.poll(() => ide.onDisk()).toContain("default: 4711\n");
});
