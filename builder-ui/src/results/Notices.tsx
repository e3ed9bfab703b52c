import { Wrench } from "lucide-react";
import { useEffect, useState } from "react";
import { INPUTS } from "../manifest/inputs";
import type { Operation } from "../manifest/operations";
import { ShowNamedLine } from "../python/actions";
import { changesAnything, curing, definitionOf, dismissing, type Doubt } from "../session/doubts";
import { offsetOf, type Spot } from "../session/marks";
import type { Failure, Run } from "../session/run";
import { useSession } from "../session/session";
import { Button, Notice } from "../ui/controls";
import { useField } from "../values/store";
import { count, sentence, someOf } from "../values/words";
import { RotationNotice } from "./RotationNotice";

/** Why a run is waiting or may lack rows: its failures, its doubts and the limits that it reached. */
export function Notices({ run }: { run: Run }) {
  if (
    run.failures.length + run.doubts.length + run.limits.length === 0 &&
    !(run.wait ?? run.preparing ?? run.rotated)
  )
    return null;
  const failures = new Map<string, Failure[]>();
  for (const failure of run.failures) {
    const place = `${failure.spot?.offset} ${failure.python?.line} ${failure.stream}`;
    failures.set(place, [...(failures.get(place) ?? []), failure]);
  }
  return (
    <div className="notices">
      {run.preparing !== undefined && (
        <Notice tone="info">
          <strong>Setting up Python.</strong> {sentence(run.preparing)} This does not count against the time
          limit.
        </Notice>
      )}
      {run.wait && <Wait key={run.wait.until} {...run.wait} />}
      {[...failures].map(
        ([key, [first, ...later]]) => first && <Failed key={key} run={run} failure={first} later={later} />,
      )}
      {run.doubts.map((doubt, index) => (
        <InDoubt key={index} run={run} doubt={doubt} />
      ))}
      {run.limits.length > 0 && <Limited run={run} />}
      {run.rotated && <RotationNotice authenticator={run.rotated} />}
    </div>
  );
}

function Wait({ cause, until }: { cause: string; until: number }) {
  const [now, setNow] = useState(() => performance.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(performance.now()), 250);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.ceil((until - now) / 1000);
  return (
    <Notice tone="info">
      <strong role="timer">{seconds > 0 ? `Waiting ${seconds} s.` : "Going on."}</strong> {sentence(cause)}
    </Notice>
  );
}

/** The later failures are those of other slices at the same place. */
function Failed({ run, failure, later }: { run: Run; failure: Failure; later: Failure[] }) {
  const session = useSession();
  const { stream, message, spot, python, stackTrace, exchange, aboutValues } = failure;
  const hasInputs = (session.document.manifest?.keys(INPUTS).length ?? 0) > 0;
  return (
    <Notice tone="error">
      {run.stream === undefined && stream && <strong>{stream}: </strong>}
      {message}
      {stackTrace && (
        <details>
          <summary>Stack trace</summary>
          <pre>{stackTrace}</pre>
        </details>
      )}
      {later.length > 0 && (
        <details>
          <summary>{count(later.length, "more failure")}</summary>
          {later.map((other, index) => (
            <p key={index}>{other.message}</p>
          ))}
        </details>
      )}
      <div className="row">
        {aboutValues && hasInputs && (
          <Button small onClick={() => session.open("values")}>
            Check the test values
          </Button>
        )}
        {exchange !== undefined && (
          <Button small onClick={() => session.view.update({ tab: "requests" })}>
            See the request
          </Button>
        )}
        {python && <ShowNamedLine line={python} />}
        {spot && <ShowLine spot={spot} />}
      </div>
    </Notice>
  );
}

function InDoubt({ run, doubt }: { run: Run; doubt: Doubt }) {
  const { runner } = useSession();
  const { stream, message, advice, code, subject, spot, aboutState } = doubt;
  const readAfresh = () => {
    runner.clearStates(stream ?? run.stream);
    void runner.start("read", run.stream);
  };
  return (
    <Notice tone="warning">
      {run.stream === undefined && stream && <strong>{stream}: </strong>}
      {message} {advice} {subject && code && <code className="whole">{code}</code>}
      <div className="row">
        <Cures run={run} doubt={doubt} />
        {aboutState && (
          <Button small onClick={readAfresh}>
            Clear the state
          </Button>
        )}
        {spot && <ShowLine spot={spot} />}
      </div>
    </Notice>
  );
}

/** Each edits the manifest, and runs it again to show the effect. */
function Cures({ run, doubt: { subject, code, change } }: { run: Run; doubt: Doubt }) {
  const session = useSession();
  const manifest = useField(session.document.reading, "manifest");
  const definition = manifest && subject && definitionOf(manifest, subject);
  if (!definition || !code) return null;
  const apply = (operations: Operation[]) => {
    if (session.edit(operations)) void session.runner.start(run.kind, run.stream);
  };
  return (
    <>
      {change && changesAnything(manifest, definition, change) && (
        <Button small icon={Wrench} title={change.value} onClick={() => apply(curing(definition, change))}>
          <span className="clip">{change.title}</span>
        </Button>
      )}
      <Button
        small
        look="quiet"
        title={`A false alarm: add ${code} to the dismiss_doubts of ${subject.reading}`}
        onClick={() => apply(dismissing(manifest, definition, code))}
      >
        Dismiss
      </Button>
    </>
  );
}

function ShowLine({ spot }: { spot: Spot }) {
  const session = useSession();
  const { document } = session;
  useField(document.reading, "manifest");
  return (
    <Button small onClick={() => session.showSpot(spot)}>
      Show line {document.lineAt(offsetOf(document.text, document.manifest, spot))}
    </Button>
  );
}

const LIMIT_KEYS = { RECORDS: "records", PAGES: "pages", SLICES: "slices" } as const;

/** It offers to read again with ten times the limits that were reached, while those can still grow. */
function Limited({ run }: { run: Run }) {
  const { runner, workspace } = useSession();
  const expected = run.estimate?.expected;
  const raised = run.limits.flatMap(({ kind, amount }) => {
    const key = LIMIT_KEYS[kind];
    const higher = Math.min(amount * 10, workspace.highestLimits[key]);
    return higher > amount ? [[key, higher] as const] : [];
  });
  const read = () => {
    runner.setLimits({ ...runner.status.get().limits, ...Object.fromEntries(raised) });
    void runner.start("read", run.stream);
  };
  const more = run.finished && raised.length > 0 && (
    <Button small title="Raises this limit tenfold" onClick={read}>
      Read more
    </Button>
  );
  const cut = [...new Set(run.limits.map(({ stream }) => stream))];
  return (
    <Notice tone="warning" actions={more}>
      {run.stream === undefined && <strong>{someOf(cut)}: </strong>}
      Stopped at the limit of {someOf([...new Set(run.limits.map(({ limit }) => limit))])}.{" "}
      {expected === undefined ? "There may be more." : `The API reports ${count(expected, "record")}.`}
    </Notice>
  );
}
