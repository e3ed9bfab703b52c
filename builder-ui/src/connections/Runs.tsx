import { History } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { answer, server, type Api } from "../api/client";
import { Activity } from "../sync/Activity";
import { seconds, size } from "../sync/RunChart";
import { Empty, Notice } from "../ui/controls";
import { count, humanize } from "../values/words";
import { absolute, healthOfRun, relative, type Connection, type Run } from "./health";
import { Badge, type ServerState } from "./parts";
import { usePolled } from "./usePolled";

const POLL_MS = 500;

export function Runs({ connection, state }: { connection: Connection; state: ServerState }) {
  const { name, runs, progress } = connection;
  const [picked, setPicked] = useState<number>();
  const shown = runs.find(({ id }) => id === picked) ?? runs[0];
  if (!shown)
    return (
      <Empty icon={History} title="No runs yet">
        Each run appears here with its log.
      </Empty>
    );
  return (
    <div className="sync-tables connection-runs">
      <nav aria-label="Runs">
        {runs.map((run) => (
          <button
            key={run.id}
            type="button"
            aria-current={run === shown}
            onClick={() => setPicked(run === runs[0] ? undefined : run.id)}
          >
            <span className="grow">
              Run {run.id}
              <span className="hint">
                {relative(run.startedAt, state.now)} · {count(run.records, "record")}
              </span>
            </span>
            <Badge health={healthOfRun(run)} />
          </button>
        ))}
      </nav>
      <section className="run-details stack" aria-label="Run">
        <div>
          <h2>Run {shown.id}</h2>
          <p className="muted">{describe(shown)}</p>
        </div>
        {shown.status === "RUNNING" && !state.lost && <Activity streams={progress} />}
        {shown.streams.length > 0 && (
          <dl className="run-streams" aria-label="Streams">
            {shown.streams.map(({ stream, records, doing }) => (
              <div key={stream}>
                <dt className="clip">{stream}</dt>
                <dd className="muted">
                  {count(records, "record")}{" "}
                  {doing !== "succeeded" && <span className="chip error">{doing}</span>}
                </dd>
              </div>
            ))}
          </dl>
        )}
        {[...shown.doubts, ...shown.flags].map((note, index) => (
          <Notice key={index} tone="warning">
            {note}
          </Notice>
        ))}
        <Log key={shown.id} name={name} run={shown} />
      </section>
    </div>
  );
}

function describe({ kind, byHand, attempt, startedAt, records, bytes, elapsedMs }: Run): string {
  const how = `${humanize(kind.toLowerCase())} ${byHand ? "by hand" : "on schedule"}${attempt > 1 ? `, attempt ${attempt}` : ""}`;
  const figures = elapsedMs > 0 ? [count(records, "record"), size(bytes), seconds(elapsedMs)] : [];
  return [how, absolute(startedAt), ...figures].join(" · ");
}

function Log({ name, run }: { name: string; run: Run }) {
  const known = useRef<Api["ConnectionLogLine"][]>([]);
  const { value: lines, error } = usePolled(
    async (signal) => {
      const before = known.current;
      const params = { path: { name, run: run.id }, query: { skipped: before.length } };
      const more = await answer(server.GET("/api/connections/{name}/runs/{run}/log", { params, signal }));
      return (known.current = more.length > 0 ? [...before, ...more] : before);
    },
    run.status,
    run.status === "RUNNING" ? POLL_MS : undefined,
  );
  const box = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  useEffect(() => {
    if (following.current) box.current?.scrollTo({ top: box.current.scrollHeight });
  }, [lines]);
  const unlogged = run.errors.filter(({ text }) => !lines?.some(({ message }) => message.text === text));
  return (
    <div
      ref={box}
      className="run-log code"
      role="log"
      aria-label="Log"
      tabIndex={0}
      onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) =>
        (following.current = scrollHeight - scrollTop - clientHeight < 24)
      }
    >
      {lines?.map(({ at, message }, index) => (
        <p key={index} className={message.level.toLowerCase()}>
          <time>{new Date(at).toLocaleTimeString("en-GB")}</time> {message.text}
        </p>
      ))}
      {lines &&
        unlogged.map(({ text }, index) => (
          <p key={index} className="error">
            {text}
          </p>
        ))}
      {lines?.length === 0 && unlogged.length === 0 && (
        <p className="muted">No notices, warnings or errors.</p>
      )}
      {error !== undefined && <p className="error">{error}</p>}
    </div>
  );
}
