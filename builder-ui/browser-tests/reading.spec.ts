import { text } from "node:stream/consumers";
import { BY_OFFSET, itemsManifest, reply, urlOf } from "./apis";
import { expect, test } from "./harness";

test("a read shows exact ids, its messages, and its requests without the secret", async ({
  ide,
  page,
  server,
}) => {
  await ide.open();
  await ide.read();
  await expect(ide.results.getByRole("cell", { name: "7310000000000005409", exact: true })).toBeVisible();
  await ide.show("Messages");
  await expect(ide.results).toContainText('{"type":"RECORD","record":{"stream":"orders"');
  await ide.show("Only STATE");
  await expect(ide.results).toContainText('{"type":"STATE"');
  await ide.show("Requests");
  await expect(ide.results).toContainText("Paging stopped: stop_condition was true");
  await ide
    .button(/50 extracted · 0 filtered · 50 emitted/)
    .first()
    .click();
  await page.getByRole("tab", { name: "Request", exact: true }).click();
  await expect(ide.results).toContainText("Bearer ****");
  expect(await page.content()).not.toContain(server.demo.token);
});

test("a 401 is shown at the authentication, where the token can be mended", async ({ ide, server }) => {
  await ide.open(undefined, { api_token: "expired-token" });
  await ide.read("Failed");
  await expect(ide.results.getByRole("alert")).toContainText("401");
  const section = ide.editor.getByRole("region", { name: "Authentication" });
  await expect(section).toContainText("401");
  await section.getByLabel(/^API token/).fill(server.demo.token);
  await ide.read();
  await expect(section).not.toContainText("401");
});

test("a read shows its progress, and cancelling it keeps what has arrived", async ({ ide, page, serve }) => {
  let hungUp = false;
  const url = await serve((request, response) => {
    if (urlOf(request).searchParams.has("offset")) response.on("close", () => (hungUp = true));
    else reply(response, { total: 8, items: [{ id: 1 }, { id: 2 }] });
  });
  await ide.open(itemsManifest(url, BY_OFFSET));
  await ide.read("Running");
  await expect(ide.outcome).toContainText("2 of 8");
  await expect(page.getByRole("progressbar")).toHaveJSProperty("position", 0.25);
  await ide.button("Cancel").click();
  await expect(ide.outcome).toContainText("Cancelled");
  await expect(ide.results.getByText("2 records")).toBeVisible();
  await expect.poll(() => hungUp).toBe(true);
});

test("a reached limit is said, and gives no final state", async ({ ide, page }) => {
  await ide.open();
  await ide.button("Limits").click();
  await page.getByLabel("Pages in each slice").fill("1");
  await ide.read("Limit reached");
  await page.keyboard.press("Escape");
  await ide.show("State");
  await expect(ide.results).toContainText("This read was cut short");
  await expect(ide.button("Read again from this state")).toHaveCount(0);
  await ide.button("Read more").click();
  await expect(page.getByRole("group", { name: "Final state" })).toBeVisible();
});

test("what an API sends stays text, and a click on a list sets the record path", async ({ ide, serve }) => {
  const markup = '<img src="/none" alt="drawn">';
  const url = await serve((_, response) => reply(response, { found: { rows: [{ id: markup }] } }));
  await ide.open(itemsManifest(url));
  await ide.read("In doubt");
  await expect(ide.results).toContainText("a list of objects at [found, rows]");
  await expect(ide.results).toContainText("nothing-at-path");
  await expect(ide.button("Show line 11")).toBeVisible();
  await ide.show("Requests");
  await ide.button("Use found.rows as the record path").click();
  await expect(ide.results.getByRole("cell", { name: markup })).toHaveText(markup);
  await expect.poll(() => ide.onDisk()).toContain("field_path: [found, rows]");
});

test("check and discover run", async ({ ide }) => {
  await ide.open();
  await ide.show("Logs");
  await ide.button("Check").click();
  await expect(ide.results).toContainText("The connection works");
  await ide.button("Discover").click();
  await expect(ide.results).toContainText("Incremental by updated_at");
});

test("Authorize stores a refresh token, with which the read succeeds", async ({ ide, page, serve }) => {
  const url = await serve((request, response) => {
    const { pathname, searchParams: query } = urlOf(request);
    if (pathname === "/consent") {
      const location = `${query.get("redirect_uri")}?code=granted&state=${query.get("state")}`;
      response.writeHead(302, { location }).end();
    } else if (pathname === "/token") {
      void text(request).then((form) => {
        if (form.includes("code=granted"))
          reply(response, { access_token: "access-0", refresh_token: "refresh-1" });
        else
          reply(
            response,
            { access_token: "access-1", expires_in: 3600 },
            form.includes("refresh-1") ? 200 : 400,
          );
      });
    } else {
      reply(
        response,
        { items: [{ id: 1 }] },
        request.headers.authorization === "Bearer access-1" ? 200 : 401,
      );
    }
  });
  await ide.open(itemsManifest(url));
  await ide.section("Authentication");
  await ide.choose("Sign in with", "OAuth 2.0");
  await ide.field("Token URL").fill(`${url}/token`);
  const values = page.getByRole("group", { name: "Your test values" });
  await values.getByLabel(/^Client ID/).fill("the-client");
  await values.getByLabel(/^Client secret/).fill("the-secret");
  await ide.field("Consent page").fill(`${url}/consent`);
  await ide.button("Authorize").click();
  await expect(values.getByLabel(/^Refresh token/)).toHaveAttribute("placeholder", /Stored/);
  await ide.read();
  await ide.show("Requests");
  await expect(ide.button(/Token/).and(ide.results.getByRole("button"))).toBeVisible();
});

test("a new job stream and new dynamic streams run as they are made", async ({ ide, page, serve }) => {
  const url: string = await serve((request, response) => {
    const answers: Record<string, unknown> = {
      "/exports": { id: 7 },
      "/exports/7": { status: "completed", url: `${url}/result` },
      "/result": [{ from: "the job" }],
      "/tables": [{ name: "pets" }],
      "/tables/pets": [{ from: "the table" }],
    };
    reply(response, answers[urlOf(request).pathname] ?? {});
  });
  await ide.open(itemsManifest(url));
  await ide.button("Add a stream").click();
  await ide.field("Name").fill("exports");
  await page.getByLabel("prepares the records in a job").check();
  await ide.button("Add").click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await ide.read();
  await expect(ide.results.getByRole("cell", { name: "the job" })).toBeVisible();

  await ide.button("Dynamic streams").click();
  await ide.button("Add a group").click();
  await ide.button("List the streams").click();
  await ide.button("Test pets").click();
  await expect(ide.results.getByRole("cell", { name: "the table" })).toBeVisible();
});
