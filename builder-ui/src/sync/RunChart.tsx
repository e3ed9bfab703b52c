import { TriangleAlert } from "lucide-react";
import { useState } from "react";
import type { Api } from "../api/client";
import { Tabs } from "../ui/controls";
import { count } from "../values/words";

type Run = Api["SyncRun"];

const compact = (value: number) => value.toLocaleString("en", { notation: "compact" });

export function size(bytes: number): string {
  const unit = Math.min(3, Math.floor((String(bytes).length - 1) / 3));
  return `${(bytes / 1000 ** unit).toFixed(unit === 0 ? 0 : 1)} ${["B", "kB", "MB", "GB"][unit]}`;
}

export const seconds = (milliseconds: number) => `${(milliseconds / 1000).toFixed(1)} s`;

const MEASURES = [
  { key: "records", label: "Records", print: compact },
  { key: "bytes", label: "Bytes", print: size },
  { key: "elapsedMs", label: "Time", print: seconds },
] as const;

function describe(run: Run): string {
  const time = run.elapsedMs > 0 ? `, ${seconds(run.elapsedMs)}` : "";
  return `Run ${run.number} ${run.status.toLowerCase()}: ${count(run.records, "record")}, ${size(run.bytes)}${time}`;
}

/** A bar for each run. The newest, or the one that was clicked, is described beneath. */
export function RunChart({ runs }: { runs: Run[] }) {
  const [key, setKey] = useState<(typeof MEASURES)[number]["key"]>("records");
  const [picked, setPicked] = useState<number>();
  const { print } = MEASURES.find((measure) => measure.key === key) ?? MEASURES[0];
  const highest = Math.max(1, ...runs.map((run) => run[key]));
  const shown = runs.find((run) => run.number === picked) ?? runs.at(-1);
  return (
    <section className="sync-runs" aria-label="Runs">
      <div className="row">
        <h3 className="grow">Runs</h3>
        <Tabs label="Measure" look="segments" tabs={MEASURES} chosen={key} onChoose={setKey} />
      </div>
      <div className="run-chart">
        {runs.map((run) => (
          <button
            key={run.number}
            type="button"
            className={`run-bar ${run.status.toLowerCase()}`}
            aria-label={describe(run)}
            aria-pressed={run === shown}
            onClick={() => setPicked(run === runs.at(-1) ? undefined : run.number)}
          >
            <span className="run-value">{(runs.length <= 16 || run === shown) && print(run[key])}</span>
            <span className="run-fill" style={{ height: `${(run[key] / highest) * 64}px` }} />
            <span className="run-number">
              {run.notes.length > 0 && <TriangleAlert />}
              {run.number}
            </span>
          </button>
        ))}
      </div>
      {shown && (
        <p className="clip" role="status" aria-label="Chosen run" title={shown.notes.join("\n")}>
          {describe(shown)}
          <span className="muted">
            {[new Date(shown.startedAt).toLocaleString(), ...shown.notes].map((part) => ` · ${part}`)}
          </span>
        </p>
      )}
    </section>
  );
}
