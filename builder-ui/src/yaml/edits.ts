import type { ChangeSet } from "@codemirror/state";
import { isObject, sameJson, type Json, type JsonObject } from "../values/json";
import type { Change } from "./reparse";
import { fitsLiteral, needsBlock, writeBlock, writeInline, writeKey } from "./scalars";
import {
  column,
  isCollection,
  lineEnd,
  lineStart,
  type Collection,
  type Node,
  type Place,
  type Slot,
} from "./tree";

export function applyChanges(text: string, changes: readonly Change[]): string {
  let result = "";
  let copied = 0;
  for (const change of changes.toSorted((left, right) => left.from - right.from)) {
    result += text.slice(copied, change.from) + change.insert;
    copied = change.to;
  }
  return result + text.slice(copied);
}

export function changesOf(set: ChangeSet): Change[] {
  const changes: Change[] = [];
  set.iterChanges((from, to, _from, _to, inserted) =>
    changes.push({ from, to, insert: inserted.toString() }),
  );
  return changes;
}

/** Writes a value in place of another. The anchor and the comments between the key and the value stay. */
export function replaceValue(text: string, { parent, slot }: Place, value: Json): Change[] {
  const old = slot.value;
  const inline = parent.flow || !needsBlock(value) || (isCollection(old) && old.flow && old.slots.length > 0);
  const oldInline = isCollection(old) ? old.flow : old.kind === "alias" || old.style !== "block";
  if (inline && oldInline && old.from < old.to) {
    const style = old.kind === "scalar" && old.text !== "" ? old.style : undefined;
    return [{ from: old.from, to: old.to, insert: writeInline(value, parent.flow, style) }];
  }
  const anchor = old.anchor ? ` &${old.anchor}` : "";
  if (parent.flow) {
    const colon = text[slot.opened - 1] === ":" ? "" : ":";
    return [{ from: slot.opened, to: old.to, insert: `${colon}${anchor} ${writeInline(value, true)}` }];
  }
  const to = lineEnd(text, old.to);
  const heading = oldInline
    ? text.slice(old.to, to)
    : text.slice(slot.opened, Math.min(lineEnd(text, slot.opened), isCollection(old) ? old.from : to));
  const comment = /\s+#.*/.exec(heading)?.[0] ?? "";
  const literal = asLiteral(text, old, value);
  if (literal)
    return [{ from: slot.opened, to, insert: `${anchor} ${literal.header}${comment}${literal.lines}` }];
  const indent = column(text, slot.from) + 2;
  const body = writeBlock(value, indent);
  const above = oldInline
    ? ""
    : (text
        .slice(slot.opened, old.from)
        .match(/\n *#.*/g)
        ?.join("") ?? "");
  const insert = inline
    ? `${anchor} ${body}${comment}${above}`
    : parent.kind === "list" && !anchor && !comment && !above
      ? ` ${body}`
      : `${anchor}${comment}${above}\n${" ".repeat(indent)}${body}`;
  return [{ from: slot.opened, to, insert }];
}

/** Several lines as a block in place of one, at its indent, so that a query does not end up on one line. */
function asLiteral(text: string, old: Node, value: Json): { header: string; lines: string } | undefined {
  if (old.kind !== "scalar" || old.style !== "block" || !fitsLiteral(old.text)) return undefined;
  if (typeof value !== "string" || !value.includes("\n") || !fitsLiteral(value)) return undefined;
  const closed = value.endsWith("\n");
  if (closed && lineEnd(text, old.to) === text.length) return undefined;
  const indent = /\n( *)/.exec(text.slice(old.from, old.to))?.[1] ?? "";
  const lines = (closed ? value.slice(0, -1) : value)
    .split("\n")
    .map((line) => "\n" + (line && indent + line));
  return { header: closed ? "|" : "|-", lines: lines.join("") };
}

/** Adds entries to the end of a map, or items to the end of a list. */
export function append(text: string, collection: Collection, added: JsonObject | Json[]): Change[] {
  if (!needsBlock(added)) return [];
  const last = collection.slots.at(-1);
  if (collection.flow) {
    const written = writeInline(added, true);
    if (!last) return [{ from: collection.from, to: collection.to, insert: written }];
    return [{ from: last.value.to, to: last.value.to, insert: ", " + written.slice(1, -1).trim() }];
  }
  const indent = column(text, collection.from);
  const end = lineEnd(text, collection.to);
  return [{ from: end, to: end, insert: "\n" + " ".repeat(indent) + writeBlock(added, indent) }];
}

/** Removes a slot with its lines. A comment above it stays, as it may speak of more than this slot. */
export function removeSlot(text: string, { parent, slot }: Place, alone = true): Change[] {
  const index = parent.slots.indexOf(slot);
  const next = parent.slots[index + 1];
  if (parent.flow) {
    const comma = /^\s*, */.exec(text.slice(slot.value.to, parent.to))?.[0];
    if (comma) return [{ from: slot.from, to: slot.value.to + comma.length, insert: "" }];
    const previous = parent.slots[index - 1]?.value.to ?? slot.from;
    const from = text.slice(previous, slot.from).includes("#") ? slot.from : previous;
    return [{ from, to: slot.value.to, insert: "" }];
  }
  const start = lineStart(text, slot.from);
  const end = lineEnd(text, slot.value.to);
  if (text.slice(start, slot.from).trim() === "") {
    return [start > 0 ? { from: start - 1, to: end, insert: "" } : { from: 0, to: end + 1, insert: "" }];
  }
  // The slot shares its line with a dash, which the next one takes over.
  const joins = alone && next && text.slice(end, next.from).trim() === "";
  return [{ from: slot.from, to: joins ? next.from : end, insert: "" }];
}

export function renameKey(text: string, { parent, slot }: Place, key: string): Change[] {
  const to = text[slot.opened - 1] === ":" ? slot.opened - 1 : slot.opened;
  return [{ from: slot.from, to, insert: writeKey(key, parent.flow) }];
}

/** Exchanges two items of a list, each with its comments. */
export function swap(text: string, list: Collection, first: Slot, second: Slot): Change[] {
  const span = (slot: Slot) => ({
    from: slot.from,
    to: list.flow ? slot.value.to : lineEnd(text, slot.value.to),
  });
  const [one, other] = [span(first), span(second)];
  return [
    { ...one, insert: text.slice(other.from, other.to) },
    { ...other, insert: text.slice(one.from, one.to) },
  ];
}

/** Makes a slot hold a value by changing only the parts that differ from what `read` finds there. */
export function patch(text: string, place: Place, value: Json, read: (node: Node) => Json): Change[] {
  const node = place.slot.value;
  if (sameJson(read(node), value)) return [];
  if (!isCollection(node) || (node.kind === "list" ? !Array.isArray(value) : !isObject(value))) {
    return replaceValue(text, place, value);
  }
  const wanted = new Map<string, Json>(Object.entries(value as JsonObject | Json[]));
  const keys = node.slots.map((slot, index) => (node.kind === "list" ? String(index) : slot.key));
  const kept = keys.filter((key) => wanted.has(key));
  if (kept.length === 0 || (node.flow && kept.length < keys.length)) return replaceValue(text, place, value);
  const changes = node.slots.flatMap((slot, index) => {
    const item = wanted.get(keys[index] ?? "");
    const inner = { parent: node, slot };
    return item === undefined ? removeSlot(text, inner, false) : patch(text, inner, item, read);
  });
  const added = [...wanted].filter(([key]) => !keys.includes(key));
  return [
    ...changes,
    ...append(text, node, node.kind === "list" ? added.map(([, item]) => item) : Object.fromEntries(added)),
  ];
}
