import type { Api } from "../api/client";
import type { Manifest, Path } from "../manifest/manifest";
import type { NamedLine } from "../editor/document";
import type { Node } from "../yaml/tree";
import type { Fix } from "./fixes";

/** A place that the server named in some version of the text. Its reference finds it again after edits. */
export interface Spot {
  text: string;
  offset: number;
  reference?: string;
}

export interface Mark {
  severity: "error" | "warning" | "note";
  message: string;
  /** What goes wrong for the data, and the cure. */
  advice?: string;
  rule?: string;
  spot?: Spot;
  /** Its place, if that is in components.py. */
  python?: NamedLine;
  fix?: Fix;
  /** The field that it is about, if that is not written, such as a missing paginator. */
  unwritten?: Path;
}

/** Finds the spot of a position, or of the value under a key there if it has that. */
export type Locate = (position?: Api["Position"], key?: string) => Spot | undefined;

/** Turns positions in a text into spots. The manifest is that text's, if it is YAML. */
export function locator(text: string, manifest: Manifest | undefined): Locate {
  let starts: number[] | undefined;
  return (position, key) => {
    if (!position || position.file !== "manifest.yaml" || position.line < 1) return undefined;
    starts ??= [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
    const offset = Math.min(
      (starts[position.line - 1] ?? text.length) + Math.max(position.column - 1, 0),
      text.length,
    );
    const places = manifest?.placesAround(offset) ?? [];
    // A map starts where its first key does, and it is the map that is meant.
    const node = (
      places.findLast(({ slot }) => slot.from < offset || slot.value.from === offset) ?? places[0]
    )?.slot.value;
    const inner = key === undefined ? undefined : manifest?.placesIn(node).get(key)?.slot.value;
    if (inner) return { text, offset: inner.from, reference: manifest?.referenceTo(inner) };
    return { text, offset, reference: node && manifest?.referenceTo(node) };
  };
}

export function spotAt(manifest: Manifest, path: Path): Spot | undefined {
  const node = manifest.nodeAt(path);
  return node && { text: manifest.text, offset: node.from, reference: manifest.referenceTo(node) };
}

export function nodeOf(manifest: Manifest | undefined, spot: Spot | undefined): Node | undefined {
  return spot?.reference === undefined ? undefined : manifest?.lookUp(spot.reference)?.slot.value;
}

export function offsetOf(text: string, manifest: Manifest | undefined, spot: Spot): number {
  return spot.text === text
    ? spot.offset
    : (nodeOf(manifest, spot)?.from ?? Math.min(spot.offset, text.length));
}
