import { about, answer, ApiException, server, type Api } from "../api/client";
import type { ManifestDocument } from "../manifest/document";
import { Store } from "../values/store";
import { messageOf } from "../values/words";
import { merge } from "../yaml/lines";

const PAUSE_MS = 500;
const RETRY_MS = 3000;

interface Saving {
  unsaved: boolean;
  /** The version on disk, when it and this tab have both changed since they last agreed. */
  conflict?: Api["ManifestText"];
  error?: string;
}

/** Keeps a document and its file the same, and never lets one side overwrite the other unseen. */
export class Autosave {
  readonly status = new Store<Saving>({ unsaved: false });
  private timer?: ReturnType<typeof setTimeout>;
  private queue = Promise.resolve();
  private stopped = false;

  constructor(
    private readonly name: string,
    private readonly document: ManifestDocument,
    private base: Api["ManifestText"],
  ) {
    document.changes.subscribe(() => {
      this.status.update({ unsaved: true });
      this.saveIn(PAUSE_MS);
    });
  }

  save(): Promise<void> {
    clearTimeout(this.timer);
    return this.inTurn(async () => {
      if (this.status.get().conflict) return;
      const text = this.document.file;
      if (text !== this.base.text) {
        const body = { text, baseVersion: this.base.version };
        const { version } = await answer(
          server.PUT("/api/connectors/{name}/manifest", { ...about(this.name), body }),
        );
        this.base = { text, version };
      }
      this.status.update({ unsaved: this.document.file !== text, error: undefined });
    });
  }

  /** Looks at the disk, unless the version said to be there is known. */
  refresh(version?: string): Promise<void> {
    return this.inTurn(async () => {
      if (version === this.base.version && !this.status.get().conflict) return;
      this.meet(await answer(server.GET("/api/connectors/{name}/manifest", about(this.name))));
    });
  }

  /** Both sides' edits together, if they touch different lines. */
  merged(): string | undefined {
    const theirs = this.status.get().conflict?.text;
    return theirs === undefined ? undefined : merge(this.base.text, this.document.file, theirs);
  }

  /** Ends a conflict with the text that the user chose. */
  resolve(file: string): void {
    this.base = this.status.get().conflict ?? this.base;
    this.status.update({ conflict: undefined });
    this.document.load(file);
    void this.save();
  }

  stop(): void {
    this.stopped = true;
  }

  private meet(disk: Api["ManifestText"]): void {
    if (disk.version !== this.base.version) {
      const mine = this.document.file;
      if (mine !== this.base.text && mine !== disk.text) return this.status.update({ conflict: disk });
      this.base = disk;
      this.document.load(disk.text);
    }
    this.status.update({ conflict: undefined });
    void this.save();
  }

  private saveIn(delay: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.save(), delay);
  }

  private inTurn(step: () => Promise<void>): Promise<void> {
    this.queue = this.queue
      .then(() => (this.stopped ? undefined : step()))
      .catch((error: unknown) => {
        if (error instanceof ApiException && error.detail?.current) return this.meet(error.detail.current);
        this.status.update({ error: messageOf(error) });
        this.saveIn(RETRY_MS);
      });
    return this.queue;
  }
}
