import { appendFile, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "./harness";
import { startServer } from "./server";

test("the demo's sync becomes a scheduled connection, which fails and recovers", async ({ page }) => {
  const server = await startServer("serve");
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const status = page.getByRole("status", { name: "Status" });
  const values = join(server.folder, "demo-shop/secrets/config.json");
  try {
    await page.goto(server.url);
    await button("Sync").click();
    await button("Sync now").click();
    await expect(page.getByRole("button", { name: /^Run 1 succeeded/ })).toBeVisible();
    const good = await readFile(values, "utf8");
    await writeFile(values, good.replace(server.demo.token, "a-wrong-token"));
    await button("Schedule this").click();
    await page.getByRole("textbox", { name: "Schedule" }).fill("every 2s");
    await button("Create connection").click();

    await expect(status).toHaveText(/Failed|Paused by failures/);
    await expect(page.getByRole("alert")).toContainText("401");
    await writeFile(values, good);
    await expect(status).toHaveText("Healthy");
    await button("Pause").click();
    await expect(status).toHaveText("Paused");
    expect(await readFile(join(server.folder, "demo-shop.connection.yaml"), "utf8")).not.toContain(
      server.demo.token,
    );

    // It went on from the dialog's state, so no run read all the orders that the table has.
    await expect(button("Run now")).toBeVisible();
    const runs = await page.getByRole("navigation", { name: "Runs" }).innerText();
    const most = Math.max(...Array.from(runs.matchAll(/(\d+) records/g), ([, records]) => Number(records)));
    await page.getByRole("tab", { name: "Tables" }).click();
    const orders = await page
      .getByRole("button", { name: /^orders \d+$/ })
      .locator(".count")
      .innerText();
    expect(most).toBeLessThan(Number(orders));

    // A backfill does not show that an edited file works.
    const file = join(server.folder, "demo-shop.connection.yaml");
    await writeFile(file, (await readFile(file, "utf8")).replace(/^schedule:.*\n/m, ""));
    await button("Resume").click();
    await expect(status).toHaveText("Edited");
    await button("More actions").click();
    await page.getByText("Backfill…").click();
    await page.getByLabel("From (UTC)").fill("2024-01-01T00:00");
    await button("Backfill").click();
    await expect(page.getByRole("region", { name: "Run" })).toContainText(/Backfill by hand.* records · /);
    await expect(status).toHaveText("Edited");

    await appendFile(file, "streams: {orders: {key: [id, updated_at]}}\n");
    await button("Run now").click();
    await button("Review the change…").click();
    await expect(page.getByRole("dialog")).toContainText("orders: the key changed");
    await button("Accept and run").click();
    await expect(status).toHaveText("Healthy");
  } finally {
    await server.stop();
  }
  await expect(status).toHaveText("Unknown");
});

test("the form edits the file, and loses neither side of a conflict", async ({ ide, page, server }) => {
  await ide.open();
  await page.getByRole("link", { name: "Headwater" }).click();
  await page.getByRole("link", { name: "Connections" }).click();
  await ide.button("New connection").click();
  await ide.field("Name").fill(ide.name);
  await ide.choose("Connector", ide.name);
  await ide.button("Create connection").click();
  const file = join(server.folder, `${ide.name}.connection.yaml`);

  const schedule = page.getByLabel("Interval or cron expression");
  await schedule.fill("often");
  await expect(page.getByLabel("Problems")).toContainText("Line 7");
  await schedule.fill("every 1h");
  await expect(page.getByLabel("Next times")).toBeVisible();
  await page.getByRole("button", { name: /^orders/ }).click();
  await page.getByRole("tablist", { name: "Column item.sku" }).getByRole("tab", { name: "Exclude" }).click();
  await page.getByLabel("Sync orders").uncheck();
  await page.getByLabel("Sync orders").check();
  await writeFile(file, `# From an editor.\n${await readFile(file, "utf8")}`);
  await ide.button("Compare and resolve").click();
  await ide.button("Keep both changes").click();
  await ide.button("Save").click();
  await ide.saved();
  expect(await readFile(file, "utf8")).toMatch(
    /^# From an editor.*every 1h.*orders:\s+exclude:\s+- item\.sku/s,
  );
  await expect(page.getByRole("status", { name: "Status" })).toHaveText("Not scheduled");

  await appendFile(file, "after: echo done\n");
  await expect(page.getByLabel("Command after a sync")).toHaveValue("echo done");
  await ide.button("Run now").click();
  await expect(page.getByRole("dialog")).toContainText("Runs echo done");
});
