import { placesUnder, type Node, type Place } from "../yaml/tree";
import { configReads } from "./configReads";
import type { Manifest, Path } from "./manifest";

const CONFIG_PATH =
  /^(authenticator_selection_path|predicate_key|path_in_connector_config|configs_pointer)$|_config_path$/;
const RULES: Path = ["spec", "config_normalization_rules"];

/** A place where a manifest names an input, outside the input's declaration. */
export interface InputUse {
  /** Undefined where a template works the name out. */
  name?: string;
  place: Place;
  part: "key" | "value";
  /** Where the name starts in the text of that part. */
  offset: number;
  /** Whether it is written as `config.name`. */
  dotted?: boolean;
}

/** The uses in some slots, by default all: in templates, in config paths and in the check's overrides. */
export function inputUses(manifest: Manifest, places = placesUnder(manifest.root)): InputUse[] {
  const inRules = new Set(placesReached(manifest, RULES).map(({ slot }) => slot));
  const mayName = ({ slot }: Place) =>
    inRules.has(slot) ||
    slot.key.includes("config") ||
    CONFIG_PATH.test(slot.key) ||
    (slot.value.kind === "scalar" && slot.value.text.includes("config"));
  const uses = places.filter(mayName).flatMap((place): InputUse[] => {
    const { key, value } = place.slot;
    const inTemplate = (part: InputUse["part"], text: string) =>
      configReads(text).map((read) => ({ ...read, place, part }));
    const inside = () => [...manifest.placesIn(value).values()];
    const rule = inRules.has(place.slot);
    const isPath = CONFIG_PATH.test(key) || (rule && (key === "path" || key === "field_path"));
    return [
      ...inTemplate("key", key),
      ...(value.kind === "scalar" ? inTemplate("value", value.text) : []),
      ...(isPath ? firstStep(manifest, value) : []),
      ...(rule && key === "field_pointers"
        ? inside().flatMap(({ slot }) => firstStep(manifest, slot.value))
        : []),
      ...(key === "config_overrides"
        ? inside().map((inner) => ({ name: inner.slot.key, place: inner, part: "key" as const, offset: 0 }))
        : []),
    ];
  });
  // Several fields may share one path.
  const positionOf = ({ place, part, offset }: InputUse) => `${place.slot.from} ${part} ${offset}`;
  return [...new Map(uses.map((use) => [positionOf(use), use])).values()];
}

/** The inputs that are named at or under a path, through its references. */
export function inputsUsed(manifest: Manifest, path: Path = []): Set<string> {
  const uses = inputUses(manifest, path.length === 0 ? undefined : placesReached(manifest, path));
  return new Set(uses.flatMap(({ name }) => name ?? []));
}

function firstStep(manifest: Manifest, path: Node): InputUse[] {
  const first = manifest.placesIn(path).get("0")?.slot.value;
  const step = first && manifest.follow(first);
  const place = step && manifest.placeOf(step);
  return place && step.kind === "scalar" && !/\{[{%]/.test(step.text)
    ? [{ name: step.text, place, part: "value", offset: 0 }]
    : [];
}

function placesReached(manifest: Manifest, path: Path): Place[] {
  const reached = new Map<Node, Place>();
  const visit = (place: Place | undefined) => {
    if (!place || reached.has(place.slot.value)) return;
    const node = place.slot.value;
    reached.set(node, place);
    const target = manifest.follow(node);
    if (target !== node && target.kind === "scalar") visit(manifest.placeOf(target));
    for (const inner of manifest.placesIn(node).values()) visit(inner);
  };
  visit(manifest.placeAt(path));
  return [...reached.values()];
}
