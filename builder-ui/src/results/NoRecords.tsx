import { Rows3 } from "lucide-react";
import type { Run } from "../session/run";
import { Nothing } from "./Outcome";

export function NoRecords({ run, stream }: { run: Run; stream: string | undefined }) {
  return (
    <Nothing run={run} icon={Rows3} what="records">
      {explanation(run, stream)}
    </Nothing>
  );
}

/** A failure, a limit or a doubt has its own notice, which nothing here may contradict. */
function explanation(run: Run, stream: string | undefined): string | undefined {
  const summary = run.summaries.find((each) => each.stream === stream);
  if (!summary?.stateComplete || run.failures.length > 0) return undefined;
  const doubted = run.doubts.some((doubt) => (doubt.stream ?? stream) === stream);
  return summary.resumed && !doubted
    ? "Nothing has changed since the state that this read started from."
    : "Requests shows what the API answered. Click a list there to make it the record path.";
}
