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

/** Edits that were not saved when the page was left, with the version that they were made to. */
interface Draft {
  base: Api["ManifestText"];
  file: string;
}

/** Keeps a document and its file the same, and never lets one side overwrite the other unseen. */
export class Autosave {
  readonly status = new Store<Saving>({ unsaved: false });
  private timer?: ReturnType<typeof setTimeout>;
  private queue = Promise.resolve();
  private readonly life = new AbortController();

  constructor(
    private readonly id: string,
    private readonly document: ManifestDocument,
    private base: Api["ManifestText"],
  ) {
    document.changes.subscribe(() => {
      this.status.update({ unsaved: true });
      this.saveIn(PAUSE_MS);
    });
    this.restoreDraft();
    addEventListener("pagehide", () => this.keepDraft(), { signal: this.life.signal });
  }

  save(): Promise<void> {
    clearTimeout(this.timer);
    return this.inTurn(async () => {
      if (this.status.get().conflict) return;
      const text = this.document.file;
      if (text !== this.base.text) {
        const body = { text, baseVersion: this.base.version };
        const { version } = await answer(
          server.PUT("/api/connectors/{name}/manifest", { ...about(this.id), body }),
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
      this.meet(await answer(server.GET("/api/connectors/{name}/manifest", about(this.id))));
    });
  }

  /** Both sides' edits together, if they touch different lines. */
  merged(): string | undefined {
    const theirs = this.status.get().conflict?.text;
    return theirs === undefined ? undefined : merge(this.base.text, this.document.file, theirs);
  }

  /** Ends a conflict with the text that the user chose. */
  resolve(file: string): void {
    const disk = this.status.get().conflict;
    if (!disk) return;
    // Dropping this tab's edits is a step that can be undone. Taking the other side's is not.
    if (file === disk.text) this.document.replace(this.base.text);
    this.document.load(file);
    this.base = disk;
    this.status.update({ conflict: undefined });
    void this.save();
  }

  stop(): void {
    this.life.abort();
  }

  private get draftKey(): string {
    return `headwater.draft.v1.${this.id}`;
  }

  /** A save that is under way may not outlive the page. */
  private keepDraft(): void {
    const draft: Draft = { base: this.base, file: this.document.file };
    if (draft.file === draft.base.text) sessionStorage.removeItem(this.draftKey);
    else sessionStorage.setItem(this.draftKey, JSON.stringify(draft));
  }

  private restoreDraft(): void {
    const [disk, draft] = [
      this.base,
      JSON.parse(sessionStorage.getItem(this.draftKey) ?? "null") as Draft | null,
    ];
    sessionStorage.removeItem(this.draftKey);
    if (!draft || draft.file === disk.text) return;
    this.base = draft.base;
    this.document.load(draft.base.text);
    this.document.replace(draft.file);
    this.meet(disk);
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
      .then(() => (this.life.signal.aborted ? undefined : step()))
      .catch((error: unknown) => {
        if (error instanceof ApiException && error.detail?.current) return this.meet(error.detail.current);
        this.status.update({ error: messageOf(error) });
        this.saveIn(RETRY_MS);
      });
    return this.queue;
  }
}
