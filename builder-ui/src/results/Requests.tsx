import { ArrowLeftRight, ChevronRight, Flag } from "lucide-react";
import { useState } from "react";
import type { Api } from "../api/client";
import type { Run, Slice } from "../session/run";
import { useSession } from "../session/session";
import { display, objectOr, tryParseJson } from "../values/json";
import { ExchangeView, Status } from "./Exchange";
import { duration, Nothing } from "./Outcome";
import { pickRecordPath } from "./recordPath";
import { VirtualList } from "./VirtualList";

type Row = { slice: Slice } & (
  | { kind: "title"; number: number }
  | { kind: "stop" }
  | { kind: "exchange"; exchange: Api["ExchangeEvent"] }
  | { kind: "cached"; page: Api["PageEvent"] }
);

const PURPOSES = { RECORDS: "", PARENT: "Parent", AUTHENTICATION: "Token", LOOKUP: "Lookup" };

export function describeSlice(event: Api["SliceEvent"]): string {
  const partition = Object.entries(objectOr(tryParseJson(event.partition))).filter(
    ([key]) => key !== "parent_slice",
  );
  const window = Object.values(objectOr(tryParseJson(event.window)))
    .map(display)
    .join(" → ");
  return [...partition.map(([key, value]) => `${key} ${display(value)}`), window].filter(Boolean).join(" · ");
}

function rowsOf(run: Run): Row[] {
  const numbers = new Map<string | undefined, number>();
  return [...run.slices.values()].flatMap((slice): Row[] => {
    const number = (numbers.get(slice.event?.reading) ?? 0) + 1;
    numbers.set(slice.event?.reading, number);
    return [
      { slice, kind: "title", number },
      ...slice.exchanges.map((exchange): Row => ({ slice, kind: "exchange", exchange })),
      ...slice.pages
        .filter((page) => page.exchange === undefined)
        .map((page): Row => ({ slice, kind: "cached", page })),
      ...(slice.stopped ? [{ slice, kind: "stop" } as const] : []),
    ];
  });
}

function Counts({ page }: { page: Api["PageEvent"] }) {
  return (
    <span className="muted whole">
      {page.extracted} extracted · {page.filtered} filtered · {page.emitted} emitted
    </span>
  );
}

export function Requests({ run }: { run: Run }) {
  const session = useSession();
  const [toggled, setToggled] = useState<{ id?: number }>();
  if (run.slices.size === 0) return <Nothing run={run} icon={ArrowLeftRight} what="requests" />;
  // The request to look at is opened unasked: the one that failed, or the only one.
  const only = run.requests === 1 ? run.lastExchange?.id : undefined;
  const suspect = run.finished && (run.failures[0]?.exchange ?? only);
  const opened = toggled ? toggled.id : suspect;
  const rows = rowsOf(run);

  const draw = (row: Row) => {
    const { event, pages, stopped } = row.slice;
    if (row.kind === "title") {
      return (
        <div className="slice-title">
          <strong className="whole">
            {event
              ? `${event.reading === run.stream ? "Slice" : `${event.reading}, slice`} ${row.number}`
              : "Outside any slice"}
          </strong>
          <code className="clip muted" title={event && describeSlice(event)}>
            {event && describeSlice(event)}
          </code>
        </div>
      );
    }
    if (row.kind === "stop") {
      return (
        <div className="stopped">
          <Flag />
          <span>
            <strong>Paging stopped:</strong> {stopped}
          </span>
        </div>
      );
    }
    if (row.kind === "cached") {
      return (
        <div className="line">
          <span className="grow">Page {row.page.page}, from the cache</span> <Counts page={row.page} />
        </div>
      );
    }
    const { id, http, purpose, page, retry, reading } = row.exchange;
    const counts = pages.find(({ exchange }) => exchange === id);
    const pick =
      event && reading !== undefined && (purpose === "RECORDS" || purpose === "PARENT")
        ? (path: readonly string[]) => pickRecordPath(session, run, run.subject(event.stream, reading), path)
        : undefined;
    return (
      <div className="exchange">
        <button
          type="button"
          className="exchange-head disclosure"
          aria-expanded={opened === id}
          onClick={() => setToggled({ id: opened === id ? undefined : id })}
        >
          <ChevronRight />
          <span className="grow">
            <span className="row">
              <Status http={http} />
              {page !== undefined && <strong className="whole">Page {page}</strong>}
              {PURPOSES[purpose] && <span className="chip">{PURPOSES[purpose]}</span>}
              {retry > 0 && <span className="chip warning">Retry {retry}</span>}
              <span className="grow" />
              {counts && <Counts page={counts} />}
              <span className="muted time">{duration(http.elapsedMs)}</span>
            </span>
            <code className="clip">
              {http.method} {http.url.replace(/^\w+:\/\/[^/]+/, "").replace(/%3A/g, ":")}
            </code>
          </span>
        </button>
        {opened === id && <ExchangeView http={http} onPickList={pick} />}
      </div>
    );
  };
  return (
    <VirtualList count={rows.length} rowHeight={50} aria-label="Requests">
      {(index) => rows[index] && draw(rows[index])}
    </VirtualList>
  );
}
