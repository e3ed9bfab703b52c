import { createContext, useContext } from "react";
import { about, answer, server, type Api } from "../api/client";
import { ManifestDocument } from "../manifest/document";
import type { Path, Stream } from "../manifest/manifest";
import type { Operation } from "../manifest/operations";
import { DYNAMIC } from "../manifest/streams";
import { Components } from "../python/components";
import type { NamedLine } from "../editor/document";
import type { Catalog } from "../schema/catalog";
import { announce, attempt, toast, toastError, type ToastAction } from "../ui/toasts";
import { sameJson } from "../values/json";
import { Store } from "../values/store";
import { messageOf } from "../values/words";
import { Authorizer } from "./authorizer";
import { Autosave, manifestOnDisk } from "./autosave";
import { Environments } from "./environments";
import { applying, type Fix } from "./fixes";
import { InputRenames } from "./inputRenames";
import { locator, offsetOf, type Mark, type Spot } from "./marks";
import { Runner } from "./runner";
import { ViewStore, type Page } from "./view";

const VALIDATION_PAUSE_MS = 200;
const SEVERITIES = { ERROR: "error", WARNING: "warning", NOTE: "note" } as const;

/** Everything about one open connector. It outlives the page that shows it, and so do unsaved edits. */
export class Session {
  readonly document: ManifestDocument;
  readonly autosave: Autosave;
  readonly components: Components;
  readonly environments: Environments;
  readonly authorizer: Authorizer;
  readonly runner: Runner;
  readonly renames: InputRenames;
  readonly view: ViewStore;
  readonly validation = new Store<{ marks: Mark[]; checked: boolean }>({ marks: [], checked: false });
  private timer?: ReturnType<typeof setTimeout>;
  private validating = false;
  private validationFailed = false;

  constructor(
    /** Routes take it in place of the name, which may change or pass to another connector. */
    readonly id: string,
    public name: string,
    saved: Api["ManifestText"],
    python: Api["ComponentsText"],
    readonly catalog: Catalog,
    readonly vocabulary: Api["TemplateVocabulary"],
    readonly workspace: Api["WorkspaceView"],
  ) {
    this.document = new ManifestDocument(saved.text);
    this.autosave = new Autosave(manifestOnDisk(id), this.document, saved);
    this.components = new Components(id, python);
    this.environments = new Environments(id, this.document);
    this.authorizer = new Authorizer(id, this.document, this.environments);
    this.runner = new Runner(id, this, workspace.defaultLimits);
    this.renames = new InputRenames(this.document, (from, to) => this.environments.move([from], [to]));
    this.view = new ViewStore(id, this.document);
    this.showResultsOfSelection();
    this.followPython();
    this.document.reading.subscribe(() => this.validateSoon());
    this.validateSoon();
    this.environments.refresh().catch(toastError);
  }

  get stream(): Stream | undefined {
    return this.view.stream;
  }

  /** Whether the manifest or components.py has edits that are not on disk. */
  get unsaved(): boolean {
    return this.autosave.status.get().unsaved || this.components.autosave.status.get().unsaved;
  }

  async save(): Promise<void> {
    await Promise.all([this.autosave.save(), this.components.autosave.save()]);
  }

  /** Returns whether the edit was made; if not, the user has been told why. */
  edit(operations: readonly Operation[], typing = false): boolean {
    return attempt(() => {
      const offset = this.document.edit(operations, typing);
      if (offset !== undefined)
        this.view.update({ touched: this.document.manifest?.usersAround(offset) ?? [] });
    });
  }

  /** Makes an edit, and says so in a toast whose button undoes that edit alone. */
  editWithUndo(operations: readonly Operation[], message: string): boolean {
    const earlier = this.document.lastStep;
    const made = this.edit(operations);
    if (made) toast(message, this.document.lastStep === earlier ? undefined : this.undoAction());
    return made;
  }

  /** A toast's button that undoes the edit just made, whatever follows it. */
  undoAction(): ToastAction {
    const step = this.document.lastStep;
    return { label: "Undo", run: () => step && attempt(() => this.document.undo(step)) };
  }

  undo(): void {
    if (this.view.get().mode === "python") this.components.document.undo();
    else this.reverse("Undid", () => this.document.undo());
  }

  redo(): void {
    if (this.view.get().mode === "python") this.components.document.redo();
    else this.reverse("Redid", () => this.document.redo());
  }

  /** The finding goes at once, so that it cannot be fixed again before the next check. */
  applyFix(mark: Mark, fix: Fix): void {
    if (this.edit([applying(fix)]))
      this.validation.update({ marks: this.validation.get().marks.filter((other) => other !== mark) });
  }

  open(page: Page, stream = this.view.get().stream): void {
    this.view.select(stream);
    const inForm = page === "values" || this.view.get().mode === "python";
    this.view.update({ page, touched: [], ...(inForm && { mode: "form" }) });
    if (page === "stream" && this.stream) this.runner.show(this.stream.name);
    if (this.view.get().mode === "yaml") this.showYaml();
  }

  /** Shows the YAML at a path, by default that of the open page. */
  showYaml(path = this.pagePath()): void {
    const manifest = this.document.manifest;
    const node = path && manifest?.nodeAt(path);
    this.view.update({ mode: "yaml", reveal: node && { offset: node.from } });
  }

  showSpot(spot: Spot): void {
    this.view.update({
      mode: "yaml",
      reveal: { offset: offsetOf(this.document.text, this.document.manifest, spot) },
    });
  }

  async addPython(): Promise<void> {
    await this.components.add();
    this.showPython();
  }

  showPython(line?: NamedLine): void {
    const reveal = line && { offset: this.components.document.find(line).from };
    this.view.update({ mode: "python", touched: [], reveal });
  }

  /** The name of the stream that a test read reads. Without one, it reads all. */
  get selected(): string | undefined {
    return (this.view.get().page !== "dynamic" && this.stream?.name) || undefined;
  }

  test(): void {
    void this.runner.start("read", this.selected);
  }

  inspect(kind: "check" | "discover"): void {
    this.view.update({ tab: "result" });
    void this.runner.start(kind);
  }

  hear(change: Api["WorkspaceChange"]): void {
    const mine = change.connectorId === this.id;
    if (change.kind === "READY" || (mine && change.kind === "MANIFEST")) {
      void this.autosave.refresh(change.version);
      if (this.validationFailed) this.validateSoon();
    }
    if (change.kind === "READY" || (mine && change.kind === "COMPONENTS"))
      void this.components.autosave.refresh();
    // If this fails, the connector or the server is gone, which the autosave reports.
    if (change.kind === "READY" || (mine && change.kind === "ENVIRONMENTS"))
      this.environments.refresh().catch(() => undefined);
  }

  close(): void {
    this.autosave.stop();
    this.components.autosave.stop();
    this.authorizer.forget();
    this.runner.cancel();
    clearTimeout(this.timer);
  }

  /** One history serves all pages, so a step may change what is out of sight. */
  private reverse(verb: string, action: () => number | undefined): void {
    const shown = () => {
      const path = this.view.get().mode === "form" ? this.pagePath() : undefined;
      return path && this.document.manifest?.value(path);
    };
    attempt(() => {
      const [before, offset] = [shown(), action()];
      if (offset === undefined || before === undefined || !sameJson(before, shown())) return;
      announce(`${verb} an edit that this page does not show.`, {
        label: "Show",
        run: () => this.view.update({ mode: "yaml", reveal: { offset } }),
      });
    });
  }

  /** The selected stream can also change under the user, as when it is renamed or removed. */
  private showResultsOfSelection(): void {
    let shown = this.stream?.name;
    const follow = () => {
      const name = this.stream?.name;
      if (name !== shown && name !== undefined) this.runner.show(name);
      shown = name;
    };
    this.view.subscribe(follow);
    this.document.reading.subscribe(follow);
  }

  /** Lint knows the classes of components.py, and its tab goes when the file does. */
  private followPython(): void {
    const follow = () => {
      if (this.components.file === undefined && this.view.get().mode === "python")
        this.view.update({ mode: "form" });
      this.validateSoon();
    };
    this.components.document.changes.subscribe(follow);
    this.components.status.subscribe(follow);
    follow();
  }

  private pagePath(): Path | undefined {
    const { page } = this.view.get();
    if (page === "dynamic") return DYNAMIC;
    return page === "stream" ? this.stream?.path : page === "settings" ? [] : ["spec"];
  }

  private validateSoon(): void {
    clearTimeout(this.timer);
    if (!this.document.reading.get().behind)
      this.timer = setTimeout(() => void this.validate(), VALIDATION_PAUSE_MS);
  }

  private async validate(): Promise<void> {
    if (this.validating) return this.validateSoon();
    this.validating = true;
    this.validationFailed = false;
    const { text, manifest } = this.document;
    const locate = locator(text, manifest);
    const components = this.components.edited;
    const marks = await answer(
      server.POST("/api/connectors/{name}/validate", { ...about(this.id), body: { text, components } }),
    ).then(
      ({ diagnostics }) =>
        diagnostics.map(({ severity, rule, message, advice, position, fix }): Mark => ({
          severity: SEVERITIES[severity],
          rule,
          message,
          // An error's message has its cure.
          advice: severity === "ERROR" && !fix ? undefined : advice,
          spot: locate(position),
          fix: fix ? { ...fix, text } : undefined,
        })),
      (error: unknown): Mark[] => {
        this.validationFailed = true;
        return [{ severity: "warning", message: `The manifest could not be checked. ${messageOf(error)}` }];
      },
    );
    this.validating = false;
    if (text === this.document.text) this.validation.update({ marks, checked: true });
  }
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("No connector is open.");
  return session;
}
