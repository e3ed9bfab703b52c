import {
  ChangeSet,
  Compartment,
  EditorState,
  type Transaction,
  type Extension,
  type Text,
} from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { Store } from "../values/store";
import { parseInBackground } from "../yaml/background";
import { decode, encode, type Encoding } from "../yaml/encoding";
import { lineChanges } from "../yaml/lines";
import { reparse } from "../yaml/reparse";
import { parseTree, type Parsed, type SyntaxProblem } from "../yaml/tree";
import { History, textBefore, type Step } from "./history";
import { looseEnds } from "./looseEnds";
import { Manifest } from "./manifest";
import { perform, type Operation } from "./operations";

const TYPING_PAUSE_MS = 250;
/** A text up to this size parses faster than a worker starts. */
const SMALL_TEXT = 30_000;

interface Reading {
  /** The last version that was YAML; undefined until the first parse ends. */
  manifest?: Manifest;
  problem?: SyntaxProblem;
  /** Whether the text has changed since it was last parsed. */
  behind: boolean;
  canUndo: boolean;
  canRedo: boolean;
}

/** A manifest's text and its one undo history. Forms and the YAML editor are both views of this. */
export class ManifestDocument {
  readonly reading = new Store<Reading>({ behind: true, canUndo: false, canRedo: false });
  /** Counts changes to the text. */
  readonly changes = new Store({ count: 0 });
  /** Whether the last change came from another tab or the disk. */
  outside = false;
  /** Where the latest such change now starts. */
  outsideOffset = 0;
  private readonly history: History;
  private readonly editing = new Compartment();
  private state: EditorState;
  private encoding: Encoding;
  private view?: EditorView;
  private timer?: ReturnType<typeof setTimeout>;
  private parsing = false;

  constructor(file: string) {
    const { text, encoding } = decode(file);
    this.encoding = encoding;
    this.state = EditorState.create({
      doc: text,
      extensions: [EditorState.lineSeparator.of("\n"), this.editing.of([])],
    });
    this.history = new History(this.state.doc);
    this.parse();
  }

  get text(): string {
    return this.manifest?.text ?? this.state.doc.toString();
  }

  /** The text with the line endings and byte order mark that it came with. */
  get file(): string {
    return encode(this.text, this.encoding);
  }

  /** The manifest of the present text, if that has been parsed and is YAML. */
  get manifest(): Manifest | undefined {
    const { manifest, problem, behind } = this.reading.get();
    return behind || problem ? undefined : manifest;
  }

  /** The manifest of the present text, parsed now if need be. Throws if the text is not YAML. */
  readable(): Manifest {
    this.parseNow();
    if (!this.manifest) throw new Error("Fix the YAML first: it cannot be read.");
    return this.manifest;
  }

  offsetOf(line: number, column = 1): number {
    const found = this.state.doc.line(Math.min(Math.max(line, 1), this.state.doc.lines));
    return Math.min(found.from + Math.max(column, 1) - 1, found.to);
  }

  lineAt(offset: number): number {
    return this.state.doc.lineAt(Math.min(offset, this.state.doc.length)).number;
  }

  /**
   * Applies operations as one step of the history, or as part of the last one while the user types in a field.
   * Returns where the first change is, if there is one.
   */
  edit(operations: readonly Operation[], typing = false): number | undefined {
    const { changes, manifest } = perform(this.readable(), operations);
    if (changes.empty) return undefined;
    this.record([this.state.update({ changes, userEvent: typing ? "input.type" : undefined })], manifest);
    return firstOffset(changes);
  }

  /** Replaces the whole text, as a step of the history. */
  replace(file: string): void {
    this.record([this.state.update({ changes: this.changesTo(file) })]);
    this.parseNow();
  }

  /** Takes a version that was made elsewhere. Undo leaves its changes alone. */
  load(file: string): void {
    this.encoding = decode(file).encoding;
    const changes = this.changesTo(file);
    if (changes.empty) return;
    this.history.pass(changes);
    this.dispatch([this.state.update({ changes })], undefined, true);
    this.outsideOffset = firstOffset(changes);
    this.parseForView();
  }

  /** The step that the last edit made or joined. */
  get lastStep(): Step | undefined {
    return this.history.done.at(-1);
  }

  /**
   * Takes back a step, unless that has been done, and returns where the first change is.
   * If later changes stand in the way, it throws and drops the step.
   */
  undo(step = this.lastStep): number | undefined {
    return step && this.history.done.includes(step) ? this.reverse(step, "undone") : undefined;
  }

  redo(): number | undefined {
    const step = this.history.undone.at(-1);
    return step && this.reverse(step, "redone");
  }

  private reverse(step: Step, verb: string): number {
    const changes = this.history.reversal(step);
    const current = this.history.isCurrent(step);
    const obstacle = !changes ? "its lines have changed since" : !current && this.harmOf(step, changes);
    if (!changes || obstacle) {
      this.history.forget(step);
      this.reading.update(this.depths);
      throw new Error(`That edit cannot be ${verb}: ${obstacle}.`);
    }
    const selection = current ? step.selection : { anchor: firstOffset(changes) };
    this.history.reversed(step, changes, this.state.selection);
    this.dispatch([this.state.update({ changes, selection, scrollIntoView: true })]);
    this.parseForView();
    return firstOffset(changes);
  }

  /** What taking back a step would break that is whole now, and was before the step. */
  private harmOf(step: Step, changes: ChangeSet): string | undefined {
    const endsOf = (doc: Text) => looseEnds(doc.toString(), this.reading.get().manifest);
    const ends = endsOf(changes.apply(this.state.doc));
    if (ends.length === 0) return undefined;
    const known = [...endsOf(this.state.doc), ...endsOf(textBefore(step))];
    const harm = ends.find((end) => !known.includes(end));
    return harm && `after the changes made since, it would leave ${harm}`;
  }

  /** By line, so that the cursor and folds stay where they were. */
  private changesTo(file: string): ChangeSet {
    return this.state.changes(lineChanges(this.text, decode(file).text));
  }

  private get depths(): Pick<Reading, "canUndo" | "canRedo"> {
    return { canUndo: this.history.done.length > 0, canRedo: this.history.undone.length > 0 };
  }

  /** Shows the text in an editor until the returned function is called. */
  attach(parent: HTMLElement, extensions: Extension): { view: EditorView; detach: () => void } {
    this.state = this.state.update({ effects: this.editing.reconfigure(extensions) }).state;
    const view = new EditorView({
      parent,
      state: this.state,
      dispatchTransactions: (transactions) => this.record(transactions),
      scrollTo: EditorView.scrollIntoView(this.state.selection.main.head, { y: "center" }),
    });
    this.view = view;
    const detach = () => {
      this.view = undefined;
      view.destroy();
      this.state = this.state.update({ effects: this.editing.reconfigure([]) }).state;
      this.parse();
    };
    return { view, detach };
  }

  private record(transactions: readonly Transaction[], manifest?: Manifest): void {
    for (const transaction of transactions.filter(({ docChanged }) => docChanged)) {
      const typing = ["input.type", "delete"].some((event) => transaction.isUserEvent(event));
      this.history.record(transaction.changes, transaction.startState.selection, typing);
    }
    this.dispatch(transactions, manifest);
  }

  private dispatch(transactions: readonly Transaction[], manifest?: Manifest, outside = false): void {
    this.state = transactions.at(-1)?.state ?? this.state;
    if (transactions.some(({ docChanged }) => docChanged)) {
      clearTimeout(this.timer);
      if (!manifest) this.timer = setTimeout(() => this.parse(), TYPING_PAUSE_MS);
      this.outside = outside;
      for (const { changes } of transactions) this.outsideOffset = changes.mapPos(this.outsideOffset, 1);
      this.reading.update({ ...(manifest && { manifest }), behind: !manifest, ...this.depths });
      this.changes.update({ count: this.changes.get().count + 1 });
    }
    this.view?.update(transactions);
  }

  /** Forms cannot wait for the background: they would close, and lose the focus and what is half typed. */
  private parseForView(): void {
    if (this.view) this.parse();
    else this.parseNow();
  }

  private parseNow(): void {
    if (this.reading.get().behind) this.accept(this.text, this.parseNear(this.text) ?? parseTree(this.text));
  }

  private parse(): void {
    clearTimeout(this.timer);
    if (!this.reading.get().behind) return;
    const text = this.text;
    const parsed = this.parseNear(text) ?? (text.length <= SMALL_TEXT ? parseTree(text) : undefined);
    if (parsed) return this.accept(text, parsed);
    if (this.parsing) return;
    this.parsing = true;
    const { doc } = this.state;
    void parseInBackground(text).then((result) => {
      this.parsing = false;
      if (this.state.doc === doc) this.accept(text, result);
      else this.parse();
    });
  }

  private parseNear(text: string): Parsed | undefined {
    const last = this.reading.get().manifest;
    const root = last && reparse(last.root, last.text, text);
    return root && { root };
  }

  private accept(text: string, parsed: Parsed): void {
    const found =
      "root" in parsed ? { manifest: new Manifest(text, parsed.root), problem: undefined } : parsed;
    this.reading.update({ ...found, behind: false });
  }
}

function firstOffset(changes: ChangeSet): number {
  let first = changes.newLength;
  changes.iterChangedRanges((from) => (first = Math.min(first, from)));
  return first;
}
