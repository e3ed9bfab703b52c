import { about, answer, ApiException, server, type Api } from "../api/client";
import { Store } from "../values/store";
import { messageOf } from "../values/words";
import { merge } from "../yaml/lines";

const PAUSE_MS = 500;
const RETRY_MS = 3000;

type Version = Api["ManifestText"];

/** A file in the workspace. */
export interface Disk<Saved> {
  /** Tells it from every other file that the tab edits. */
  key: string;
  /** Whether edits wait for `save`, as they must where a half-typed file would act. */
  onlyWhenAsked?: boolean;
  read: () => Promise<Saved>;
  /** If another version is there, the refusal's `current` holds that. */
  write: (text: string, baseVersion: string) => Promise<Saved>;
  /** Hears that the document now comes from this version: wholly, or merged with this tab's edits. */
  took?: (saved: Saved, merged?: boolean) => void;
}

interface Editable {
  readonly file: string;
  readonly changes: Store<{ count: number }>;
  load: (file: string) => void;
  replace: (file: string) => void;
}

export function manifestOnDisk(id: string): Disk<Version> {
  return {
    key: id,
    read: () => answer(server.GET("/api/connectors/{name}/manifest", about(id))),
    write: async (text, baseVersion) => {
      const body = { text, baseVersion };
      return {
        text,
        ...(await answer(server.PUT("/api/connectors/{name}/manifest", { ...about(id), body }))),
      };
    },
  };
}

interface Saving<Saved> {
  unsaved: boolean;
  /** The version on disk, when it and this tab have both changed since they last agreed. */
  conflict?: Saved;
  error?: string;
}

/** Edits that were not saved when the page was left, with the version that they were made to. */
interface Draft<Saved> {
  base: Saved;
  file: string;
  unanswered?: string;
}

/** Keeps a document and its file the same, and never lets one side overwrite the other unseen. */
export class Autosave<Saved extends Version = Version> {
  readonly status = new Store<Saving<Saved>>({ unsaved: false });
  private timer?: ReturnType<typeof setTimeout>;
  private queue = Promise.resolve();
  /** The text of a save whose answer has not come. If it shows up on disk, that is no conflict. */
  private unanswered?: string;
  private readonly life = new AbortController();

  constructor(
    private readonly disk: Disk<Saved>,
    private readonly document: Editable,
    private base: Saved,
  ) {
    document.changes.subscribe(() => {
      if (disk.onlyWhenAsked) return this.settle();
      this.status.update({ unsaved: true });
      this.saveIn(PAUSE_MS);
    });
    this.restoreDraft();
    addEventListener("pagehide", () => this.keepDraft(), { signal: this.life.signal });
  }

  /** The version on disk that the document last agreed with. */
  get version(): string {
    return this.base.version;
  }

  get savedText(): string {
    return this.base.text;
  }

  save(): Promise<void> {
    clearTimeout(this.timer);
    return this.inTurn(async () => {
      if (this.status.get().conflict) return;
      const text = this.document.file;
      if (text !== this.base.text) {
        this.unanswered ??= text;
        this.base = await this.disk.write(text, this.base.version);
        this.unanswered = undefined;
      }
      this.status.update({ unsaved: this.document.file !== this.base.text, error: undefined });
    });
  }

  /** Looks at the disk, unless the version said to be there is known. */
  refresh(version?: string): Promise<void> {
    return this.inTurn(async () => {
      if (version === this.base.version && !this.status.get().conflict) return;
      this.meet(await this.disk.read());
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
    const keepsMine = file === this.document.file;
    if (file === disk.text) this.document.replace(this.base.text);
    if (!keepsMine) this.disk.took?.(disk, file !== disk.text);
    this.document.load(file);
    this.base = disk;
    this.status.update({ conflict: undefined });
    this.settle();
  }

  stop(): void {
    this.life.abort();
  }

  private get draftKey(): string {
    return `headwater.draft.v1.${this.disk.key}`;
  }

  /** A save that is under way may not outlive the page. */
  private keepDraft(): void {
    const draft: Draft<Saved> = { base: this.base, file: this.document.file, unanswered: this.unanswered };
    if (draft.file === draft.base.text && draft.unanswered === undefined)
      sessionStorage.removeItem(this.draftKey);
    else sessionStorage.setItem(this.draftKey, JSON.stringify(draft));
  }

  private restoreDraft(): void {
    const [disk, draft] = [
      this.base,
      JSON.parse(sessionStorage.getItem(this.draftKey) ?? "null") as Draft<Saved> | null,
    ];
    sessionStorage.removeItem(this.draftKey);
    if (!draft || draft.file === disk.text) return;
    this.base = draft.base;
    this.unanswered = draft.unanswered;
    this.disk.took?.(draft.base);
    this.document.load(draft.base.text);
    this.document.replace(draft.file);
    this.meet(disk);
  }

  private meet(disk: Saved): void {
    const mine = this.document.file;
    if (disk.version !== this.base.version) {
      const theirs = disk.text !== this.unanswered;
      this.unanswered = undefined;
      if (theirs && mine !== this.base.text && mine !== disk.text)
        return this.status.update({ conflict: disk });
      if (theirs) this.document.load(disk.text);
    }
    this.base = disk;
    if (this.document.file === disk.text) this.disk.took?.(disk);
    this.status.update({ conflict: undefined });
    this.settle();
  }

  private settle(): void {
    if (this.disk.onlyWhenAsked)
      this.status.update({ unsaved: this.document.file !== this.base.text, error: undefined });
    else void this.save();
  }

  private saveIn(delay: number): void {
    if (this.disk.onlyWhenAsked) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.save(), delay);
  }

  private inTurn(step: () => Promise<void>): Promise<void> {
    this.queue = this.queue
      .then(() => (this.life.signal.aborted ? undefined : step()))
      .catch((error: unknown) => {
        if (error instanceof ApiException && error.detail?.current)
          return this.meet(error.detail.current as Saved);
        this.status.update({ error: messageOf(error) });
        this.saveIn(RETRY_MS);
      });
    return this.queue;
  }
}
