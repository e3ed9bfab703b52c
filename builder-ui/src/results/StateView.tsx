import { ClipboardPaste, Copy, History, RotateCw } from "lucide-react";
import { useState } from "react";
import type { Run } from "../session/run";
import { useSession } from "../session/session";
import { copy } from "../ui/browser";
import { Button, Empty, IconButton, CodeArea, Notice } from "../ui/controls";
import { Dialog } from "../ui/overlays";
import { JsonText } from "./json";
import { Timeline } from "./Timeline";

const AT_A_TIME = 20;

export function StateView({ run, stream }: { run?: Run; stream?: string }) {
  const { runner } = useSession();
  const [pasted, setPasted] = useState<string>();
  const [shown, setShown] = useState(AT_A_TIME);
  const readFrom = (state: string) => {
    runner.startFrom(stream, state);
    void runner.start("read", stream);
  };
  const paste = (
    <Button
      small
      icon={ClipboardPaste}
      onClick={() => setPasted(runner.status.get().states.get(stream ?? "") ?? "")}
    >
      Paste a state
    </Button>
  );
  const dialog = pasted !== undefined && (
    <Dialog
      title="Read from a state"
      wide
      submit="Read from this state"
      onSubmit={() => readFrom(pasted)}
      onClose={() => setPasted(undefined)}
    >
      <CodeArea
        label="State"
        hint="A connection's state from production, a STATE message, or this stream's bare state. Test reads start from it until you clear it."
        rows={10}
        placeholder='{"updated_at": "2024-06-01T00:00:00Z"}'
        value={pasted}
        onChange={setPasted}
      />
    </Dialog>
  );

  const checkpoints =
    run?.checkpoints.filter(
      (checkpoint) => checkpoint.stream === stream && !checkpoint.state.includes("no_cursor_state_message"),
    ) ?? [];
  if (!run || (checkpoints.length === 0 && !run.cursors.some((cursor) => cursor.stream === stream))) {
    return (
      <>
        <Empty icon={run && !run.finished ? undefined : History} title="No state yet" actions={paste}>
          A stream with incremental sync saves how far it has read, so that the next sync fetches only what is
          new.
        </Empty>
        {dialog}
      </>
    );
  }
  const complete = run.summaries.find((summary) => summary.stream === stream)?.stateComplete === true;
  const reached = checkpoints.filter(({ starting }) => !starting);
  return (
    <div className="scroll padded stack">
      {run.finished && !complete && (
        <Notice tone="info">
          This read was cut short, so it has no final state.{" "}
          {reached.length > 0
            ? "A checkpoint covers only the slices that were read to their end."
            : run.limits.length > 0 && "Raise the limits to read a slice to its end."}
        </Notice>
      )}
      <Timeline run={run} stream={stream} checkpoints={checkpoints} />
      <div className="row">
        <h4 className="heading grow">Checkpoints, latest first</h4>
        {paste}
      </div>
      {checkpoints.length === 0 && <p className="hint">None.</p>}
      {checkpoints
        .toReversed()
        .slice(0, shown)
        .map((checkpoint, index) => {
          const final = complete && index === 0 && !checkpoint.starting;
          const title = checkpoint.starting
            ? "Starting state"
            : final
              ? "Final state"
              : `Checkpoint ${reached.length - index}`;
          return (
            <div key={checkpoints.length - index} className="item" role="group" aria-label={title}>
              <div className="item-head">
                <span className="grow">{title}</span>
                <IconButton
                  icon={Copy}
                  label="Copy the state"
                  onClick={() => copy(checkpoint.resumeState, "the state")}
                />
                <Button
                  small
                  icon={RotateCw}
                  look={final ? "primary" : undefined}
                  onClick={() => readFrom(checkpoint.resumeState)}
                >
                  Read again from this state
                </Button>
              </div>
              <pre className="state-text" tabIndex={0}>
                <JsonText text={checkpoint.state} indent={checkpoint.state.length > 60} />
              </pre>
            </div>
          );
        })}
      {checkpoints.length > shown && (
        <Button onClick={() => setShown(shown + AT_A_TIME)}>Show earlier ones</Button>
      )}
      {dialog}
    </div>
  );
}
