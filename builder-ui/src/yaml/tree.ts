import { isAlias, isMap, isScalar, isSeq, parseDocument, type CST, type ParsedNode } from "yaml";

/** YAML nodes as plain data with offsets into the text, so that a worker can send them and an edit can shift them. */
export type Node = Scalar | Alias | Collection;

interface Span {
  from: number;
  /** Where the value ends, before any comment or line break. */
  to: number;
  anchor?: string;
}

export interface Scalar extends Span {
  kind: "scalar";
  text: string;
  style: "plain" | "single" | "double" | "block";
}

export interface Alias extends Span {
  kind: "alias";
  name: string;
}

export interface Collection extends Span {
  kind: "map" | "list";
  flow: boolean;
  slots: Slot[];
}

/** A map's entry or a list's item. */
export interface Slot {
  /** Empty in a list. */
  key: string;
  /** Where the key or the dash starts. */
  from: number;
  /** Just after the colon or the dash. */
  opened: number;
  value: Node;
}

/** A slot with the collection that holds it, which decides how it is written. */
export interface Place {
  parent: Collection;
  slot: Slot;
}

export interface SyntaxProblem {
  offset: number;
  message: string;
}

export type Parsed = { root: Node } | { problem: SyntaxProblem };

export function isCollection(node: Node | undefined): node is Collection {
  return node?.kind === "map" || node?.kind === "list";
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end < 0 ? text.length : end;
}

export function lineNumber(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

/** Every slot that is written inside a node, in the order of the text. */
export function placesUnder(parent: Node, places: Place[] = []): Place[] {
  if (!isCollection(parent)) return places;
  for (const slot of parent.slots) {
    places.push({ parent, slot });
    placesUnder(slot.value, places);
  }
  return places;
}

export function column(text: string, offset: number): number {
  return offset - lineStart(text, offset);
}

export function parseTree(text: string): Parsed {
  // The failsafe schema leaves scalars as text: scalars.ts types them as the runtime does.
  const document = parseDocument(text, {
    schema: "failsafe",
    keepSourceTokens: true,
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: "silent",
  });
  const [error] = document.errors;
  return error
    ? { problem: { offset: error.pos[0], message: error.message } }
    : { root: convert(document.contents, 0, text) };
}

const STYLES = {
  PLAIN: "plain",
  QUOTE_SINGLE: "single",
  QUOTE_DOUBLE: "double",
  BLOCK_FOLDED: "block",
  BLOCK_LITERAL: "block",
} as const;

function convert(node: ParsedNode | null, opened: number, text: string): Node {
  if (!node) return { kind: "scalar", from: opened, to: opened, text: "", style: "plain" };
  const [from, end] = node.range;
  if (isAlias(node)) return { kind: "alias", from, to: end, name: node.source };
  const anchor = node.anchor ? { anchor: node.anchor } : {};
  if (isScalar(node)) {
    if (from === end && !node.anchor && !node.tag) return convert(null, opened, text);
    const to = from + text.slice(from, end).trimEnd().length;
    return { kind: "scalar", from, to, text: node.source, style: STYLES[node.type ?? "PLAIN"], ...anchor };
  }
  const flow = node.flow === true;
  const slots = slotsOf(node, text);
  return {
    kind: isMap(node) ? "map" : "list",
    from: flow ? from : (slots[0]?.from ?? from),
    to: flow ? end : (slots.at(-1)?.value.to ?? end),
    flow,
    slots,
    ...anchor,
  };
}

function slotsOf(node: ParsedNode, text: string): Slot[] {
  if (isMap<ParsedNode, ParsedNode | null>(node)) {
    return node.items.map(({ key, value, srcToken }) => {
      const colon = srcToken?.sep?.find((token) => token.type === "map-value-ind");
      const opened = colon ? colon.offset + 1 : key.range[1];
      const name = isScalar(key) ? key.source : text.slice(key.range[0], key.range[1]);
      return { key: name, from: key.range[0], opened, value: convert(value, opened, text) };
    });
  }
  if (!isSeq<ParsedNode>(node)) return [];
  const tokens: readonly CST.CollectionItem[] =
    node.srcToken?.type === "block-seq" ? node.srcToken.items : [];
  const dashes = tokens.flatMap((item) => item.start.filter((token) => token.type === "seq-item-ind"));
  return node.items.map((item, index) => {
    const dash = dashes[index]?.offset;
    const opened = dash === undefined ? item.range[0] : dash + 1;
    return { key: "", from: dash ?? opened, opened, value: convert(item, opened, text) };
  });
}
