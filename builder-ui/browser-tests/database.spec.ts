import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "./harness";
import { test } from "./postgres";

const PASSWORD = "p@ss/w0rd $1";

test("a database is checked, read from its log, and removed with its slot", async ({
  page,
  server,
  postgres,
}) => {
  test.slow();
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const field = (label: string) => page.getByLabel(label, { exact: true });
  const status = page.getByRole("status", { name: "Status" });
  const findings = page.getByRole("group", { name: "Findings" });
  const slots = () => postgres.sql("SELECT count(*) FROM pg_replication_slots");
  const file = join(server.folder, "store.connection.yaml");
  await postgres.sql(`
    CREATE ROLE reader LOGIN PASSWORD '${PASSWORD}';
    GRANT CREATE ON DATABASE postgres TO reader;
    CREATE TABLE orders (id int PRIMARY KEY, item text, phone text);
    INSERT INTO orders VALUES (1, 'kettle', '555-0101'), (2, 'teapot', '555-0102');
    ALTER TABLE orders OWNER TO reader`);

  await page.goto(server.url);
  await page.getByRole("link", { name: "Headwater" }).click();
  await page.getByRole("link", { name: "Connections" }).click();
  await button("New connection").click();
  await field("Name").fill("store");
  await page.getByRole("tab", { name: "From a database" }).click();
  await field("Host").fill("127.0.0.1");
  await field("Port").fill(String(postgres.port));
  await field("Database").fill("postgres");
  await field("User").fill("reader");
  await field("Password").fill(PASSWORD);
  await button("Check the database").click();
  const lack = findings.getByRole("alert");
  await expect(lack).toContainText("reader may not read the log");
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await lack.getByRole("button", { name: "Copy the statement" }).click();
  await postgres.sql(await page.evaluate(() => navigator.clipboard.readText()));
  await button("Create connection").click();

  await expect(field("Address")).toHaveValue(/^postgresql:\/\/reader@/);
  await button("Check the database").click();
  await expect(findings).toContainText("The database is ready. It offers 1 table: orders.");
  await expect(findings).toContainText("max_slot_wal_keep_size");
  expect(await slots()).toBe("0");
  await page.getByRole("button", { name: "orders From the log" }).click();
  await page.getByRole("tablist", { name: "Column phone" }).getByRole("tab", { name: "Exclude" }).click();
  await field("Most log retained").fill("10GB");
  await button("Save").click();
  await expect(status).toHaveText("No sync yet");
  await expect(field("Save status")).toHaveText("Saved");
  await expect(page.getByText("only if you trust it")).toBeVisible();
  await button("Run now").click();
  await button("Run").click();
  await expect(status).toHaveText("Healthy");
  await expect(page.locator(".connection-facts")).toContainText(/Log retained[\d.]+ \w?BLag/);
  expect(await readFile(file, "utf8")).not.toContain("w0rd");

  // A slot that has gone stops the sync, and the page has the cure.
  await postgres.sql("DELETE FROM orders WHERE id = 1");
  await postgres.sql("SELECT pg_drop_replication_slot(slot_name) FROM pg_replication_slots");
  await button("Run now").click();
  await expect(page.getByRole("alert")).toContainText("has been dropped");
  await page.getByRole("alert").getByRole("button", { name: "Refresh…" }).click();
  await button("Refresh").click();
  await expect(status).toHaveText("Healthy");
  await page.getByRole("tab", { name: "Tables" }).click();
  await page.getByRole("button", { name: "orders 1", exact: true }).click();
  await expect(page.getByText("teapot")).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText(/kettle|555-/);

  const password = join(server.folder, ".secrets/store.password");
  await writeFile(password, "a wrong one");
  await button("More actions").click();
  await page.getByText("Delete…").click();
  await button("Drop the slot and delete").click();
  await expect(page.getByRole("dialog")).toContainText("The slot was not dropped");
  expect([existsSync(file), await slots()]).toEqual([true, "1"]);
  await writeFile(password, PASSWORD);
  await button("Drop the slot and delete").click();
  await expect(page.getByText("Deleted store and its slot")).toBeVisible();
  expect([existsSync(file), existsSync(password), await slots()]).toEqual([false, false, "0"]);
});
