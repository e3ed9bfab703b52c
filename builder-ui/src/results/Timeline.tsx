import type { Api } from "../api/client";
import type { Run } from "../session/run";
import { count } from "../values/words";
import { describeSlice } from "./Requests";

const MAX_WINDOWS = 40;

function moment(time: number): string {
  return new Date(time).toISOString().slice(0, 16).replace("T", " ");
}

/** A read's windows on one time axis, with the lookback before its starting state and its checkpoints. */
export function Timeline({
  run,
  stream,
  checkpoints,
}: {
  run: Run;
  stream?: string;
  checkpoints: readonly Api["CheckpointEvent"][];
}) {
  const windows = [...run.slices.values()].flatMap(({ event, pages }) => {
    const [start, end] = [Date.parse(event?.start ?? ""), Date.parse(event?.end ?? "")];
    return event && event.reading === stream && start <= end
      ? { event, start, end, records: pages.reduce((sum, page) => sum + page.emitted, 0) }
      : [];
  });
  if (windows.length === 0) return null;
  const cursor = run.cursors.find(({ reading }) => reading === stream);
  const [from, saved] = [Date.parse(cursor?.from ?? ""), Date.parse(cursor?.saved ?? "")];
  const first = Math.min(...windows.map(({ start }) => start));
  const last = Math.max(...windows.map(({ end }) => end));
  const at = (time: number) => Math.min(Math.max((time - first) / (last - first || 1), 0), 1) * 100;
  const span = (start: number, end: number) => ({ left: `${at(start)}%`, width: `${at(end) - at(start)}%` });
  const marks = checkpoints.flatMap(({ cursor: time, starting }) =>
    time === undefined ? [] : { time: Date.parse(time), starting },
  );
  return (
    <figure className="timeline" aria-label="Timeline">
      {from < saved && (
        <div className="lane">
          <span>Lookback</span>
          <div className="track">
            <div className="bar lookback" style={span(from, saved)} />
          </div>
          <span />
        </div>
      )}
      {windows.slice(0, MAX_WINDOWS).map(({ event, start, end, records }, index) => (
        <div key={event.id} className="lane" title={describeSlice(event)}>
          <span>Window {index + 1}</span>
          <div className="track">
            <div className="bar" style={span(start, end)} />
          </div>
          <span className="muted">{count(records, "record")}</span>
        </div>
      ))}
      {windows.length > MAX_WINDOWS && (
        <p className="hint">And {count(windows.length - MAX_WINDOWS, "more window")}.</p>
      )}
      <div className="lane">
        <span>Checkpoints</span>
        <div className="track">
          {marks.map(({ time, starting }, index) => (
            <div
              key={index}
              className={`checkpoint ${starting ? "starting" : ""}`}
              style={{ left: `${at(time)}%` }}
              title={`${moment(time)} UTC`}
            />
          ))}
        </div>
        <span />
      </div>
      <div className="lane">
        <span className="muted">UTC</span>
        <div className="axis">
          <span>{moment(first)}</span>
          <span>{moment(last)}</span>
        </div>
      </div>
      {cursor && (
        <figcaption className="hint">
          <code>{cursor.field}</code> is read from {moment(from)}
          {from < saved
            ? `, which looks back from the saved ${moment(saved)}.`
            : cursor.saved
              ? ", the saved state."
              : ", as there is no saved state."}
        </figcaption>
      )}
    </figure>
  );
}
