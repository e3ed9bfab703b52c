import { someOf } from "../values/words";
import { replaceValue } from "../yaml/edits";
import type { Change } from "../yaml/reparse";
import { lineNumber, placesUnder, type Node, type Place } from "../yaml/tree";
import type { Manifest } from "./manifest";

/** A `$ref`, a text that starts with `#/`, or an alias. */
interface Reference {
  place: Place;
  /** Such as `#/definitions/base` or `*base`. */
  written: string;
  target?: Node;
}

export function referencesIn(manifest: Manifest): Reference[] {
  return placesUnder(manifest.root).flatMap((place) => {
    const node = place.slot.value;
    const written = node.kind === "alias" ? "*" + node.name : node.kind === "scalar" ? node.text : "";
    return node.kind === "alias" || written.startsWith("#/")
      ? { place, written, target: manifest.target(node) }
      : [];
  });
}

export function contains(outer: Node, inner: Node): boolean {
  return outer.from <= inner.from && inner.to <= outer.to;
}

/** The references from elsewhere to a node or to something in it. */
export function referencesInto(manifest: Manifest, node: Node): Reference[] {
  return referencesIn(manifest).filter(
    ({ place, target }) => target && contains(node, target) && !contains(node, place.slot.value),
  );
}

/** Names the places of references, as in "the stream reviews (line 152)". */
export function describeReferrers(manifest: Manifest, references: readonly Reference[]): string {
  const described = references.map(({ place: { slot } }) => {
    const around = manifest.placesAround(slot.value.from).map((place) => place.slot);
    const stream = manifest.streams.find(({ path }) =>
      around.some(({ value }) => value === manifest.nodeAt(path)),
    );
    const keys = around.map(({ key }) => key).filter((key) => !["", "$ref", "<<"].includes(key));
    const holder = stream ? `the stream ${stream.name}` : keys.slice(0, 3).join(".");
    return `${holder} (line ${lineNumber(manifest.text, slot.value.from)})`;
  });
  return someOf([...new Set(described)]);
}

export function refusal(manifest: Manifest, what: string, references: readonly Reference[]): Error {
  const referrers = describeReferrers(manifest, references);
  return new Error(`Nothing was changed: ${what} is used by ${referrers}. Change that first.`);
}

/** Throws if an edit leaves a reference that worked with nothing to name. */
export function checkReferences(before: Manifest, after: Manifest): void {
  const dangling = (references: Reference[], written: string) =>
    references.filter((reference) => reference.written === written && !reference.target).length;
  const now = referencesIn(after);
  if (now.every(({ target }) => target)) return;
  const earlier = referencesIn(before);
  const lost = new Set(now.filter(({ target }) => !target).map(({ written }) => written));
  const broken = earlier.filter(
    ({ written, target }) =>
      target && lost.has(written) && dangling(now, written) > dangling(earlier, written),
  );
  if (broken.length > 0)
    throw refusal(before, someOf([...new Set(broken.map(({ written }) => written))]), broken);
}

/** Rewrites the references that lead through a collection's slots, for when those get other keys or positions. */
export function redirect(manifest: Manifest, collection: Node, stepFor: (step: string) => string): Change[] {
  const prefix = collection === manifest.root ? "#/" : manifest.referenceTo(collection) + "/";
  return referencesIn(manifest).flatMap(({ place, written, target }) => {
    if (!target || !written.startsWith(prefix)) return [];
    const [step = "", ...rest] = written.slice(prefix.length).split("/");
    const moved = stepFor(step);
    return moved === step ? [] : replaceValue(manifest.text, place, prefix + [moved, ...rest].join("/"));
  });
}
