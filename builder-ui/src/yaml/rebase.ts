import { ChangeSet } from "@codemirror/state";
import { applyChanges, changesOf } from "./edits";
import { lineChanges } from "./lines";
import type { Change } from "./reparse";
import { lineEnd, lineStart } from "./tree";

/**
 * Moves `own`, a change to `base`, onto the text that `other` makes of `base`. There is no result if both
 * change one line, or if lines of one would end up in, or lose, a block of the other.
 * Lines that both put in one place get the order that they had in one of the `earlier` texts.
 */
export function rebase(
  base: string,
  own: ChangeSet,
  other: ChangeSet,
  earlier: readonly string[],
): ChangeSet | undefined {
  const theirs = byLine(base, other);
  const moved: Change[] = [];
  for (const mine of byLine(base, own)) {
    let shift = 0;
    for (const change of theirs) {
      if (precedes(base, mine, change) && earlier.some((text) => holdsInOrder(text, mine, change))) continue;
      if (precedes(base, change, mine)) shift += change.insert.length - (change.to - change.from);
      else if (!precedes(base, mine, change)) return undefined;
    }
    moved.push({ ...mine, from: mine.from + shift, to: mine.to + shift });
  }
  return ChangeSet.of(moved, other.newLength, "\n");
}

function holdsInOrder(text: string, first: Change, second: Change): boolean {
  const start = text.indexOf(first.insert);
  return start >= 0 && start < text.indexOf(second.insert);
}

/** Whether a change lies before another and is independent of it. */
function precedes(base: string, first: Change, second: Change): boolean {
  if (first.to > second.from) return false;
  if (depths(base.slice(first.to, second.from)).length > 0) return true;
  const [before, after] = [depths(base.slice(first.from, first.to)), depths(first.insert)];
  if (before.length === after.length) return true;
  const opening = [base.slice(second.from, second.to), second.insert].map((text) => depths(text)[0] ?? 0);
  return Math.max(...opening) <= Math.min(...before, ...after);
}

/** How deep each line that holds a value lies. A list may be written at its key's indent. */
function depths(text: string): number[] {
  return Array.from(text.matchAll(/^ *-?(?=(?<=-)\s|[^\s#])/gm), ([start]) => start.length);
}

/** The same changes as whole lines. Only the lines that they touch are compared, as streams repeat their lines. */
function byLine(base: string, changes: ChangeSet): Change[] {
  const groups: { from: number; to: number; changes: Change[] }[] = [];
  for (const { from, to, insert } of changesOf(changes)) {
    const start = lineStart(base, from);
    const whole = from === start && to === lineStart(base, to) && (insert === "" || insert.endsWith("\n"));
    const end = whole ? to : Math.min(lineEnd(base, to) + 1, base.length);
    let group = groups.at(-1);
    if (!group || group.to < start) groups.push((group = { from: start, to: end, changes: [] }));
    group.to = Math.max(group.to, end);
    group.changes.push({ from: from - group.from, to: to - group.from, insert });
  }
  return groups.flatMap(({ from, to, changes }) => {
    const piece = base.slice(from, to);
    return lineChanges(piece, applyChanges(piece, changes)).map((change) => ({
      ...change,
      from: from + change.from,
      to: from + change.to,
    }));
  });
}
