import { about, answer, server, type Api } from "../api/client";
import type { ManifestDocument } from "../manifest/document";
import { toastError } from "../ui/toasts";
import { Store } from "../values/store";

export const DEFAULT_ENVIRONMENT = "config";
/** Browsers refuse to keep a larger request alive. */
const KEEPALIVE_BYTES = 60_000;

interface Values {
  names: string[];
  chosen: string;
  /** Whether the chosen one has been deleted elsewhere. Runs are then refused until another is chosen. */
  gone: boolean;
  /** Counts the user's changes to test values. A token that rotates is none. */
  edits: number;
  /** Undefined until they have been fetched. */
  values?: Api["TestValue"][];
}

interface Choice {
  name: string;
  id: string;
}

const DEFAULT_CHOICE: Choice = { name: DEFAULT_ENVIRONMENT, id: DEFAULT_ENVIRONMENT };

export function environmentLabel(name: string): string {
  if (name === DEFAULT_ENVIRONMENT) return "default";
  // Only a file that was put there by hand has this name.
  return name.toLowerCase() === "default" ? `${name}.json` : name;
}

/** A connector's sets of test values. Secrets go to the server and never come back. */
export class Environments {
  readonly status: Store<Values>;
  private readonly storageKey: string;
  private choice: Choice;
  private ids = new Map<string, string>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly connector: string,
    private readonly document: ManifestDocument,
  ) {
    this.storageKey = `headwater.environment.v1.${connector}`;
    // A tab keeps its own choice over a reload, and a new tab starts with the latest of any.
    const stored = sessionStorage.getItem(this.storageKey) ?? localStorage.getItem(this.storageKey);
    this.choice = stored === null ? DEFAULT_CHOICE : (JSON.parse(stored) as Choice);
    sessionStorage.setItem(this.storageKey, JSON.stringify(this.choice));
    this.status = new Store<Values>({
      names: [DEFAULT_ENVIRONMENT],
      chosen: this.choice.name,
      gone: false,
      edits: 0,
    });
  }

  /** What to send as a run's environment. It never stands for a later one of the same name. */
  get chosenId(): string {
    return this.choice.id;
  }

  /** Resolves once every change made so far has been sent. */
  settled(): Promise<unknown> {
    return this.queue;
  }

  refresh(): Promise<void> {
    return this.inTurn(async () => {
      this.list(await answer(server.GET("/api/connectors/{name}/environments", about(this.connector))));
      if (!this.status.get().gone) await this.fetchValues(this.chosenId, []);
    });
  }

  async choose(name: string): Promise<void> {
    const choice = { name, id: this.idOf(name) };
    if (choice.id === this.chosenId) return;
    this.choice = choice;
    for (const storage of [sessionStorage, localStorage])
      storage.setItem(this.storageKey, JSON.stringify(choice));
    this.status.update({ chosen: name, gone: false, values: undefined });
    await this.change([]);
  }

  async change(changes: Api["ValueChange"][]): Promise<void> {
    const environment = this.chosenId;
    if (changes.length > 0) this.status.update({ edits: this.status.get().edits + 1 });
    await this.inTurnOrOnClosing(() => this.fetchValues(environment, changes));
  }

  /** Moves an input's values in every environment. The opposite move undoes it. */
  async move(from: readonly string[], to: readonly string[]): Promise<void> {
    // A rename may be committed as the page closes.
    const options = { ...about(this.connector), body: { from: [...from], to: [...to] }, keepalive: true };
    await this.inTurnOrOnClosing(() => answer(server.POST("/api/connectors/{name}/move-values", options)));
    await this.refresh().catch(toastError);
  }

  /** Stores an input's value in every environment that has none, and returns their names. */
  fill(key: string, json: string): Promise<string[]> {
    return this.inTurn(async () => {
      const filled = [];
      for (const name of this.status.get().names) {
        const environment = this.idOf(name);
        const values = await this.fetchValues(environment, []);
        if (values.some(({ path }) => path[0] === key)) continue;
        await this.fetchValues(environment, [{ path: [key], json }]);
        filled.push(name);
      }
      return filled;
    });
  }

  async create(name: string, copyOf?: string): Promise<void> {
    const options = { ...about(this.connector), body: { name, copyOf } };
    await this.inTurn(async () =>
      this.list(await answer(server.POST("/api/connectors/{name}/environments", options))),
    );
    await this.choose(name);
  }

  /** Deletes one, and chooses the default. */
  async delete(name: string): Promise<void> {
    const environment = name === this.choice.name ? this.chosenId : name;
    const params = { path: { name: this.connector, environment } };
    await this.inTurn(() =>
      answer(server.DELETE("/api/connectors/{name}/environments/{environment}", { params })),
    );
    await Promise.all([this.choose(DEFAULT_ENVIRONMENT), this.refresh()]);
  }

  private idOf(name: string): string {
    return name === DEFAULT_ENVIRONMENT ? name : (this.ids.get(name) ?? name);
  }

  private inTurn<Result>(step: () => Promise<Result>): Promise<Result> {
    const done = this.queue.then(step);
    this.queue = done.catch(() => undefined);
    return done;
  }

  /** A change that still waits for its turn when the page closes would never be sent. */
  private inTurnOrOnClosing<Result>(step: () => Promise<Result>): Promise<Result> {
    let sent: Promise<Result> | undefined;
    const send = () => (sent ??= step());
    const sendNow = () => void send();
    addEventListener("pagehide", sendNow);
    return this.inTurn(send).finally(() => removeEventListener("pagehide", sendNow));
  }

  private list({ names, ids }: Api["EnvironmentNames"]): void {
    this.ids = new Map(Object.entries(ids));
    const { name, id } = this.choice;
    const gone = this.idOf(name) !== id;
    this.status.update({ names, gone, ...(gone && { values: [] }) });
  }

  private async fetchValues(environment: string, changes: Api["ValueChange"][]): Promise<Api["TestValue"][]> {
    const params = { path: { name: this.connector, environment } };
    // What is secret is decided by the spec, so the text sent is the last that could be read.
    const body = { text: this.document.reading.get().manifest?.text ?? this.document.text, changes };
    // A value may be committed as the page closes.
    const keepalive = changes.length > 0 && new Blob([JSON.stringify(body)]).size < KEEPALIVE_BYTES;
    const { values } = await answer(
      server.POST("/api/connectors/{name}/environments/{environment}/values", { params, body, keepalive }),
    );
    if (environment === this.chosenId) this.status.update({ values });
    return values;
  }
}
