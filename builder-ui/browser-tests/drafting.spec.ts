import type { RequestListener } from "node:http";
import { reply, urlOf } from "./apis";
import { expect, test, type Ide } from "./harness";

const ITEMS = Array.from({ length: 25 }, (_, index) => ({ id: index + 1 }));

const byPage: RequestListener = (request, response) => {
  const page = Number(urlOf(request).searchParams.get("page") ?? 1);
  reply(response, { items: ITEMS.slice(page * 10 - 10, page * 10), page, total_pages: 3 });
};

async function send(ide: Ide, command: string): Promise<void> {
  await ide.field("URL or cURL command").fill(command);
  await ide.button("Send the request").click();
}

test("probes are shown, paging is chosen by hand, and either Back keeps the command", async ({
  ide,
  page,
  serve,
}) => {
  let requests = 0;
  const url = await serve((request, response) => {
    requests++;
    byPage(request, response);
  });
  const command = `curl ${url}/items -H 'Club: 7f3a9c41e0b85d26' | jq .`;
  const paging = page.getByRole("radiogroup", { name: "Pagination" });
  const preview = page.getByRole("region", { name: "Preview" });
  await ide.startFrom("URL");
  await send(ide, command);
  await expect(paging).toContainText("Proven");
  await ide.show("Probes");
  await expect(preview.getByRole("listitem")).toHaveCount(requests - 1);
  await preview
    .getByRole("button", { name: /page=2/ })
    .first()
    .click();
  await ide.show("Request");
  await expect(preview).toContainText("Club");
  expect(await page.content()).not.toContain("7f3a9c41e0b85d26");

  await ide.button("Other choices for Pagination").click();
  await paging
    .getByRole("radio", { name: /^Offset:/ })
    .last()
    .check();
  await paging.getByRole("textbox").fill("skip_rows");
  await ide.show("Manifest");
  await expect(preview).toContainText("field_name: skip_rows");

  await ide.button("Back").click();
  await expect(ide.field("URL or cURL command")).toHaveValue(command);
  await page.getByRole("checkbox", { name: /^Prove paging/ }).uncheck();
  requests = 0;
  await ide.button("Send the request").click();
  await expect(paging).toContainText("Not proven");
  expect(requests).toBe(1);
  await page.goBack();
  await expect(ide.field("URL or cURL command")).toHaveValue(command);
  const stored = await page.evaluate(() =>
    JSON.stringify([localStorage, sessionStorage, history.state, location.href]),
  );
  expect(stored).not.toContain("7f3a9c41e0b85d26");

  await page.goForward();
  await ide.button("Probe now").click();
  await expect(paging).toContainText("Proven");
  await ide.field("Connector name").fill(ide.name);
  await ide.button("Create and test").click();
  await expect(ide.results.getByText("25 records")).toBeVisible();
  await page.goBack();
  await expect(ide.field("URL or cURL command")).toHaveValue(command);
});

test("stopping the probes leaves a draft of what is known", async ({ ide, page, serve }) => {
  let requests = 0;
  const url = await serve((request, response) => requests++ === 0 && byPage(request, response));
  await ide.startFrom("URL");
  await send(ide, `${url}/items`);
  await expect(page.getByRole("region", { name: "Requests so far" })).toContainText("GET /items");
  await ide.button("Stop probing").click();
  await expect(page.getByRole("radiogroup", { name: "Pagination" })).toContainText("Not proven");
});

test("a POST that may write is repeated only on consent", async ({ ide, page, serve }) => {
  let requests = 0;
  const url = await serve((request, response) => {
    requests++;
    byPage(request, response);
  });
  await ide.startFrom("URL");
  await send(ide, `curl ${url}/orders --json '{"customer": "Ada"}'`);
  await expect(ide.button("Create")).toBeVisible();
  expect(requests).toBe(1);
  await ide.button("It only reads: repeat it").click();
  await expect(ide.button("Create and test")).toBeVisible();
  await expect(page.getByRole("radiogroup", { name: "Where the records are" })).toContainText("items");
  expect(requests).toBeGreaterThan(2);
});

test("a variable is asked for, and a refused credential says so and keeps its form", async ({
  ide,
  page,
  serve,
}) => {
  const url = await serve((request, response) =>
    request.headers["x-club-key"] === "right"
      ? byPage(request, response)
      : reply(response, { error: "no" }, 401),
  );
  await ide.startFrom("URL");
  await send(ide, `curl ${url}/items -H "X-Club-Key: $CLUB" | jq .`);
  await page.getByLabel("Value of $CLUB").fill("stale");
  await ide.button("Send the request").click();
  await expect(page.getByRole("alert")).toContainText("The credential was refused");
  await expect(ide.field("Header")).toHaveValue("X-Club-Key");

  const key = page.getByLabel("Key", { exact: true });
  await key.fill("wrong");
  const refusal = page.waitForResponse("**/drafts/stream");
  await ide.button("Send it again").click();
  await refusal;
  await expect(ide.button("Send it again")).toBeEnabled();
  await expect(key).toHaveValue("wrong");
  await key.fill("right");
  await ide.button("Send it again").click();
  await expect(page.getByRole("radiogroup", { name: "Authentication" })).toContainText("Proven");
});

test("a failed request is blamed on neither a missing consent nor a credential that was taken", async ({
  ide,
  page,
  serve,
}) => {
  const url = await serve((request, response) =>
    reply(response, { error: "no" }, request.method === "POST" || request.headers.authorization ? 404 : 401),
  );
  await ide.startFrom("URL");
  await send(ide, `curl ${url}/search --json '{"query": "tea"}'`);
  await expect(page.getByRole("heading", { name: "The request failed" })).toBeVisible();
  await expect(ide.button("It only reads: repeat it")).toHaveCount(0);

  await ide.button("Back").click();
  await send(ide, `${url}/itmes`);
  await page.getByLabel("Token", { exact: true }).fill("right");
  await ide.button("Send it again").click();
  await expect(page.getByRole("heading", { name: "The request failed" })).toBeVisible();
  await expect(ide.button("Send it again")).toBeVisible();
});
