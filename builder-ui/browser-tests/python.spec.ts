import { spawnSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { expect, test } from "./harness";

const COMPONENTS = `from dataclasses import dataclass

from airbyte_cdk.sources.declarative.transformations import RecordTransformation


@dataclass
class Greet(RecordTransformation):
    def transform(self, record, config=None, stream_state=None, stream_slice=None):
        print("greeting", record["id"])
        record["greeting"] = "Hello, " + record["name"]
`;

function manifestFor(url: string): string {
  return `streams:
  - name: people
    primary_key: id
    retriever:
      requester: {url: "${url}/people"}
      record_selector: {extractor: {field_path: []}}
    transformations:
      - type: CustomTransformation
        class_name: source_declarative_manifest.components.Greet
`;
}

test("imported Python runs once it is trusted, and is asked about again after a change from outside", async ({
  ide,
  serve,
}) => {
  const { CI, HEADWATER_PYTHON = "python3" } = process.env;
  test.skip(!CI && spawnSync(HEADWATER_PYTHON, ["--version"]).status !== 0, "python3 is not on PATH");
  const { page } = ide;
  const url = await serve((_, response) => response.end('[{"id": 1, "name": "Ada"}]'));
  await ide.open(manifestFor(url));
  await expect(page.getByRole("tab", { name: "Python" })).toBeHidden();
  await writeFile(ide.path("components.py"), COMPONENTS);
  const archive = await (
    await page.request.get(new URL(`/api/connectors/${ide.name}/export`, page.url()).href)
  ).body();

  await ide.startFrom("Import");
  const name = `${ide.name}-copy`;
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: `${name}.zip`, mimeType: "application/zip", buffer: archive });
  await expect(ide.field("Connector name")).toHaveValue(name);
  await ide.button("Import").click();
  const banner = page.getByText("This connector has Python that you have not trusted.");
  await expect(banner).toBeVisible();

  const question = page.getByRole("dialog", { name: `Trust the Python of ${name}?` });
  await ide.button("Test people").click();
  await expect(question).toContainText("The manifest names Greet.");
  await expect(question.getByLabel("The code that will run")).toContainText("class Greet");
  await ide.button("Not now").click();
  await expect(ide.results.getByRole("alert")).toContainText("trust it to let it run");

  await ide.button("Review the Python").click();
  await ide.button("Trust it").click();
  await expect(question).toBeHidden();
  await ide.button("Test people").click();
  // The first read may have to make the environment.
  await expect(ide.outcome).toContainText("Complete", { timeout: 150_000 });
  await expect(ide.results).toContainText("Hello, Ada");
  await ide.show("Logs");
  await expect(ide.results).toContainText("greeting 1");

  await ide.show("Python");
  const editor = ide.field("Python components");
  await editor.click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText('        record["age"] += 1\n');
  await expect(ide.outcome).toContainText("before your edits");
  await ide.show("Form");
  await ide.read("Failed");
  await expect(ide.results.getByRole("alert")).toContainText("KeyError");
  await ide.button("Show line 11 of components.py").click();
  await expect(editor.locator(".cm-activeLine .cm-lintRange-error").first()).toBeVisible();
  await expect(editor.locator(".cm-activeLine")).toContainText('record["age"] += 1');
  await ide.saved();
  await expect(banner).toBeHidden();

  await writeFile(ide.path(`../${name}/components.py`), COMPONENTS.replace("Hello", "Goodbye"));
  await expect(banner).toBeVisible();
  await ide.button("Test people").click();
  await expect(question.getByLabel("The code that will run")).toContainText("Goodbye");
});

test("a components.py that is added here needs no trust, and loses no edit in a conflict", async ({
  ide,
}) => {
  const { page } = ide;
  await ide.open();
  await ide.button(`Actions for ${ide.name}`).click();
  await ide.button("Add Python components").click();
  const editor = ide.field("Python components");
  await expect(editor).toContainText("class LowerCase");
  const example = await ide.onDisk("components.py");

  await page.route("**/components", (route) =>
    route.request().method() === "PUT" ? route.abort() : route.continue(),
  );
  await editor.click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText("MINE = 1\n");
  await expect(page.getByLabel("Save status")).toHaveText("Not saved");
  await writeFile(ide.path("components.py"), `THEIRS = 1\n${example}`);
  await ide.button("Compare and resolve").click();
  await page.unroute("**/components");
  await expect(ide.button("Review the Python")).toBeHidden();
  await ide.button("Keep both changes").click();
  await ide.saved();
  expect(await ide.onDisk("components.py")).toBe(`THEIRS = 1\n${example}MINE = 1\n`);
  await expect(ide.button("Review the Python")).toBeVisible();

  await ide.button("Delete components.py").click();
  await ide.button("Delete").click();
  await expect(page.getByRole("tab", { name: "Python" })).toBeHidden();
  await expect(ide.onDisk("components.py")).rejects.toThrow("ENOENT");
});
