import { answer, ApiException, readEvents, server, type Api } from "../api/client";
import { Store } from "../values/store";
import { MAX_PROBES } from "./drafting";
import { usualPicks } from "./endpoints";

interface Status {
  /** What the form holds. */
  url: string;
  text: string;
  outline?: Api["OpenApiOutline"];
  filter: string;
  paths: ReadonlySet<string>;
  baseUrl: string;
  name: string;
  authentication?: string;
  values: Readonly<Record<string, string>>;
  maxProbes: number;
  draft?: Api["OpenApiDraft"];
  /** The requests that the draft rests on, or while probing those so far. */
  sent: Api["SentRequest"][];
  probing: boolean;
}

/**
 * A description on its way to a connector. It outlives the pages, so that Back loses nothing, and
 * it is kept only in memory, since it holds credentials.
 */
export class Importing {
  readonly status = new Store<Status>({
    url: "",
    text: "",
    filter: "",
    paths: new Set(),
    baseUrl: "",
    name: "",
    values: {},
    maxProbes: MAX_PROBES,
    sent: [],
    probing: false,
  });
  private file: Api["OpenApiFile"] = {};
  private runId?: string;
  private connection?: AbortController;

  /** The same file keeps what was picked. The credentials for one API never pass to another. */
  async list(file: Api["OpenApiFile"]): Promise<void> {
    const outline = await answer(server.POST("/api/openapi/endpoints", { body: file }));
    const isSame = file.document === this.file.document && file.url === this.file.url;
    const { paths } = this.status.get();
    this.file = file;
    this.status.update(
      isSame
        ? {
            outline,
            paths: new Set(outline.endpoints.map(({ path }) => path).filter((path) => paths.has(path))),
          }
        : {
            outline,
            filter: "",
            paths: new Set(usualPicks(outline.endpoints)),
            baseUrl: outline.baseUrl ?? "",
            name: outline.suggestedName,
            authentication: undefined,
            values: {},
            draft: undefined,
          },
    );
  }

  /** Other endpoints may not accept the authentication that was chosen. */
  pick(changed: readonly string[], picked: boolean): void {
    const paths = new Set(this.status.get().paths);
    for (const path of changed) {
      if (picked) paths.add(path);
      else paths.delete(path);
    }
    this.status.update({ paths, authentication: undefined, draft: undefined });
  }

  /** The test values of the draft's inputs. */
  givenValues(): Api["InputValue"][] {
    const { draft, values } = this.status.get();
    return (draft?.inputs ?? [])
      .map(({ name }) => ({ name, value: Object.hasOwn(values, name) ? (values[name] ?? "").trim() : "" }))
      .filter(({ value }) => value !== "");
  }

  generate(): Promise<Api["GeneratedManifest"]> {
    return this.withSelection((body) => answer(server.POST("/api/openapi/manifest", { body })));
  }

  /** With a limit of 0, no request goes to the API. Resolves to nothing if it was abandoned. */
  async makeDraft(maxProbes: number): Promise<Api["OpenApiDraft"] | undefined> {
    this.abandon();
    const connection = (this.connection = new AbortController());
    const earlier = this.status.get().sent;
    this.status.update({ sent: [], probing: maxProbes > 0 });
    try {
      const lines = await this.withSelection((selection) => {
        const body = { selection, values: this.givenValues(), maxProbes };
        return answer(
          server.POST("/api/openapi/probes", { body, signal: connection.signal, parseAs: "stream" }),
        );
      });
      for await (const events of readEvents<Api["DraftEvent"]>(lines)) {
        for (const event of events) {
          if (event.type === "started") this.runId = event.runId;
          if (event.type === "sent") this.status.update({ sent: [...this.status.get().sent, event.request] });
          if (event.type === "failed") throw new Error(event.message);
          if (event.type === "imported") {
            this.status.update({ draft: event.draft });
            return event.draft;
          }
        }
      }
      throw new Error("The connection to the server ended early.");
    } catch (failure) {
      if (this.connection === connection) this.status.update({ sent: earlier });
      if (connection.signal.aborted) return undefined;
      throw failure;
    } finally {
      if (this.connection === connection) this.status.update({ probing: false });
    }
  }

  /** The draft is then made of what is known so far. */
  async stop(): Promise<void> {
    const id = this.runId;
    if (id === undefined) return this.abandon();
    await answer(server.DELETE("/api/runs/{id}", { params: { path: { id } } }));
  }

  abandon(): void {
    this.connection?.abort();
    this.runId = undefined;
  }

  /** The server keeps only the latest descriptions, so one that it has dropped is sent again. */
  private async withSelection<Result>(
    call: (selection: Api["OpenApiSelection"]) => Promise<Result>,
  ): Promise<Result> {
    const send = () => {
      const { outline, paths, baseUrl, authentication } = this.status.get();
      const picked = (outline?.endpoints ?? []).map(({ path }) => path).filter((path) => paths.has(path));
      return call({ outline: outline?.id, paths: picked, baseUrl, authentication });
    };
    try {
      return await send();
    } catch (failure) {
      if (!(failure instanceof ApiException && failure.detail?.code === "NOT_FOUND")) throw failure;
      await this.list(this.file);
      return send();
    }
  }
}

export const importing = new Importing();
