import { ChangeSet } from "@codemirror/state";
import { isObject, type Json } from "../values/json";
import {
  append,
  applyChanges,
  changesOf,
  patch,
  removeSlot,
  renameKey,
  replaceValue,
  swap,
} from "../yaml/edits";
import { difference, type Change } from "../yaml/reparse";
import { scalarValue, writeBlock } from "../yaml/scalars";
import { isCollection, type Node, type Place } from "../yaml/tree";
import type { Manifest, Path } from "./manifest";
import { checkReferences, redirect, referencesInto, refusal } from "./references";

/** One step of an edit: the changes to make to this version of the text. */
export type Operation = (manifest: Manifest) => Change[];

function compose(
  start: Manifest,
  operations: readonly Operation[],
): { changes: ChangeSet; manifest: Manifest } {
  let [manifest, changes] = [start, ChangeSet.empty(start.text.length)];
  for (const operation of operations) {
    const { text } = manifest;
    const step = operation(manifest).map((change) => narrow(text, change));
    if (step.length === 0) continue;
    changes = changes.compose(ChangeSet.of(step, text.length, "\n"));
    manifest = manifest.withText(applyChanges(text, step));
  }
  return { changes, manifest };
}

function narrow(text: string, change: Change): Change {
  const { from, to, insert } = difference(text.slice(change.from, change.to), change.insert);
  return { from: change.from + from, to: change.from + to, insert };
}

/** What operations make of a manifest. Throws if they would leave a reference dangling. */
export function perform(manifest: Manifest, operations: readonly Operation[]): ReturnType<typeof compose> {
  const result = compose(manifest, operations);
  // Typing, which must stay quick in a large manifest, takes nothing away that could be referred to.
  if (!changesOf(result.changes).every((change) => isInScalar(manifest, change)))
    checkReferences(manifest, result.manifest);
  return result;
}

function isInScalar(manifest: Manifest, { from, to }: Change): boolean {
  const node = manifest.placesAround(from).at(-1)?.slot.value;
  return node?.kind === "scalar" && node.from <= from && to <= node.to;
}

export function applyAll(manifest: Manifest, operations: readonly Operation[]): Manifest {
  return perform(manifest, operations).manifest;
}

/** Changes a slot's key or position, and keeps the references to it and to its neighbours on their targets. */
function rearrange(
  manifest: Manifest,
  { parent, slot }: Place,
  stepFor: (step: string) => string,
  change: (text: string, place: Place) => Change[],
): Change[] {
  const redirected = redirect(manifest, parent, stepFor);
  if (redirected.length === 0) return change(manifest.text, { parent, slot });
  const reference = manifest.referenceTo(slot.value);
  const afterwards: Operation = (current) => {
    const place = current.lookUp(reference);
    return place ? change(current.text, place) : [];
  };
  return changesOf(compose(manifest, [() => redirected, afterwards]).changes);
}

/** Sets a value where it is written, which may be a shared definition, and creates what is missing on the way. */
export function set(path: Path, value: Json): Operation {
  return (manifest) => {
    const node = manifest.nodeAt(path);
    const place = node && manifest.placeOf(node);
    return place
      ? patch(manifest.text, place, value, (inner) => manifest.read(inner))
      : add(manifest, path, value);
  };
}

/** Like {@link set}, but a reference at the path is itself replaced, and what it names stays. */
export function replace(path: Path, value: Json): Operation {
  return (manifest) => {
    const place = manifest.placeAt(path);
    return place
      ? patch(manifest.text, place, value, (node) => asWritten(manifest, node))
      : add(manifest, path, value);
  };
}

function add(manifest: Manifest, path: Path, value: Json): Change[] {
  const above = path.slice(0, -1);
  const key = path.at(-1);
  if (key === undefined) {
    const gap = manifest.text === "" || manifest.text.endsWith("\n") ? "" : "\n";
    return [
      { from: manifest.text.length, to: manifest.text.length, insert: gap + writeBlock(value, 0) + "\n" },
    ];
  }
  const added = typeof key === "number" ? [value] : { [key]: value };
  const written = manifest.placeAt(above)?.slot.value;
  const target = manifest.nodeAt(above);
  // A new key goes beside the `$ref` when the definition is shared, so that other streams do not gain it.
  const beside =
    written?.kind === "map" &&
    target?.kind === "map" &&
    manifest.usersOf(target).length > manifest.usersOf(written).length;
  const holder = beside ? written : target;
  const fits = isCollection(holder) && holder.kind === (typeof key === "number" ? "list" : "map");
  return fits && (holder.slots.length > 0 || above.length === 0)
    ? append(manifest.text, holder, added)
    : set(above, added)(manifest);
}

export function push(list: Path, value: Json): Operation {
  return (manifest) => set([...list, manifest.keys(list).length], value)(manifest);
}

export function remove(path: Path): Operation {
  return (manifest) => {
    const place = manifest.placeAt(path);
    if (!place) return [];
    const { parent, slot } = place;
    const outer = parent.slots.length === 1 && manifest.placeOf(parent);
    if (outer) return replaceValue(manifest.text, outer, parent.kind === "list" ? [] : {});
    if (parent.kind === "map") return removeSlot(manifest.text, place);
    // A reference to an item would not dangle, but name the next one.
    const referrers = referencesInto(manifest, slot.value);
    if (referrers.length > 0) throw refusal(manifest, manifest.referenceTo(slot.value), referrers);
    const index = parent.slots.indexOf(slot);
    const stepFor = (step: string) => (Number(step) > index ? String(Number(step) - 1) : step);
    return rearrange(manifest, place, stepFor, removeSlot);
  };
}

/** Removes a value, and the collection around it if that held nothing else. */
export function prune(path: Path): Operation {
  return (manifest) => {
    const above = path.slice(0, -1);
    return remove(manifest.placeAt(path) && manifest.keys(above).length === 1 ? above : path)(manifest);
  };
}

export function rename(path: Path, key: string): Operation {
  return (manifest) => {
    const place = manifest.placeAt(path);
    if (!place) return [];
    const stepFor = (step: string) => (step === place.slot.key ? key : step);
    return rearrange(manifest, place, stepFor, (text, found) => renameKey(text, found, key));
  };
}

export function moveUp(list: Path, index: number): Operation {
  return (manifest) => {
    const place = index > 0 && manifest.placeAt([...list, index]);
    if (!place) return [];
    const [upper, lower] = [String(index - 1), String(index)];
    const stepFor = (step: string) => (step === upper ? lower : step === lower ? upper : step);
    return rearrange(manifest, place, stepFor, (text, { parent, slot }) =>
      swap(text, parent, parent.slots[index - 1] ?? slot, slot),
    );
  };
}

/** A node's value with its `$ref`s left as they are. Aliases are written out, as a copy may precede their anchors. */
export function asWritten(manifest: Manifest, node: Node): Json {
  if (node.kind === "scalar") return scalarValue(node);
  if (node.kind === "alias") {
    const target = manifest.anchored(node);
    return target ? asWritten(manifest, target) : null;
  }
  if (node.kind === "list") return node.slots.map((slot) => asWritten(manifest, slot.value));
  const entries = node.slots.map((slot) => [slot.key, asWritten(manifest, slot.value)] as const);
  const merged = entries
    .filter(([key]) => key === "<<")
    .flatMap(([, value]) => value)
    .filter(isObject);
  return Object.fromEntries([
    ...merged.reverse().flatMap((base) => Object.entries(base)),
    ...entries.filter(([key]) => key !== "<<"),
  ]);
}

/** Gives one stream its own copy of every shared part on the way to a path, so that an edit there touches no other. */
export function unshare(path: Path): Operation[] {
  const steps = path.map((key, index): Operation => (manifest) => {
    const here = path.slice(0, index + 1);
    const [place, node, holder] = [
      manifest.placeAt(here),
      manifest.nodeAt(here),
      manifest.nodeAt(here.slice(0, -1)),
    ];
    if (!place || !node || manifest.usersOf(node).length < 2) return [];
    // A map on the way is built on rather than copied; the next step gives it its own key.
    const builds = node.kind === "map" && index < path.length - 1;
    const inherited = place.parent !== holder || manifest.usersOf(place.slot.value).length > 1;
    const value = builds ? { $ref: manifest.referenceTo(node) } : asWritten(manifest, node);
    if (!inherited)
      return builds && place.slot.value.kind === "map" ? [] : replaceValue(manifest.text, place, value);
    const written = manifest.placeAt(here.slice(0, -1))?.slot.value;
    const own = written?.kind === "map" && manifest.usersOf(holder).length > 1 ? written : holder;
    return own?.kind === "map" ? append(manifest.text, own, { [key]: value }) : [];
  });
  return steps;
}
