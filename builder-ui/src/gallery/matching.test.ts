import { expect, test } from "vitest";
import { matching } from "./matching";

const LISTED = [
  { name: "source-bakery", title: "Bakery", manifest: false },
  { name: "source-old-mill", title: "Old Mill Ads", manifest: true },
  { name: "source-mill-pond", title: "Pond", manifest: true },
  { name: "source-mill", title: "Mill", manifest: false },
].map((connector) => ({ ...connector, version: "1.0.0", license: "MIT", support: "community" }));

test.each([
  ["", ["old-mill", "mill-pond", "bakery", "mill"]],
  ["MILL", ["mill", "mill-pond", "old-mill"]],
  [" ads  old ", ["old-mill"]],
  ["source-millpond", ["mill-pond"]],
  ["source", []],
])("%j finds %j", (query, names) => {
  expect(matching(LISTED, query).map(({ name }) => name.slice("source-".length))).toEqual(names);
});
