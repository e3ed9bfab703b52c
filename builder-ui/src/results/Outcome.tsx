import { Ban, CircleAlert, CircleCheck, CloudOff, Scissors, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useOutdated } from "../session/basis";
import type { Run } from "../session/run";
import { useSession } from "../session/session";
import { Empty, Spinner } from "../ui/controls";
import { useField } from "../values/store";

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

const SUBJECTS = { read: "All streams", check: "Check", discover: "Discover" };

/** How a run stands, what it was a run of, and whether it still speaks for the connector. */
export function Verdict({ run, children }: { run: Run; children?: ReactNode }) {
  const session = useSession();
  const ended = run.finished?.outcome;
  const outcome = ended === "COMPLETE" && run.doubts.length > 0 ? IN_DOUBT : ended && OUTCOMES[ended];
  const Icon = outcome?.icon ?? Spinner;
  useField(session.runner.status, "states");
  const otherState =
    run.kind === "read" &&
    JSON.stringify([...session.runner.statesFor(run.stream)]) !== JSON.stringify([...run.states]);
  const outdated = (useOutdated(session, run.basis) || otherState) && ended !== undefined;
  const estimate = run.finished ? undefined : run.estimate;
  const subject = run.stream ?? SUBJECTS[run.kind];
  const tone = outdated && outcome?.tone === "success" ? "" : outcome?.tone;
  return (
    <div className="verdict">
      <span className={`outcome ${tone ?? ""}`} role="status" aria-label="Outcome">
        <Icon />
        {outcome?.label ?? (run.cancelling ? "Cancelling" : run.wait ? "Waiting" : "Running")}
        {estimate && (
          <span className="muted">
            {estimate.read.toLocaleString("en")} of {estimate.expected.toLocaleString("en")}
          </span>
        )}
        {run.finished && (
          <span className={outdated ? "chip warning" : "muted"}>
            {outdated ? "before your edits" : duration(run.finished.elapsedMs)}
          </span>
        )}
      </span>
      {run.replaying !== undefined && (
        <span className="replaying muted" title={`Answered from ${run.replaying}`}>
          <CloudOff /> <span className="clip">From {run.replaying}</span>
        </span>
      )}
      <strong className="subject clip" role="status" aria-label="Results of" title={subject}>
        {subject}
      </strong>
      {children}
    </div>
  );
}

/** It fills if the stream has a `total_count`, and only moves if not. */
export function ProgressBar({ run }: { run: Run }) {
  const { read, expected } = run.estimate ?? {};
  return <progress className="run-progress" aria-label="Progress" value={read} max={expected} />;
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
