import { history, isolateHistory, redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { ChangeSet, Compartment, EditorState, Transaction, type Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { Store } from "../values/store";
import { decode, encode, type Encoding } from "../yaml/encoding";
import { lineChanges } from "../yaml/lines";

/** A line that the server named in some version of a file. */
export interface NamedLine {
  /** That version, as its file. */
  file: string;
  line: number;
}

/** A file's text, with an undo history of its own. It outlives the editor that shows it. */
export class TextDocument {
  /** Counts changes to the text. */
  readonly changes = new Store({ count: 0 });
  /** Whether the last change came from another tab or the disk. */
  outside = false;
  private readonly editing = new Compartment();
  private state: EditorState;
  private encoding: Encoding;
  private view?: EditorView;

  /** `file` is the text with the line endings and byte order mark that it came with. */
  constructor(public file: string) {
    const { text, encoding } = decode(file);
    this.encoding = encoding;
    this.state = EditorState.create({
      doc: text,
      extensions: [EditorState.lineSeparator.of("\n"), history(), this.editing.of([])],
    });
  }

  get canUndo(): boolean {
    return undoDepth(this.state) > 0;
  }

  get canRedo(): boolean {
    return redoDepth(this.state) > 0;
  }

  /** Where the line is now, after any edits since it was named. */
  find({ file, line }: NamedLine): { number: number; from: number; to: number } {
    const { text } = decode(file);
    const start = text.split("\n", line - 1).reduce((sum, { length }) => sum + length + 1, 0);
    const since = ChangeSet.of(lineChanges(text, this.state.doc.toString()), text.length, "\n");
    const found = this.state.doc.lineAt(since.mapPos(Math.min(start, text.length), 1));
    return { number: found.number, from: found.from + Math.max(found.text.search(/\S/), 0), to: found.to };
  }

  /** Replaces the whole text, as a step of the history. */
  replace(file: string): void {
    const annotations = isolateHistory.of("full");
    this.dispatch([this.state.update({ changes: this.changesTo(file), annotations })]);
  }

  /** Takes a version that was made elsewhere. Undo leaves its changes alone. */
  load(file: string): void {
    this.encoding = decode(file).encoding;
    const annotations = Transaction.addToHistory.of(false);
    this.dispatch([this.state.update({ changes: this.changesTo(file), annotations })], true);
  }

  undo(): void {
    undo({ state: this.state, dispatch: (transaction) => this.dispatch([transaction]) });
  }

  redo(): void {
    redo({ state: this.state, dispatch: (transaction) => this.dispatch([transaction]) });
  }

  /** Shows the text in an editor until the returned function is called. */
  attach(parent: HTMLElement, extensions: Extension): { view: EditorView; detach: () => void } {
    this.state = this.state.update({ effects: this.editing.reconfigure(extensions) }).state;
    const view = new EditorView({
      parent,
      state: this.state,
      dispatchTransactions: (transactions) => this.dispatch(transactions),
      scrollTo: EditorView.scrollIntoView(this.state.selection.main.head, { y: "center" }),
    });
    this.view = view;
    const detach = () => {
      this.view = undefined;
      view.destroy();
      this.state = this.state.update({ effects: this.editing.reconfigure([]) }).state;
    };
    return { view, detach };
  }

  private changesTo(file: string): ChangeSet {
    return this.state.changes(lineChanges(this.state.doc.toString(), decode(file).text));
  }

  private dispatch(transactions: readonly Transaction[], outside = false): void {
    this.state = transactions.at(-1)?.state ?? this.state;
    this.view?.update(transactions);
    if (!outside && !transactions.some(({ docChanged }) => docChanged)) return;
    const file = encode(this.state.doc.toString(), this.encoding);
    if (file === this.file) return;
    this.file = file;
    this.outside = outside;
    this.changes.update({ count: this.changes.get().count + 1 });
  }
}
