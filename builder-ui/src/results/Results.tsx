import { ChevronDown, Layers, Play, SlidersHorizontal, Square, X } from "lucide-react";
import { useState, useSyncExternalStore } from "react";
import type { Api } from "../api/client";
import type { Run } from "../session/run";
import { useSession } from "../session/session";
import { RecordingControls } from "../testing/RecordingControls";
import { MODIFIER } from "../ui/browser";
import { Button, CommitInput, Labelled, Tabs } from "../ui/controls";
import { MenuItem, Popover } from "../ui/overlays";
import { useField, useStore } from "../values/store";
import { someOf } from "../values/words";
import { Notices } from "./Notices";
import { ProgressBar, Verdict } from "./Outcome";
import { RESULT_TABS } from "./tabs";

const never = () => () => undefined;

export function Results() {
  const session = useSession();
  const { runner } = session;
  const { shown: run, active } = useStore(runner.status);
  const wanted = useField(session.view, "tab");
  useField(session.view, "stream");
  useSyncExternalStore(run?.progress.subscribe ?? never, () => run?.progress.get());
  useField(session.view, "page");
  const name = useSyncExternalStore(session.document.reading.subscribe, () => session.selected);
  const [choice, setChoice] = useState<{ stream: string; over?: string }>();
  const ofAll = run?.kind === "read" && run.stream === undefined;
  const choices = ofAll ? [...run.streams] : [];
  const preferred = [choice?.over === name ? choice?.stream : undefined, name];
  const stream =
    run?.stream ?? preferred.find((each) => each && choices.includes(each)) ?? choices[0] ?? name;
  const stateScope = ofAll ? undefined : name;
  const offered = RESULT_TABS.filter(({ applies }) => applies?.(run) ?? true);
  const tab = offered.find(({ key }) => key === wanted) ?? offered[0];
  const tabs = offered.map(({ key, label, badge }) => ({
    key,
    label,
    badge: run && badge?.(run),
  }));
  return (
    <section className="results" aria-label="Results">
      <header className="pane-head">
        <div className="split">
          {active ? (
            <Button icon={Square} onClick={() => runner.cancel()}>
              {active.cancelling ? "Stop waiting" : "Cancel"}
            </Button>
          ) : (
            <Button icon={Play} look="primary" title={`${MODIFIER}+Enter`} onClick={() => session.test()}>
              <span className="clip">Test {name ?? "all streams"}</span>
            </Button>
          )}
          <Popover
            label="Other reads"
            className={`button ${active ? "" : "primary"}`}
            trigger={<ChevronDown />}
          >
            <MenuItem icon={Layers} onClick={() => void runner.start("read")}>
              Test all streams
            </MenuItem>
          </Popover>
        </div>
        <Limits />
        <RecordingControls />
        {runner.statesFor(stateScope).size > 0 && (
          <span
            className="tag"
            title={`For ${someOf([...runner.statesFor(stateScope).keys()].map((key) => key || "all streams"))}`}
          >
            From a state
            <button
              type="button"
              aria-label="Read without the state"
              onClick={() => runner.clearStates(stateScope)}
            >
              <X />
            </button>
          </span>
        )}

        {run && !run.finished && <ProgressBar run={run} />}
      </header>
      {run && (
        <Verdict run={run}>
          {choices.length > 0 && (
            <StreamChoice
              run={run}
              chosen={stream}
              onChoose={(chosen) => setChoice({ stream: chosen, over: name })}
            />
          )}
        </Verdict>
      )}
      <Tabs
        label="Results"
        tabs={tabs}
        chosen={tab?.key ?? ""}
        onChoose={(key) => session.view.update({ tab: key })}
      />
      {run && <Notices run={run} />}
      <div
        key={`${run?.key} ${choices.length > 0 ? stream : ""}`}
        className="result"
        role="tabpanel"
        aria-label={tab?.label}
      >
        {tab && <tab.Panel run={run} stream={stream} />}
      </div>
    </section>
  );
}

/** Which stream of a read of all the tabs show. */
function StreamChoice(props: { run: Run; chosen?: string; onChoose: (stream: string) => void }) {
  const counts = new Map(props.run.summaries.map(({ stream, records }) => [stream, ` (${records})`]));
  return (
    <select aria-label="Stream" value={props.chosen} onChange={({ target }) => props.onChoose(target.value)}>
      {[...props.run.streams].map((stream) => (
        <option key={stream} value={stream}>
          {stream}
          {counts.get(stream)}
        </option>
      ))}
    </select>
  );
}

const LIMITS: Record<keyof Api["ReadLimits"], string> = {
  records: "Records",
  pages: "Pages in each slice",
  slices: "Slices",
};

function Limits() {
  const { runner, workspace } = useSession();
  const limits = useField(runner.status, "limits");
  const change = (key: keyof Api["ReadLimits"], text: string) => {
    const limit = Math.min(Math.max(Math.floor(Number(text)) || 1, 1), workspace.highestLimits[key]);
    runner.setLimits({ ...runner.status.get().limits, [key]: limit });
  };
  const trigger = (
    <>
      <SlidersHorizontal /> Limits
    </>
  );
  return (
    <Popover label="Limits" className="button quiet" trigger={trigger}>
      <div className="stack padded">
        <strong>A test read stops after</strong>
        {(["records", "pages", "slices"] as const).map((key) => (
          <Labelled
            key={key}
            label={LIMITS[key]}
            hint={`Up to ${workspace.highestLimits[key].toLocaleString("en")}`}
          >
            {(id) => (
              <CommitInput
                id={id}
                type="number"
                min={1}
                max={workspace.highestLimits[key]}
                value={String(limits[key])}
                onCommit={(text) => change(key, text)}
              />
            )}
          </Labelled>
        ))}
      </div>
    </Popover>
  );
}
