import type { Api } from "../api/client";
import { sentence } from "../values/words";

export type Connection = Api["ConnectionView"];
export type Run = Api["ConnectionRun"];

export interface Health {
  label: string;
  tone: "success" | "warning" | "error" | "neutral";
  /** Why, in a sentence. */
  reason?: string;
}

export function healthOfRun({ status, doubts, flags, errors, schemaChanges }: Run): Health {
  if (status === "RUNNING") return { label: "Running", tone: "neutral" };
  if (schemaChanges.length > 0) return { label: "Schema changed", tone: "error", reason: schemaChanges[0] };
  if (status === "FAILED") return { label: "Failed", tone: "error", reason: errors[0]?.text };
  if (status === "INTERRUPTED")
    return { label: "Stopped", tone: "warning", reason: "The run did not finish." };
  if (doubts.length > 0) return { label: "In doubt", tone: "warning", reason: doubts[0] };
  if (flags.length > 0) return { label: "Unusual", tone: "warning", reason: flags[0] };
  return { label: "Succeeded", tone: "success" };
}

/** A backfill says nothing of how current the tables are, so its success hides no earlier failure. */
export function decidingRun({ runs }: Connection): Run | undefined {
  return runs.find(
    (run) => run.status !== "RUNNING" && (run.kind !== "BACKFILL" || healthOfRun(run).tone !== "success"),
  );
}

/** The worst that is true of it. Green means that it ran well as it is now, and will run again as it says. */
export function healthOf(connection: Connection, server: { schedules: boolean; lost: boolean }): Health {
  const { activity, problem, pause, stale, schedule, edited, alertProblem } = connection;
  const run = decidingRun(connection);
  const last = run && healthOfRun(run);
  const warning = (label: string, reason: string): Health => ({ label, tone: "warning", reason });
  if (server.lost) return { label: "Unknown", tone: "neutral" };
  if (problem !== undefined) return { label: "Broken file", tone: "error", reason: problem };
  if (pause === "BY_FAILURES") return { label: "Paused by failures", tone: "error", reason: last?.reason };
  if (last?.tone === "error") return last;
  const excess = connection.backlog?.excesses[0];
  if (excess !== undefined && !pause) return warning("Behind", sentence(excess));
  if (pause) return warning("Paused", "It starts no scheduled runs until you resume it.");
  if (stale) return warning("Stale", "The last success is older than its alerts allow.");
  if (last?.tone === "warning") return last;
  if (schedule !== undefined && !server.schedules)
    return warning("Not scheduled", "Nothing is running its schedule.");
  if (alertProblem !== undefined) return warning("Alerts failing", alertProblem);
  if (activity === "QUEUED")
    return {
      label: "Waiting",
      tone: "neutral",
      reason: "A run is due, and waits for its turn or for a worker.",
    };
  if (!last) return { label: "No sync yet", tone: "neutral" };
  if (edited)
    return { label: "Edited", tone: "neutral", reason: "It has not run since its file was changed." };
  return { label: "Healthy", tone: "success" };
}

/** What goes on unseen while no run reaches its database's log. */
export function unmeasuredBacklog(connection: Connection, now: string): string | undefined {
  const { backlog, pause, holdsSlot } = connection;
  if (!backlog) return undefined;
  const run = decidingRun(connection);
  const missed = run?.status === "FAILED" && Date.parse(run.startedAt) > Date.parse(backlog.at);
  if (!pause && !missed) return undefined;
  const risk = holdsSlot
    ? "Its slot goes on holding PostgreSQL's log, which can fill the disk."
    : "If its database drops the unread log meanwhile, it will need a refresh.";
  return `${risk} Only a run measures the backlog, so no alert tells of its growth. Last measured: ${relative(backlog.at, now)}.`;
}

const UNITS = [
  [86_400, "d"],
  [3600, "h"],
  [60, "min"],
  [1, "s"],
] as const;

/** "5 min", or undefined for less than a second. */
export function span(seconds: number): string | undefined {
  const unit = UNITS.find(([size]) => seconds >= size);
  return unit && `${Math.floor(seconds / unit[0])} ${unit[1]}`;
}

/** "5 min ago" or "in 2 h". */
export function relative(instant: string, now: string): string {
  const seconds = (Date.parse(instant) - Date.parse(now)) / 1000;
  const amount = span(Math.abs(seconds));
  if (amount === undefined) return "now";
  return seconds < 0 ? `${amount} ago` : `in ${amount}`;
}

export function absolute(instant: string): string {
  return new Date(instant).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
}
