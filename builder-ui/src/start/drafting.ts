import { answer, readEvents, server, type Api } from "../api/client";
import { Store } from "../values/store";

export const MAX_PROBES = 25;

interface Status {
  request: Api["DraftRequest"];
  /** The command's variables and files, which the form asks for. */
  placeholders: Api["Placeholder"][];
  /** While a draft is being made, the requests so far. */
  sent?: Api["SentRequest"][];
  draft?: Api["Draft"];
  /** Whether the command has become a connector. */
  used: boolean;
}

/**
 * A command on its way to a draft. It outlives the page, so that Back finds it again, and it is
 * kept only in memory, since it holds credentials.
 */
export class Drafting {
  readonly status = new Store<Status>({ request: { command: "" }, placeholders: [], used: false });
  private runId?: string;
  private connection?: AbortController;

  /** A credential or a consent was given for one command, and must not pass to another. */
  setCommand(command: string): void {
    const { maxProbes, values } = this.status.get().request;
    const placeholders = this.status.get().placeholders.filter(({ name }) => command.includes(name));
    const kept = values?.filter(({ placeholder }) =>
      placeholders.some((other) => isSame(other, placeholder)),
    );
    this.status.update({ request: { command, maxProbes, values: kept }, placeholders, used: false });
  }

  change(changes: Partial<Api["DraftRequest"]>): void {
    this.status.update({ request: { ...this.status.get().request, ...changes } });
  }

  fill(placeholder: Api["Placeholder"], value: string): void {
    const others = this.status
      .get()
      .request.values?.filter((given) => !isSame(given.placeholder, placeholder));
    this.change({ values: [...(others ?? []), { placeholder, value }] });
  }

  valueOf(placeholder: Api["Placeholder"]): string | undefined {
    return this.status.get().request.values?.find((given) => isSame(given.placeholder, placeholder))?.value;
  }

  /** Resolves to whether there is a new draft. */
  async send(changes: Partial<Api["DraftRequest"]> = {}): Promise<boolean> {
    this.change(changes);
    this.abandon();
    const connection = (this.connection = new AbortController());
    const options = {
      body: this.status.get().request,
      signal: connection.signal,
      parseAs: "stream",
    } as const;
    this.status.update({ sent: [] });
    try {
      const lines = await answer(server.POST("/api/drafts/stream", options));
      for await (const events of readEvents<Api["DraftEvent"]>(lines)) {
        for (const event of events) {
          this.hear(event);
          if (event.type === "drafted" || event.type === "incomplete") return event.type === "drafted";
        }
      }
      throw new Error("The connection to the server ended early.");
    } catch (failure) {
      if (connection.signal.aborted) return false;
      throw failure;
    } finally {
      if (this.connection === connection) this.status.update({ sent: undefined });
    }
  }

  /** Once the user's own request has been answered, the draft is made of what is known so far. */
  async stop(): Promise<void> {
    const id = this.runId;
    if (id === undefined || !this.status.get().sent?.length) return this.abandon();
    await answer(server.DELETE("/api/runs/{id}", { params: { path: { id } } }));
  }

  abandon(): void {
    this.connection?.abort();
    this.runId = undefined;
  }

  private hear(event: Api["DraftEvent"]): void {
    const { sent = [], placeholders } = this.status.get();
    switch (event.type) {
      case "started":
        this.runId = event.runId;
        return;
      case "sent":
        return this.status.update({ sent: [...sent, event.request] });
      case "incomplete": {
        const added = event.missing.filter(
          (missing) => !placeholders.some((known) => isSame(known, missing)),
        );
        return this.status.update({ placeholders: [...placeholders, ...added] });
      }
      case "drafted":
        return this.status.update({ draft: event.draft });
      case "failed":
        throw new Error(event.message);
    }
  }
}

export const drafting = new Drafting();

function isSame(one: Api["Placeholder"], other: Api["Placeholder"]): boolean {
  return one.source === other.source && one.name === other.name;
}
