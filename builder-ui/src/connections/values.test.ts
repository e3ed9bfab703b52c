import { expect, test } from "vitest";
import { newlyPrivate, readValues, setChoice, setSynced, setValue } from "./values";

const FILE = `# The shop.
version: 1
source: {manifest: shop/manifest.yaml}
schedule: "every 1h" # Often enough.
from_a_later_version: [1, 2]
`;
const ALL = ["orders", "customers", "products"];
const streamsOf = (text: string) => readValues(text)?.streams;

test("an edit changes only its value", () => {
  expect(setValue(FILE, ["schedule"], "*/5 * * * *")).toBe(FILE.replace("every 1h", "*/5 * * * *"));
  expect(setValue(FILE, ["source", "config", "token"], "${TOKEN}")).toBe(
    FILE.replace(".yaml}", '.yaml, config: { token: "${TOKEN}" }}'),
  );
});

test("removing a value takes its emptied parents along", () => {
  const added = setValue(FILE, ["alerts", "max_age"], "1h");
  expect(added).toBe(`${FILE}alerts:\n  max_age: 1h\n`);
  expect(setValue(added, ["alerts", "max_age"], undefined)).toBe(FILE);
  expect(setValue(FILE, ["alerts", "webhook"], undefined)).toBe(FILE);
});

test("a choice for one stream keeps the others synced", () => {
  expect(streamsOf(setChoice(FILE, "customers", "hash", ["email"]))).toEqual({
    "*": {},
    customers: { hash: ["email"] },
  });
});

test("a stream stays synced when its last choice goes", () => {
  const text = `${FILE}streams:\n  orders:\n    mode: append\n`;
  expect(streamsOf(setChoice(text, "orders", "mode", undefined))).toEqual({ orders: {} });
  expect(streamsOf(setChoice(`${FILE}streams:\n  orders:\n`, "orders", "key", ["id"]))).toEqual({
    orders: { key: ["id"] },
  });
});

test("turning a stream off names the others, and keeps their choices", () => {
  const text = setSynced(setChoice(FILE, "customers", "exclude", ["phone"]), "orders", false, ALL);
  expect(streamsOf(text)).toEqual({ customers: { exclude: ["phone"] }, products: {} });
  expect(streamsOf(setSynced(text, "orders", true, ALL))).toHaveProperty("orders");
  expect(() => setSynced(setSynced(text, "products", false, ALL), "customers", false, ALL)).toThrow(
    "at least one",
  );
});

test("a shared value is not changed for all who share it", () => {
  const text = `${FILE}streams:\n  a: &private {hash: [email]}\n  b: *private\n`;
  for (const stream of ["a", "b"]) expect(() => setChoice(text, stream, "hash", undefined)).toThrow("anchor");
});

test("only fields that became private are offered for a purge", () => {
  const before = setChoice(FILE, "customers", "hash", ["email"]);
  expect(newlyPrivate(before, setChoice(before, "customers", "exclude", ["phone"]))).toEqual([
    "phone of customers",
  ]);
  expect(newlyPrivate(before, setChoice(FILE, "customers", "exclude", ["email"]))).toEqual([
    "email of customers",
  ]);
  expect(newlyPrivate(before, FILE)).toEqual([]);
});
