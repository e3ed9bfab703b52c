import { CircleDashed } from "lucide-react";
import { size } from "../sync/RunChart";
import { Spinner, TONES } from "../ui/controls";
import { count } from "../values/words";
import { absolute, healthOfRun, relative, span, type Connection, type Health, type Run } from "./health";

export interface ServerState {
  schedules: boolean;
  shared: boolean;
  lost: boolean;
  now: string;
}

export function Badge({ health: { label, tone } }: { health: Health }) {
  const Icon = tone === "neutral" ? CircleDashed : TONES[tone];
  return (
    <span className={`chip badge ${tone}`}>
      <Icon />
      {label}
    </span>
  );
}

export function NextRun({ connection, state }: { connection: Connection; state: ServerState }) {
  const { activity, nextRun, pause, problem, schedule } = connection;
  if (state.lost) return "Unknown";
  if (activity === "RUNNING")
    return (
      <span className="row">
        <Spinner /> Running
      </span>
    );
  if (activity === "QUEUED") return "Waiting its turn";
  if (problem !== undefined && nextRun === undefined) return "None";
  if (nextRun === undefined) return pause ? "Paused" : schedule && state.schedules ? "None" : "By hand";
  return (
    <time title={absolute(nextRun)}>
      {activity === "RETRYING" && "Retry "}
      {relative(nextRun, state.now)}
    </time>
  );
}

export function Freshness({
  connection: { lastSuccess, stale },
  state,
}: {
  connection: Connection;
  state: ServerState;
}) {
  if (lastSuccess === undefined) return "Never";
  return (
    <time className={stale ? "stale" : ""} title={absolute(lastSuccess)}>
      {state.lost ? absolute(lastSuccess) : relative(lastSuccess, state.now)}
    </time>
  );
}

/** Facts for a list of them. */
export function Backlog({
  backlog: { retainedBytes, lagMs, at },
}: {
  backlog: NonNullable<Connection["backlog"]>;
}) {
  const title = `As a run reported it on ${absolute(at)}`;
  return (
    <>
      {retainedBytes !== undefined && (
        <div title={title}>
          <dt className="heading">Log retained</dt>
          <dd>{size(retainedBytes)}</dd>
        </div>
      )}
      <div title={title}>
        <dt className="heading">Lag</dt>
        <dd>{span(lagMs / 1000) ?? "Under 1 s"}</dd>
      </div>
    </>
  );
}

/** A bar for each run, oldest first, as high as its records. One that went wrong is never too low to see. */
export function Trend({ runs }: { runs: Run[] }) {
  const highest = Math.max(1, ...runs.map(({ records }) => records));
  const troubled = runs.filter((run) => ["error", "warning"].includes(healthOfRun(run).tone));
  return (
    <span
      className="trend"
      role="img"
      aria-label={`${count(runs.length, "run")}, ${troubled.length} with trouble`}
    >
      {runs.toReversed().map((run) => (
        <span
          key={run.id}
          className={healthOfRun(run).tone}
          title={`Run ${run.id}: ${healthOfRun(run).label}, ${count(run.records, "record")}`}
          style={{ height: `${Math.max(troubled.includes(run) ? 50 : 14, (run.records / highest) * 100)}%` }}
        />
      ))}
    </span>
  );
}
