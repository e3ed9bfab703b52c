import { expect, test } from "vitest";
import { connectorNameOf, isZip } from "./files";

test("an archive is known by its content", async () => {
  expect(await isZip(new File(["PK\x03\x04rest"], "UP.ZIP"))).toBe(true);
  expect(await isZip(new File(["PK: a key"], "manifest.zip"))).toBe(false);
});

test.each([
  ["UP.ZIP", "UP"],
  ["shop (1).zip", "shop-1"],
  ["_Übersicht café.yaml", "Ubersicht-cafe"],
  ["店.zip", "imported"],
  ["x".repeat(80) + ".zip", "x".repeat(60)],
])("%s becomes the connector %s", (file, name) => {
  expect(connectorNameOf(file)).toBe(name);
});
