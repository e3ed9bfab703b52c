import { about, answer, readEvents, ApiException, server, type Api } from "../api/client";
import type { ManifestDocument } from "../manifest/document";
import { Store } from "../values/store";
import { messageOf } from "../values/words";
import type { Environments } from "./environments";
import { locator } from "./marks";
import { Run, type RunKind } from "./run";

const REDRAW_MS = 50;
const LIMITS = "headwater.limits.v1";

interface Running {
  shown?: Run;
  active?: Run;
  /** The last run shown that has ended. The editor keeps its findings in place during the next. */
  ended?: Run;
  limits: Api["ReadLimits"];
  /** Whether test reads are answered from recorded responses. */
  offline: boolean;
  /** The state that a stream's test reads start from. The key of all streams together is empty. */
  states: ReadonlyMap<string, string>;
}

/** Starts and cancels a connector's runs, one at a time, and keeps each stream's last read. */
export class Runner {
  readonly status: Store<Running>;
  private readonly lastReads = new Map<string | undefined, Run>();
  private readonly samples = new Map<string, string>();
  private connection?: AbortController;

  constructor(
    private readonly name: string,
    private readonly document: ManifestDocument,
    private readonly environments: Environments,
    defaults: Api["ReadLimits"],
  ) {
    const limits = { ...defaults, ...(JSON.parse(localStorage.getItem(LIMITS) ?? "{}") as object) };
    this.status = new Store<Running>({ limits, offline: false, states: new Map() });
  }

  lastRead(stream: string | undefined): Run | undefined {
    return this.lastReads.get(stream) ?? this.lastReads.get(undefined);
  }

  /** A record of the stream as JSON text, which outlasts a later read that failed. */
  sampleOf(stream: string | undefined): string | undefined {
    return this.samples.get(stream ?? "");
  }

  setLimits(limits: Api["ReadLimits"]): void {
    this.status.update({ limits });
    localStorage.setItem(LIMITS, JSON.stringify(limits));
  }

  show(stream: string): void {
    const shown = this.lastRead(stream);
    this.status.update({ shown, ended: shown?.finished && shown });
  }

  startFrom(stream: string | undefined, state: string | undefined): void {
    const states = new Map(this.status.get().states);
    if (state === undefined) states.delete(stream ?? "");
    else states.set(stream ?? "", state);
    this.status.update({ states });
  }

  async start(kind: RunKind, stream?: string): Promise<void> {
    this.connection?.abort();
    const { signal } = (this.connection = new AbortController());
    const { text, manifest } = this.document;
    const state = kind === "read" ? this.status.get().states.get(stream ?? "") : undefined;
    const run = new Run(kind, stream, state !== undefined, text, locator(text, manifest));
    if (kind === "read") this.lastReads.set(stream, run);
    this.status.update({ shown: run, active: run });
    const began = performance.now();
    let redraw: ReturnType<typeof setTimeout> | undefined;
    try {
      await this.environments.settled();
      for await (const events of readEvents(await this.request(run, text, state, signal))) {
        const first = run.records.length === 0;
        run.add(events);
        if (first && run.records.length > 0) run.publish();
        redraw ??= setTimeout(() => {
          redraw = undefined;
          run.publish();
        }, REDRAW_MS);
      }
      if (!run.finished) throw new Error("The connection to the server ended before the run did.");
    } catch (error) {
      const position = error instanceof ApiException ? error.detail?.position : undefined;
      if (!signal.aborted) run.add([{ type: "failure", message: messageOf(error), position }]);
      run.add([
        {
          type: "finished",
          outcome: signal.aborted ? "CANCELLED" : "FAILED",
          elapsedMs: performance.now() - began,
        },
      ]);
    }
    for (const record of run.records) this.samples.set(record.stream, record.json);
    run.publish();
    if (this.status.get().shown === run) this.status.update({ ended: run });
    if (this.status.get().active === run) this.status.update({ active: undefined });
  }

  /** Asks the server to stop, so that it still reports on what was read. A second call hangs up. */
  cancel(): void {
    const { active } = this.status.get();
    const connection = this.connection;
    if (!active?.id || active.cancelling) return connection?.abort();
    active.cancelling = true;
    active.publish();
    server.DELETE("/api/runs/{id}", { params: { path: { id: active.id } } }).catch(() => connection?.abort());
  }

  private request({ kind, stream }: Run, text: string, state: string | undefined, signal: AbortSignal) {
    const options = { ...about(this.name), parseAs: "stream", signal } as const;
    const body = { text, environment: this.environments.status.get().chosen };
    if (kind !== "read") return answer(server.POST(`/api/connectors/{name}/${kind}`, { ...options, body }));
    const reading = {
      streams: stream === undefined ? undefined : [stream],
      limits: this.status.get().limits,
      state,
    };
    const way = this.status.get().offline ? "replay" : "read";
    return answer(
      server.POST(`/api/connectors/{name}/${way}`, { ...options, body: { ...body, ...reading } }),
    );
  }
}
