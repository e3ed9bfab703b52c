import { expect, test } from "vitest";
import { healthOf, unmeasuredBacklog, type Connection, type Run } from "./health";

const RUN: Run = {
  id: 1,
  kind: "SYNC",
  byHand: false,
  attempt: 1,
  status: "SUCCEEDED",
  startedAt: "",
  elapsedMs: 1,
  records: 1,
  bytes: 1,
  streams: [],
  errors: [],
  doubts: [],
  flags: [],
  schemaChanges: [],
};
const WELL: Connection = {
  name: "shop",
  version: "",
  route: "",
  schedule: "every 1h",
  activity: "IDLE",
  stale: false,
  edited: false,
  toReview: [],
  readsDatabase: false,
  holdsSlot: false,
  progress: [],
  runs: [RUN],
};
const SERVER = { schedules: true, lost: false };
const FAILED: Run = { ...RUN, status: "FAILED" };

test("a connection is green only while a server runs its schedule", () => {
  expect(healthOf(WELL, SERVER).tone).toBe("success");
  expect(healthOf(WELL, { ...SERVER, lost: true }).label).toBe("Unknown");
  expect(healthOf(WELL, { ...SERVER, schedules: false }).label).toBe("Not scheduled");
});

test("a backlog that no run measures any more is pointed out", () => {
  const backlog = { lagMs: 1, at: "2026-01-01T00:00:00Z", excesses: [] };
  const said = (changes: Partial<Connection>) =>
    unmeasuredBacklog({ ...WELL, holdsSlot: true, backlog, ...changes }, "2026-01-01T03:00:00Z");
  expect(said({})).toBeUndefined();
  expect(said({ pause: "BY_USER" })).toMatch(/fill the disk.*3 h ago/);
  expect(said({ pause: "BY_FAILURES", holdsSlot: false })).toContain("will need a refresh");
  expect(said({ pause: "BY_USER", backlog: undefined })).toBeUndefined();
  expect(said({ runs: [{ ...FAILED, startedAt: "2026-01-01T01:00:00Z" }] })).toContain("fill the disk");
  expect(said({ runs: [{ ...FAILED, startedAt: "2025-12-31T23:59:00Z" }] })).toBeUndefined();
});

test.each<[string, Partial<Connection>]>([
  ["Broken file", { problem: "line 3" }],
  ["Paused", { pause: "BY_USER" }],
  ["Paused by failures", { pause: "BY_FAILURES" }],
  ["Behind", { backlog: { lagMs: 1, at: "", excesses: ["too much is retained"] } }],
  ["Stale", { stale: true }],
  ["Waiting", { activity: "QUEUED" }],
  ["Edited", { edited: true }],
  ["Alerts failing", { alertProblem: "404" }],
  ["No sync yet", { runs: [] }],
  ["In doubt", { runs: [{ ...RUN, doubts: ["more pages"] }] }],
  ["Unusual", { runs: [{ ...RUN, flags: ["no records"] }] }],
  ["Stopped", { runs: [{ ...RUN, status: "INTERRUPTED" }, RUN] }],
  ["Failed", { runs: [{ ...RUN, status: "RUNNING" }, FAILED] }],
  ["Failed", { runs: [{ ...RUN, kind: "BACKFILL" }, FAILED] }],
])("%s is not green", (label, changes) => {
  const health = healthOf({ ...WELL, ...changes }, SERVER);
  expect(health.label).toBe(label);
  expect(health.tone).not.toBe("success");
});
