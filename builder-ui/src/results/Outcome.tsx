import { Ban, CircleAlert, CircleCheck, Scissors, TriangleAlert } from "lucide-react";
import { useSyncExternalStore } from "react";
import { offsetOf, type Spot } from "../session/marks";
import type { Run } from "../session/run";
import { useSession } from "../session/session";
import { Button, Empty, Notice, Spinner } from "../ui/controls";
import { count, someOf } from "../values/words";
import { DoubtNotice } from "./DoubtNotice";

export function duration(milliseconds: number): string {
  return milliseconds < 1000 ? `${Math.round(milliseconds)} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}

const OUTCOMES = {
  COMPLETE: { icon: CircleCheck, label: "Complete", tone: "success" },
  LIMITED: { icon: Scissors, label: "Limit reached", tone: "warning" },
  FAILED: { icon: CircleAlert, label: "Failed", tone: "error" },
  CANCELLED: { icon: Ban, label: "Cancelled", tone: "" },
};

const IN_DOUBT = { icon: TriangleAlert, label: "In doubt", tone: "warning" };

export function Progress({ run }: { run: Run }) {
  const ended = run.finished?.outcome;
  const outcome = ended === "COMPLETE" && run.doubts.length > 0 ? IN_DOUBT : ended && OUTCOMES[ended];
  const Icon = outcome?.icon ?? Spinner;
  const { document } = useSession();
  const stale = useSyncExternalStore(
    document.reading.subscribe,
    () => (document.reading.get().manifest?.text ?? run.text) !== run.text,
  );
  const estimate = run.finished ? undefined : run.estimate;
  return (
    <span className={`outcome ${outcome?.tone ?? ""}`} role="status" aria-label="Outcome">
      <Icon />
      {outcome?.label ?? (run.cancelling ? "Cancelling" : "Running")}
      {estimate && (
        <span className="muted">
          {estimate.read.toLocaleString("en")} of {estimate.expected.toLocaleString("en")}
        </span>
      )}
      {run.finished && (
        <span className="muted">{stale ? "before your edits" : duration(run.finished.elapsedMs)}</span>
      )}
    </span>
  );
}

/** It fills if the stream has a `total_count`, and only moves if not. */
export function ProgressBar({ run }: { run: Run }) {
  const { read, expected } = run.estimate ?? {};
  return <progress className="run-progress" aria-label="Progress" value={read} max={expected} />;
}

/** Why a run may lack rows: its failures, its doubts and the limits that it reached. */
export function Notices({ run }: { run: Run }) {
  const session = useSession();
  if (run.failures.length + run.doubts.length + run.limits.length === 0) return null;
  const status = run.lastExchange?.http.status;
  const expected = run.estimate?.expected;
  const limits = [...new Set(run.limits.map(({ limit }) => limit))];
  return (
    <div className="notices">
      {run.failures.map(({ stream, message, spot, stackTrace }, index) => (
        <Notice key={index} tone="error">
          {run.stream === undefined && stream && <strong>{stream}: </strong>}
          {message}
          {stackTrace && (
            <details>
              <summary>Stack trace</summary>
              <pre>{stackTrace}</pre>
            </details>
          )}
          <div className="row">
            {(status === 401 || status === 403 || (run.requests === 0 && !spot)) && (
              <Button small onClick={() => session.open("values")}>
                Check the test values
              </Button>
            )}
            {run.requests > 0 && (
              <Button small onClick={() => session.view.update({ tab: "requests" })}>
                See the request
              </Button>
            )}
            {spot && <ShowLine spot={spot} />}
          </div>
        </Notice>
      ))}
      {run.doubts.map((doubt, index) => (
        <DoubtNotice
          key={index}
          doubt={doubt}
          named={run.stream === undefined}
          actions={doubt.spot && <ShowLine spot={doubt.spot} />}
        />
      ))}
      {limits.length > 0 && (
        <Notice tone="warning" actions={run.finished && <ReadMore run={run} />}>
          Stopped at the limit of {someOf(limits)}.{" "}
          {expected === undefined ? "There may be more." : `The API reports ${count(expected, "record")}.`}
        </Notice>
      )}
    </div>
  );
}

function ShowLine({ spot }: { spot: Spot }) {
  const session = useSession();
  const { document } = session;
  return (
    <Button small onClick={() => session.showSpot(spot)}>
      Show line {document.lineAt(offsetOf(document.text, document.manifest, spot))}
    </Button>
  );
}

/** Reads again with ten times the limits that were reached, while those can still grow. */
function ReadMore({ run }: { run: Run }) {
  const { runner, workspace } = useSession();
  const { limits } = runner.status.get();
  const raised = (["records", "pages", "slices"] as const)
    .filter((key) => run.limits.some(({ limit }) => limit.includes(`${limits[key]} ${key.slice(0, -1)}`)))
    .map((key) => [key, Math.min(limits[key] * 10, workspace.highestLimits[key])] as const)
    .filter(([key, limit]) => limit > limits[key]);
  const read = () => {
    runner.setLimits({ ...limits, ...Object.fromEntries(raised) });
    void runner.start("read", run.stream);
  };
  return (
    raised.length > 0 && (
      <Button small title="Raises this limit tenfold" onClick={read}>
        Read more
      </Button>
    )
  );
}

/** What a tab shows while it has nothing. */
export function Nothing({
  run,
  icon,
  what,
  children,
}: {
  run: Run;
  icon: typeof Ban;
  what: string;
  children?: string;
}) {
  return run.finished ? (
    <Empty icon={icon} title={`No ${what}`}>
      {children}
    </Empty>
  ) : (
    <Empty title={`Waiting for ${what}`} />
  );
}
