import { column, isCollection, lineStart, parseTree, type Collection, type Node, type Slot } from "./tree";

export interface Change {
  from: number;
  to: number;
  insert: string;
}

/** More than this takes long enough to be felt between two keystrokes. */
const MAX_PIECE = 30_000;

/** The one change that turns a text into another, without what they share at either end. */
export function difference(before: string, after: string): Change {
  const shortest = Math.min(before.length, after.length);
  const from = sharedLength(shortest, (start, end) => before.slice(start, end) === after.slice(start, end));
  const tail = sharedLength(
    shortest - from,
    (start, end) =>
      before.slice(before.length - end, before.length - start) ===
      after.slice(after.length - end, after.length - start),
  );
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}

function sharedLength(most: number, same: (start: number, end: number) => boolean): number {
  let length = 0;
  for (const step of [8192, 128, 1]) {
    while (length + step <= most && same(length, length + step)) length += step;
  }
  return length;
}

/**
 * The tree of `after`, found by parsing only the map entries around the change. It is undefined when
 * those are too large or do not stand on their own: then the whole text must be parsed.
 */
export function reparse(root: Node, before: string, after: string): Node | undefined {
  if (before === after) return root;
  const change = difference(before, after);
  const growth = after.length - before.length;

  /** `end` is the start of the first line that belongs to whatever follows the node. */
  function within(node: Node, end: number): Collection | undefined {
    if (!isCollection(node) || node.flow) return undefined;
    const first = node.slots.findLastIndex((slot) => slot.from < change.from);
    const slot = node.slots[first];
    if (!slot) return undefined;
    const following = node.slots.findIndex((other) => lineStart(before, other.from) > change.to);
    const next = node.slots[following];
    const stop = next ? lineStart(before, next.from) : end;
    const rest = next ? following : node.slots.length;
    const inner = rest === first + 1 ? within(slot.value, stop) : undefined;
    const middle = inner ? [{ ...slot, value: inner }] : node.kind === "map" && entries(slot.from, stop);
    if (!middle) return undefined;
    const slots = [
      ...node.slots.slice(0, first),
      ...middle,
      ...node.slots.slice(rest).map((later) => shift(later, growth)),
    ];
    return { ...node, slots, to: slots.at(-1)?.value.to ?? node.to };
  }

  function entries(from: number, stop: number): Slot[] | undefined {
    if (stop + growth - from > MAX_PIECE) return undefined;
    const indent = column(before, from);
    const piece = " ".repeat(indent) + after.slice(from, stop + growth);
    if (/^(---|\.\.\.|%)/m.test(piece)) return undefined;
    const parsed = parseTree(piece);
    if (!("root" in parsed) || parsed.root.kind !== "map" || parsed.root.flow) return undefined;
    if (parsed.root.from !== indent) return undefined;
    return parsed.root.slots.map((slot) => shift(slot, from - indent));
  }

  return within(root, before.length);
}

function shift(slot: Slot, by: number): Slot {
  const value = { ...slot.value, from: slot.value.from + by, to: slot.value.to + by };
  if (isCollection(value)) value.slots = value.slots.map((inner) => shift(inner, by));
  return { key: slot.key, from: slot.from + by, opened: slot.opened + by, value };
}
