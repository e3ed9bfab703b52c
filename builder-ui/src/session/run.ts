import type { Api } from "../api/client";
import { Store } from "../values/store";
import { sentence } from "../values/words";
import type { Locate, Mark, Spot } from "./marks";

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

/** What a run has reported so far. Its lists only grow; `progress` says when they have. */
export class Run {
  private static started = 0;
  readonly key = ++Run.started;
  readonly progress = new Store({ events: 0 });
  readonly records: RecordText[] = [];
  /** For each stream, its records' top-level fields with the length of the longest value. */
  readonly columns = new Map<string, Map<string, number>>();
  readonly messages: Api["MessageEvent"][] = [];
  readonly logs: Api["LogEvent"][] = [];
  readonly slices = new Map<number | undefined, Slice>();
  readonly cursors: Api["CursorEvent"][] = [];
  readonly checkpoints: Api["CheckpointEvent"][] = [];
  private readonly estimates = new Map<string, number>();
  readonly limits: Api["LimitEvent"][] = [];
  readonly summaries: Api["SummaryEvent"][] = [];
  readonly failures: (Mark & { stream?: string; stackTrace?: string })[] = [];
  readonly doubts: (Mark & Api["DoubtEvent"])[] = [];
  readonly templates: { spot?: Spot; json: string }[] = [];
  catalog?: Api["DiscoveredStream"][];
  lastExchange?: Api["ExchangeEvent"];
  requests = 0;
  id?: string;
  finished?: Api["FinishedEvent"];
  cancelling = false;

  constructor(
    readonly kind: RunKind,
    /** Undefined if all streams are read. */
    readonly stream: string | undefined,
    readonly resumed: boolean,
    /** The manifest that was run. */
    readonly text: string,
    private readonly locate: Locate,
  ) {}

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

  worked(stream: string): boolean {
    return (
      this.failures.length === 0 &&
      !this.doubts.some((doubt) => doubt.stream === stream) &&
      this.summaries.some((summary) => summary.stream === stream && summary.records > 0)
    );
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
    // Only lengths are taken from this fast parse, which rounds numbers.
    for (const [name, value] of Object.entries(JSON.parse(json) as object)) {
      const length = typeof value === "string" ? value.length : JSON.stringify(value).length + 1;
      columns.set(name, Math.max(columns.get(name) ?? 0, length));
    }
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
        return (this.slice(event.id).event = event);
      case "exchange":
        this.requests++;
        this.lastExchange = event;
        return this.slice(event.slice).exchanges.push(event);
      case "page":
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
        return this.doubts.push({
          ...event,
          severity: "warning",
          message: sentence(event.evidence),
          advice: sentence(event.cure),
          spot: this.locate(event.position),
        });
      case "failure": {
        // The server names the requester, but what a 401 refuses is its authenticator.
        const refused = this.lastExchange?.http.status === 401;
        const spot = this.locate(event.position, refused ? "authenticator" : undefined);
        const elsewhere =
          event.position && event.position.file !== "manifest.yaml" ? `${event.position.file}: ` : "";
        return this.failures.push({ ...event, severity: "error", message: elsewhere + event.message, spot });
      }
      case "templates":
        return this.templates.push(
          ...event.values.map(({ json, ...at }) => ({
            json,
            spot: this.locate({ ...at, file: "manifest.yaml" }),
          })),
        );
      case "summary":
        return this.summaries.push(event);
      case "catalog":
        return (this.catalog = event.streams);
      case "finished":
        return (this.finished = event);
    }
  }
}
