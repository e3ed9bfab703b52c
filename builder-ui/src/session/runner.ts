import { about, answer, readEvents, ApiException, server, type Api } from "../api/client";
import { Store } from "../values/store";
import { messageOf } from "../values/words";
import { basisOf, type Sources } from "./basis";
import { Run, type RunKind, type States } from "./run";

const REDRAW_MS = 50;
const LIMITS = "headwater.limits.v1";

interface Running {
  shown?: Run;
  active?: Run;
  /** The last run shown that has ended. The editor keeps its findings in place during the next. */
  ended?: Run;
  limits: Api["ReadLimits"];
  /** Whether runs are answered from recorded responses. */
  offline: boolean;
  states: States;
}

/** Starts and cancels a connector's runs, one at a time, and keeps each stream's last read. */
export class Runner {
  readonly status: Store<Running>;
  private readonly lastReads = new Map<string | undefined, Run>();
  private readonly samples = new Map<string, string>();
  private connection?: AbortController;

  constructor(
    private readonly connector: string,
    private readonly sources: Sources,
    defaults: Api["ReadLimits"],
  ) {
    const limits = { ...defaults, ...(JSON.parse(localStorage.getItem(LIMITS) ?? "{}") as object) };
    this.status = new Store<Running>({ limits, offline: false, states: new Map() });
  }

  /** The later of the stream's own last read and the last read of all streams. */
  lastRead(stream: string | undefined): Run | undefined {
    const [own, all] = [this.lastReads.get(stream), this.lastReads.get(undefined)];
    const covers = all && (stream === undefined || !all.finished || all.streams.has(stream));
    return covers && all.key > (own?.key ?? 0) ? all : own;
  }

  /** The states that a read of a stream would start from. A read of all streams takes every one. */
  statesFor(stream: string | undefined): States {
    const applies = (key: string) => stream === undefined || key === stream || key === "";
    return new Map([...this.status.get().states].filter(([key]) => applies(key)));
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

  startFrom(stream: string | undefined, state: string): void {
    if (state.trim() === "") return this.clearStates(stream);
    this.status.update({ states: new Map(this.status.get().states).set(stream ?? "", state) });
  }

  clearStates(stream: string | undefined): void {
    const cleared = this.statesFor(stream);
    this.status.update({
      states: new Map([...this.status.get().states].filter(([key]) => !cleared.has(key))),
    });
  }

  async start(kind: RunKind, stream?: string): Promise<void> {
    const { document, components, environments } = this.sources;
    if (components.servesIn(document.text)) await components.permit(document.text);
    this.connection?.abort();
    const { signal } = (this.connection = new AbortController());
    const states = kind === "read" ? this.statesFor(stream) : new Map<string, string>();
    const basis = basisOf(this.sources);
    const run = new Run(kind, stream, states, basis, document.manifest);
    if (kind === "read") this.lastReads.set(stream, run);
    this.status.update({ shown: run, active: run });
    const began = performance.now();
    let redraw: ReturnType<typeof setTimeout> | undefined;
    try {
      await environments.settled();
      for await (const events of readEvents(await this.request(run, signal))) {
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

  private request({ kind, stream, states, basis }: Run, signal: AbortSignal) {
    const options = { ...about(this.connector), parseAs: "stream", signal } as const;
    const body = { text: basis.text, components: basis.components, environment: basis.environment };
    const { offline, limits } = this.status.get();
    if (kind !== "read")
      return answer(
        server.POST(`/api/connectors/{name}/${kind}`, { ...options, body: { ...body, offline } }),
      );
    const reading = {
      streams: stream === undefined ? undefined : [stream],
      limits,
      state: states.get(""),
      streamStates: Object.fromEntries([...states].filter(([key]) => key !== "")),
    };
    const way = offline ? "replay" : "read";
    return answer(
      server.POST(`/api/connectors/{name}/${way}`, { ...options, body: { ...body, ...reading } }),
    );
  }
}
