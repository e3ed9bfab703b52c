import { expect, test } from "./harness";

const TOKEN = "s3cret-t0ken-of-pets";

function describeLists(paths: string[]) {
  const schema = { type: "array", items: { type: "object", properties: { id: { type: "integer" } } } };
  const get = {
    parameters: [
      { name: "page", in: "query", type: "integer" },
      { name: "state", in: "query", type: "string", enum: ["open", "all"], default: "open" },
    ],
    responses: { 200: { description: "", schema } },
  };
  return {
    swagger: "2.0",
    info: { title: "Pets" },
    basePath: "/v1",
    securityDefinitions: { key: { type: "apiKey", in: "header", name: "X-Key" } },
    paths: Object.fromEntries(paths.map((path) => [path, { get }])),
  };
}

test("a large description is filtered, and neither Enter nor Back loses anything", async ({ ide, page }) => {
  const text = JSON.stringify(describeLists(Array.from({ length: 1000 }, (_, index) => `/list${index}`)));
  await ide.startFrom("OpenAPI");
  await page
    .getByLabel("Choose or drop a Swagger 2")
    .setInputFiles({ name: "api.json", mimeType: "application/json", buffer: Buffer.from(text) });
  await expect(ide.button("Create with 0 streams")).toBeDisabled();
  expect(await page.getByRole("checkbox").count()).toBeLessThan(60);

  const filter = page.getByRole("searchbox", { name: "Filter endpoints" });
  await filter.fill("list987");
  await page.getByRole("checkbox", { name: "GET /list987" }).check();
  await ide.field("Connector name").fill(ide.name);
  await filter.press("Enter");
  await ide.button("Review and probe").click();
  await ide.field("api_key").fill(TOKEN);
  await page.goBack();
  await expect(filter).toHaveValue("list987");
  await ide.button("Back").click();
  await ide.button("Go on with Pets").click();
  await ide.button("Review and probe").click();
  await expect(ide.field("api_key")).toHaveValue(TOKEN);

  // The name is still free, so Enter has created nothing.
  await ide.button("Create").click();
  await expect(ide.field("Path")).toHaveText("/list987");
});

test("a description at a URL is probed with test values", async ({ ide, page, serve }) => {
  const url = await serve((request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? "", "http://api");
    const first = Number(searchParams.get("page") ?? 0) * 10;
    const pets = Array.from({ length: 25 }, (_, index) => ({ id: index + 1 })).slice(first, first + 10);
    const isDescription = pathname === "/swagger.json";
    response.statusCode = isDescription || request.headers["x-key"] === TOKEN ? 200 : 401;
    response.end(JSON.stringify(isDescription ? describeLists(["/pets"]) : pets));
  });
  await ide.startFrom("OpenAPI");
  await ide.field("Or give its URL").fill(`${url}/swagger.json`);
  await ide.button("List the endpoints").click();
  await expect(ide.field("Base URL")).toHaveValue(`${url}/v1`);
  await ide.button("Review and probe").click();
  const pets = page.getByRole("region", { name: "pets" });
  await expect(pets).toContainText("The default state=open hides rows");

  await ide.field("api_key").fill("wrong-token");
  await ide.button("Probe").click();
  await expect(pets).toContainText("refused the credentials");
  await ide.field("api_key").fill(TOKEN);
  await ide.field("api_key").press("Enter");
  await expect(pets).toContainText("Count pages in page, from 0Proven");
  await page.getByRole("button", { name: "pets: The first page" }).click();
  await expect(page.getByRole("region", { name: "Preview" })).not.toContainText(TOKEN);

  await ide.field("Connector name").fill(ide.name);
  await ide.button("Create and test").click();
  await expect(ide.results).toContainText("25 records");
  expect(await ide.onDisk()).not.toContain(TOKEN);
});
