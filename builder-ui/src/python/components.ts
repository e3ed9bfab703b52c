import { about, answer, ApiException, server, type Api } from "../api/client";
import { Autosave, type Disk } from "../session/autosave";
import { Store } from "../values/store";
import { TextDocument } from "../editor/document";

type Saved = Api["ComponentsText"];

const NO_FILE = "none";
const CDK_CLASS = /class_name["']?\s*:\s*["']?airbyte_cdk\./;

/** What the user is asked to trust. It stays as it was asked, whatever happens to the file meanwhile. */
export interface Question {
  /** Undefined if the manifest names only the CDK's own classes. */
  text?: string;
  answer: (trusts: boolean) => Promise<void>;
}

interface Status {
  exists: boolean;
  /** The trusted version that the editor's text is, or comes from by this tab's own edits alone. */
  editOf?: string;
  runsOn: string;
  obstacle?: string;
  question?: Question;
}

/** A connector's components.py: its text, its saving, and whether the user allows it to run. */
export class Components {
  readonly status = new Store<Status>({ exists: false, runsOn: "" });
  readonly document: TextDocument;
  readonly autosave: Autosave<Saved>;
  /** The version that the user has put off trusting. Runs do not ask about it again. */
  private declined?: string;
  private asking?: Promise<void>;

  constructor(
    private readonly id: string,
    saved: Saved,
  ) {
    this.document = new TextDocument(saved.text);
    this.took(saved);
    const disk: Disk<Saved> = {
      key: `${id}.components`,
      read: () => Components.read(id),
      write: (text, baseVersion) => this.write(text, baseVersion),
      took: (taken, part) => this.took(taken, part),
    };
    this.autosave = new Autosave(disk, this.document, saved);
  }

  static read(id: string): Promise<Saved> {
    return answer(server.GET("/api/connectors/{name}/components", about(id)));
  }

  /** The editor's text, if there is a file or are edits that will make one. */
  get file(): string | undefined {
    return this.status.get().exists || this.document.file !== "" ? this.document.file : undefined;
  }

  /** What a run or a check is sent, so that it uses what the editor shows. */
  get edited(): Api["EditedComponents"] | undefined {
    const text = this.file;
    return text === undefined ? undefined : { text, editOf: this.status.get().editOf };
  }

  /** Whether the manifest of this text may run any Python. */
  servesIn(manifest: string): boolean {
    return this.file !== undefined || CDK_CLASS.test(manifest);
  }

  get needsTrust(): boolean {
    const { editOf, obstacle } = this.status.get();
    return (
      obstacle === undefined && (editOf === undefined || (editOf === NO_FILE && this.file !== undefined))
    );
  }

  /** Comes before a run. If the user puts the question off, streams without Python still work. */
  async permit(manifest: string): Promise<void> {
    if (!this.servesIn(manifest)) return;
    await this.autosave.refresh();
    if (this.needsTrust && this.declined !== this.autosave.version) await this.ask();
  }

  ask(): Promise<void> {
    const [text, version] = [this.file, this.autosave.version];
    return (this.asking ??= new Promise((resolve) => {
      const answered = async (trusts: boolean) => {
        if (this.status.get().question?.answer !== answered) return;
        if (trusts) await this.trust(text);
        else this.declined = version;
        this.asking = undefined;
        this.status.update({ question: undefined });
        resolve();
      };
      this.status.update({ question: { text, answer: answered } });
    }));
  }

  async add(): Promise<void> {
    await answer(server.POST("/api/connectors/{name}/components", about(this.id)));
    await this.autosave.refresh();
  }

  async delete(): Promise<void> {
    await this.autosave.save();
    const params = { path: { name: this.id }, query: { baseVersion: this.autosave.version } };
    await answer(server.DELETE("/api/connectors/{name}/components", { params }));
    await this.autosave.refresh();
  }

  private async trust(text: string | undefined): Promise<void> {
    const { version } = await answer(
      server.POST("/api/connectors/{name}/trust", { ...about(this.id), body: { text } }),
    );
    if (text === this.file) this.status.update({ editOf: version });
  }

  private async write(text: string, baseVersion: string): Promise<Saved> {
    const { editOf } = this.status.get();
    const body = { text, baseVersion, editOf };
    const saved = await answer(
      server.PUT("/api/connectors/{name}/components", { ...about(this.id), body }),
    ).catch(async (error: unknown) => {
      if (!(error instanceof ApiException) || error.detail?.code !== "STALE_VERSION") throw error;
      throw new ApiException(error.message, { ...error.detail, current: await Components.read(this.id) });
    });
    // Trust that was given while this was under way still holds.
    if (this.status.get().editOf === editOf) this.took(saved);
    return saved;
  }

  /** The editor's text has taken in a version on disk: all of it, or its changes beside this tab's. */
  private took({ version, trusted, runsOn, obstacle }: Saved, merged = false): void {
    const own = merged && this.status.get().editOf === undefined;
    const editOf = trusted && !own ? version : undefined;
    this.status.update({ exists: version !== NO_FILE, editOf, runsOn, obstacle });
  }
}
