import { diffLines } from "diff";
import { applyChanges } from "./edits";
import { difference, type Change } from "./reparse";
import { lineEnd, lineStart } from "./tree";

/** The changes that turn a text into another, by whole lines. Very many are taken as one. */
export function lineChanges(before: string, after: string): Change[] {
  const parts = diffLines(before, after, { maxEditLength: 500 });
  if (!parts) return [lineDifference(before, after)];
  const changes: Change[] = [];
  let offset = 0;
  for (const { added, removed, value } of parts) {
    const from = offset;
    if (!added) offset += value.length;
    if (!added && !removed) continue;
    const last = changes.at(-1)?.to === from ? changes.pop() : undefined;
    changes.push({
      from: last?.from ?? from,
      to: offset,
      insert: (last?.insert ?? "") + (added ? value : ""),
    });
  }
  return changes.map((change, index) => wholeBlock(before, change, changes[index - 1]?.to ?? 0));
}

function lineDifference(before: string, after: string): Change {
  const change = difference(before, after);
  const [from, to] = [
    lineStart(before, change.from),
    Math.min(lineEnd(before, change.to) + 1, before.length),
  ];
  return { from, to, insert: after.slice(from, to + after.length - before.length) };
}

/** Lines added or removed among lines like them fit in several places. The one meant starts least indented. */
function wholeBlock(text: string, change: Change, floor: number): Change {
  const adds = change.from === change.to;
  if (!adds && change.insert !== "") return change;
  const indentOf = (lines: string) => lines.search(/\S/);
  let { from } = change;
  let lines = change.insert || text.slice(from, change.to);
  let best = { from, lines };
  while (from > floor) {
    const above = text.slice(lineStart(text, from - 1), from);
    if (!("\n" + lines).endsWith("\n" + above)) break;
    from -= above.length;
    lines = above + lines.slice(0, -above.length);
    if (indentOf(lines) < indentOf(best.lines)) best = { from, lines };
  }
  return { from: best.from, to: best.from + change.to - change.from, insert: adds ? best.lines : "" };
}

/**
 * Two edits of one text together, unless they touch. Each change keeps its place in that text: streams
 * repeat their lines, so a patch that looks for its context could land in the wrong one.
 */
export function merge(base: string, mine: string, theirs: string): string | undefined {
  const [own, other] = [lineChanges(base, mine), lineChanges(base, theirs)];
  const touch = own.some((left) => other.some((right) => left.from <= right.to && right.from <= left.to));
  return touch ? undefined : applyChanges(base, [...own, ...other]);
}
