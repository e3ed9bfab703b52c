import { expect, test } from "vitest";
import { matching, usualPicks } from "./endpoints";

const endpoint = (path: string, listsRecords = true, summary = "") => ({
  path,
  summary,
  listsRecords,
  streamName: "",
});

test("only a small API has its lists picked at first", () => {
  expect(usualPicks([endpoint("/pets"), endpoint("/status", false)])).toEqual(["/pets"]);
  expect(usualPicks(Array.from({ length: 13 }, (_, index) => endpoint(`/list${index}`)))).toEqual([]);
});

test("a filter's words may come in any order, from the path or the summary", () => {
  const comments = endpoint("/issues/{number}/comments", true, "List the Replies");
  expect(matching([endpoint("/issues"), comments], " replies  ISSUES")).toEqual([comments]);
});
