import { ChangeSet, type EditorSelection, type Text } from "@codemirror/state";
import { rebase } from "../yaml/rebase";

const MAX_STEPS = 500;
const TYPING_GAP_MS = 500;

/** Versions link forward only, so those before the oldest step are collected. */
interface Version {
  doc: Text;
  /** `restores` is the text that an undone or redone step had started from. */
  next?: { changes: ChangeSet; version: Version; restores?: Text };
}

/** One of this tab's own edits. It stays the same object through undo and redo. */
export interface Step {
  /** The version that it left, and the changes to that which take it back. */
  version: Version;
  inverse: ChangeSet;
  selection: EditorSelection;
}

/** This tab's own edits. Each can be taken back later, around whatever else has changed since. */
export class History {
  readonly done: Step[] = [];
  readonly undone: Step[] = [];
  private latest: Version;
  private typedAt = -Infinity;

  constructor(doc: Text) {
    this.latest = { doc };
  }

  /** Notes a change that is not this tab's to undo. */
  pass(changes: ChangeSet, restores?: Text): void {
    const version = { doc: changes.apply(this.latest.doc) };
    this.latest.next = { changes, version, restores };
    this.latest = version;
    this.typedAt = -Infinity;
  }

  /** Notes an own edit. Typing that goes on in one place makes one step. */
  record(changes: ChangeSet, selection: EditorSelection, typing: boolean): void {
    const inverse = changes.invert(this.latest.doc);
    const last = this.done.at(-1);
    const continues = typing && Date.now() - this.typedAt < TYPING_GAP_MS;
    this.pass(changes);
    if (typing) this.typedAt = Date.now();
    if (last && continues && touch(last.inverse, changes)) {
      last.version = this.latest;
      last.inverse = inverse.compose(last.inverse);
    } else {
      this.done.push({ version: this.latest, inverse, selection });
    }
    if (this.done.length > MAX_STEPS) this.done.shift();
    this.undone.length = 0;
  }

  /** Whether the text is as the step left it. */
  isCurrent(step: Step): boolean {
    return step.version.doc.eq(this.latest.doc);
  }

  /** The changes that take a step back now, unless a later change is in their way. */
  reversal(step: Step): ChangeSet | undefined {
    if (this.isCurrent(step)) return step.inverse;
    const earlier = [textBefore(step).toString()];
    let moved: ChangeSet | undefined = step.inverse;
    let since = ChangeSet.empty(step.version.doc.length);
    for (let version = step.version; version.next; version = version.next.version) {
      const { changes, restores } = version.next;
      if (restores) earlier.push(restores.toString());
      moved &&= rebase(version.doc.toString(), moved, changes, earlier);
      since = since.compose(changes);
    }
    // One by one, the changes keep the lines' order. Together, those that were taken back are out of the way.
    return moved ?? rebase(step.version.doc.toString(), step.inverse, since, earlier);
  }

  /** Notes that a step was undone or redone by these changes. */
  reversed(step: Step, changes: ChangeSet, selection: EditorSelection): void {
    const other = this.done.includes(step) ? this.undone : this.done;
    const inverse = changes.invert(this.latest.doc);
    this.forget(step);
    this.pass(changes, textBefore(step));
    other.push(Object.assign(step, { version: this.latest, inverse, selection }));
  }

  forget(step: Step): void {
    for (const steps of [this.done, this.undone])
      if (steps.includes(step)) steps.splice(steps.indexOf(step), 1);
  }
}

export function textBefore(step: Step): Text {
  return step.inverse.apply(step.version.doc);
}

function touch(one: ChangeSet, other: ChangeSet): boolean {
  let touching = false;
  one.iterChangedRanges((from, to) => (touching ||= other.touchesRange(from, to) !== false));
  return touching;
}
