import type { Api } from "../api/client";
import type { Manifest, Stream } from "../manifest/manifest";
import { fitColumns } from "../values/records";
import { sameJson } from "../values/json";
import { Store } from "../values/store";
import { sentence } from "../values/words";
import type { Basis } from "./basis";
import { isDismissed, placeOf, type Doubt, type Subject } from "./doubts";
import { locator, type Locate, type Mark, type Spot } from "./marks";

/** The fields of a stream that decide what it reads. */
const READ_BY = [
  "retriever",
  "incremental_sync",
  "primary_key",
  "transformations",
  "$parameters",
  "full_refresh_stream",
  "incremental_stream",
];

/** The codes that dismiss the server's own findings. The others cannot be false alarms, or are no doubts. */
const CODES: Partial<Record<Api["WarningKind" | "RunWarningKind"], string>> = {
  MISSING_PRIMARY_KEY: "key-missing",
  DUPLICATE_PRIMARY_KEY: "key-repeated",
  MISSING_CURSOR: "cursor-missing",
  NOTHING_REQUESTED: "nothing-requested",
  ENGINE: "warning-logged",
};

export type RunKind = "read" | "check" | "discover";

export interface Slice {
  /** Undefined for the requests that belong to no slice. */
  event?: Api["SliceEvent"];
  exchanges: Api["ExchangeEvent"][];
  pages: Api["PageEvent"][];
  stopped?: string;
}

export interface RecordText {
  stream: string;
  json: string;
}

export interface Failure extends Mark {
  stream?: string;
  stackTrace?: string;
  /** The id of the request that it came of. */
  exchange?: number;
  /** Whether the test values may be its cause. */
  aboutValues: boolean;
}

/** The states that a read starts from, by stream. The key of all streams together is empty. */
export type States = ReadonlyMap<string, string>;

/** What a run has reported so far. Its lists only grow; `progress` says when they have. */
export class Run {
  private static started = 0;
  readonly key = ++Run.started;
  readonly progress = new Store({ events: 0 });
  readonly records: RecordText[] = [];
  /** For each stream, its records' top-level fields with the characters that their columns need. */
  readonly columns = new Map<string, Map<string, number>>();
  readonly messages: Api["MessageEvent"][] = [];
  readonly logs: Api["LogEvent"][] = [];
  readonly slices = new Map<number | undefined, Slice>();
  readonly cursors: Api["CursorEvent"][] = [];
  readonly checkpoints: Api["CheckpointEvent"][] = [];
  private readonly estimates = new Map<string, number>();
  readonly limits: Api["LimitEvent"][] = [];
  readonly summaries: Api["SummaryEvent"][] = [];
  readonly failures: Failure[] = [];
  readonly doubts: Doubt[] = [];
  /** The streams that it has begun to read or has summed up. */
  readonly streams = new Set<string>();
  readonly templates: { spot?: Spot; json: string }[] = [];
  catalog?: Api["DiscoveredStream"][];
  lastExchange?: Api["ExchangeEvent"];
  requests = 0;
  id?: string;
  finished?: Api["FinishedEvent"];
  cancelling = false;
  /** The wait under way, which ends at a time of `performance.now`. */
  wait?: { cause: string; until: number };
  /** The step under way in making the Python environment. */
  preparing?: string;
  /** An authenticator whose new refresh token only the IDE has kept. */
  rotated?: Spot;
  /** What answers in place of the API, if it is offline. */
  replaying?: string;
  /** The latest request, while neither a page nor a failure has come of it. */
  private unsettled?: Api["ExchangeEvent"];
  private readonly locate: Locate;

  constructor(
    readonly kind: RunKind,
    /** Undefined if all streams are read. */
    readonly stream: string | undefined,
    readonly states: States,
    readonly basis: Basis,
    private readonly manifest: Manifest | undefined,
  ) {
    this.locate = locator(basis.text, manifest);
  }

  /** How far the streams whose size the API has told have come. */
  get estimate(): { read: number; expected: number } | undefined {
    if (this.estimates.size === 0) return undefined;
    const read = this.records.filter(({ stream }) => this.estimates.has(stream)).length;
    return {
      read,
      expected: Math.max(
        read,
        [...this.estimates.values()].reduce((sum, size) => sum + size),
      ),
    };
  }

  /** Whether it read records of the stream beyond doubt, as it and the Python now are. */
  worked({ name: stream, path }: Stream, now: Manifest, python: string | undefined): boolean {
    const before = this.manifest;
    const then = before?.streams.find(({ name }) => name === stream);
    return (
      then !== undefined &&
      python === this.basis.components?.text &&
      ![...this.failures, ...this.doubts].some((found) => (found.stream ?? stream) === stream) &&
      this.summaries.some((summary) => summary.stream === stream && summary.records > 0) &&
      (before === now ||
        READ_BY.every((key) => sameJson(before?.value([...then.path, key]), now.value([...path, key]))))
    );
  }

  subject(stream: string, reading = stream): Subject {
    const fromState = this.checkpoints.some((each) => each.starting && each.stream === stream);
    return { stream, reading, fromState };
  }

  add(events: readonly Api["RunEvent"][]): void {
    for (const event of events) this.file(event);
  }

  publish(): void {
    this.progress.update({ events: this.progress.get().events + 1 });
  }

  private addRecord(stream: string, json: string): void {
    this.records.push({ stream, json });
    const columns = this.columns.get(stream) ?? new Map<string, number>();
    this.columns.set(stream, columns);
    fitColumns(columns, json);
  }

  private addFailure({ stream, message, position, stackTrace }: Api["FailureEvent"]): void {
    const exchange = this.unsettled;
    this.unsettled = undefined;
    const status = exchange?.http.status;
    const refused =
      status === 401 || status === 403 || (status === 400 && exchange?.purpose === "AUTHENTICATION");
    const file = position?.file ?? "manifest.yaml";
    const code = this.basis.components?.text;
    const python =
      file === "components.py" && code !== undefined && position?.line
        ? { file: code, line: position.line }
        : undefined;
    this.failures.push({
      severity: "error",
      message: file === "manifest.yaml" || python ? message : `${file}: ${message}`,
      python,
      // The server names the requester, but what a 401 refuses is its authenticator.
      spot: this.locate(position, status === 401 ? "authenticator" : undefined),
      stream,
      stackTrace,
      exchange: exchange?.id,
      aboutValues: file.startsWith("secrets/") || (refused && this.replaying === undefined),
    });
  }

  private addDoubt({ stream, reading, code, evidence, cure, position, change }: Api["DoubtEvent"]): void {
    const subject = this.subject(stream, reading);
    const place = placeOf(this.manifest, subject, code, this.locate(position), change?.field);
    const words = { message: sentence(evidence), advice: sentence(cure) };
    this.doubts.push({ severity: "warning", ...words, stream, code, subject, change, ...place });
  }

  private addWarning({ kind, stream = this.stream, message, position }: Api["WarningEvent"]): void {
    const lacking = this.cursors.some(({ reading }) => reading === stream) ? "NO_WINDOW" : "NO_PARTITION";
    const place =
      kind === "NOTHING_REQUESTED" && stream !== undefined
        ? placeOf(this.manifest, this.subject(stream), lacking, undefined)
        : { spot: this.locate(position) };
    const aboutState = kind === "STATE_UNUSED";
    this.addFinding({ message: sentence(message), stream, code: CODES[kind], aboutState, ...place });
  }

  private addSummary(summary: Api["SummaryEvent"]): void {
    const { stream, warnings } = summary;
    this.summaries.push(summary);
    this.streams.add(stream);
    const cursorDoubted = this.doubts.some(
      ({ code, subject }) => code === "cursor-unreadable" && subject?.reading === stream,
    );
    for (const { kind, message } of warnings) {
      const code = CODES[kind];
      if (!code || (kind === "MISSING_CURSOR" && cursorDoubted)) continue;
      this.addFinding({
        message,
        stream,
        code,
        ...placeOf(this.manifest, this.subject(stream), code, undefined),
      });
    }
  }

  private addFinding(finding: Omit<Doubt, "severity" | "subject">): void {
    const { stream, code } = finding;
    const subject = stream === undefined ? undefined : this.subject(stream);
    if (subject && code && isDismissed(this.manifest, subject, code)) return;
    this.doubts.push({ severity: "warning", subject, ...finding });
  }

  private slice(id: number | undefined): Slice {
    const slice = this.slices.get(id) ?? { exchanges: [], pages: [] };
    this.slices.set(id, slice);
    return slice;
  }

  private file(event: Api["RunEvent"]): unknown {
    switch (event.type) {
      case "started":
        return (this.id = event.runId);
      case "message":
        if (event.kind === "RECORD") this.addRecord(event.stream ?? "", event.data ?? "{}");
        return this.messages.push(event);
      case "log":
        return this.logs.push(event);
      case "cursor":
        return this.cursors.push(event);
      case "slice":
        this.streams.add(event.stream);
        this.unsettled = undefined;
        return (this.slice(event.id).event = event);
      case "exchange":
        this.requests++;
        this.lastExchange = this.unsettled = event;
        this.wait = undefined;
        return this.slice(event.slice).exchanges.push(event);
      case "page":
        this.unsettled = undefined;
        return this.slice(event.slice).pages.push(event);
      case "pagingStopped":
        return (this.slice(event.slice).stopped = event.reason);
      case "checkpoint":
        return this.checkpoints.push(event);
      case "estimate":
        return this.estimates.set(event.stream, event.records);
      case "limit":
        return this.limits.push(event);
      case "doubt":
        return this.addDoubt(event);
      case "warning":
        return this.addWarning(event);
      case "rotation":
        return (this.rotated = this.locate(event.position));
      case "wait":
        return (this.wait = { cause: event.cause, until: performance.now() + event.durationMs });
      case "preparation":
        return (this.preparing = event.step);
      case "replay":
        return (this.replaying = event.source);
      case "failure":
        return this.addFailure(event);
      case "templates":
        return this.templates.push(
          ...event.values.map(({ json, ...at }) => ({
            json,
            spot: this.locate({ ...at, file: "manifest.yaml" }),
          })),
        );
      case "summary":
        return this.addSummary(event);
      case "catalog":
        return (this.catalog = event.streams);
      case "finished":
        this.wait = this.preparing = undefined;
        return (this.finished = event);
    }
  }
}
