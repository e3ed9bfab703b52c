import { display, type Json } from "../values/json";
import { reparse } from "../yaml/reparse";
import { scalarValue } from "../yaml/scalars";
import {
  isCollection,
  parseTree,
  placesUnder,
  type Alias,
  type Collection,
  type Node,
  type Place,
} from "../yaml/tree";

/** A way from the root that passes through references, aliases and merge keys as if they were written out. */
export type Path = readonly (string | number)[];

export interface Stream {
  name: string;
  path: Path;
}

const NO_PLACES: ReadonlyMap<string, Place> = new Map();

/** One version of a manifest's text, read as the runtime reads it. */
export class Manifest {
  private readonly places = new Map<Node, ReadonlyMap<string, Place>>();
  private readonly referred = new Map<string, Place | undefined>();
  private anchors?: Node[];
  private streamList?: Stream[];
  private users?: Map<Node, string[]>;

  constructor(
    readonly text: string,
    readonly root: Node,
  ) {}

  /** Throws if the text is not YAML. */
  static parse(text: string): Manifest {
    const parsed = parseTree(text);
    if ("problem" in parsed) throw new Error(parsed.problem.message);
    return new Manifest(text, parsed.root);
  }

  withText(text: string): Manifest {
    const root = reparse(this.root, this.text, text);
    return root ? new Manifest(text, root) : Manifest.parse(text);
  }

  /** Where a reference such as `#/definitions/base` points. */
  lookUp(reference: string): Place | undefined {
    if (!this.referred.has(reference)) this.referred.set(reference, this.walk(reference));
    return this.referred.get(reference);
  }

  private walk(reference: string): Place | undefined {
    let node = this.root;
    let place: Place | undefined;
    const steps = reference.slice(2).split("/");
    for (const [index, step] of steps.entries()) {
      const parent = node.kind === "alias" ? this.anchored(node) : node;
      if (!isCollection(parent)) return undefined;
      // A key may itself contain slashes.
      const rest = steps.slice(index).join("/");
      const whole = parent.slots.findLast((slot) => slot.key === rest);
      if (whole) return { parent, slot: whole };
      const slot =
        parent.kind === "list"
          ? parent.slots[Number(step)]
          : parent.slots.findLast(({ key }) => key === step);
      if (!slot) return undefined;
      place = { parent, slot };
      node = slot.value;
    }
    return place;
  }

  anchored(alias: Alias): Node | undefined {
    this.anchors ??= placesUnder(this.root)
      .map(({ slot }) => slot.value)
      .filter(({ anchor }) => anchor);
    return this.anchors.findLast((node) => node.anchor === alias.name && node.to <= alias.from);
  }

  /** What a node stands for, if it is nothing but an alias or a reference. */
  target(node: Node): Node | undefined {
    if (node.kind === "alias") return this.anchored(node);
    if (node.kind === "scalar")
      return node.text.startsWith("#/") ? this.lookUp(node.text)?.slot.value : undefined;
    const [only] = node.slots;
    return node.slots.length === 1 && only?.key === "$ref" ? this.target(only.value) : undefined;
  }

  follow(node: Node): Node {
    const passed = new Set<Node>();
    for (let next = this.target(node); next && !passed.has(next); next = this.target(node)) {
      passed.add((node = next));
    }
    return node;
  }

  /** A collection's slots by key or index, with those that it takes from `$ref` and `<<`. */
  placesIn(start: Node | undefined): ReadonlyMap<string, Place> {
    const node = start && this.follow(start);
    if (!isCollection(node)) return NO_PLACES;
    const known = this.places.get(node);
    if (known) return known;
    const places = new Map<string, Place>();
    // Stored before it is filled, which ends a cycle of references.
    this.places.set(node, places);
    for (const base of this.basesOf(node))
      for (const [key, place] of this.placesIn(base)) places.set(key, place);
    node.slots.forEach((slot, index) => {
      if (node.kind === "list") places.set(String(index), { parent: node, slot });
      else if (slot.key !== "<<" && slot.key !== "$ref") places.set(slot.key, { parent: node, slot });
      else if (slot.key === "$ref" && !this.target(slot.value)) places.set(slot.key, { parent: node, slot });
    });
    return places;
  }

  /** The maps that a map builds on, weakest first. */
  private basesOf(map: Collection): Node[] {
    if (!map.slots.some(({ key }) => key === "$ref" || key === "<<")) return [];
    const valuesOf = (key: string) => map.slots.filter((slot) => slot.key === key).map((slot) => slot.value);
    const merged = valuesOf("<<").flatMap((node) =>
      node.kind === "list" ? node.slots.map((slot) => slot.value) : node,
    );
    return [...valuesOf("$ref"), ...merged.reverse()];
  }

  placeAt(path: Path): Place | undefined {
    let place: Place | undefined;
    for (const step of path) {
      place = this.placesIn(place?.slot.value ?? this.root).get(String(step));
      if (!place) return undefined;
    }
    return place;
  }

  nodeAt(path: Path): Node | undefined {
    const node = path.length === 0 ? this.root : this.placeAt(path)?.slot.value;
    return node && this.follow(node);
  }

  has(path: Path): boolean {
    const node = this.nodeAt(path);
    return node !== undefined && (node.kind !== "scalar" || scalarValue(node) !== null);
  }

  keys(path: Path): string[] {
    return [...this.placesIn(this.nodeAt(path)).keys()];
  }

  value(path: Path): Json | undefined {
    const node = this.nodeAt(path);
    return node && this.read(node);
  }

  /** A scalar as it reads, and nothing for any other node. */
  textAt(path: Path): string {
    const node = this.nodeAt(path);
    return node?.kind === "scalar" && scalarValue(node) !== null ? node.text : "";
  }

  read(start: Node, open: readonly Node[] = []): Json {
    const node = this.follow(start);
    if (node.kind === "scalar") return scalarValue(node);
    if (node.kind === "alias" || open.includes(node)) return null;
    const inside = [...open, node];
    const entries = [...this.placesIn(node)].map(
      ([key, { slot }]) => [key, this.read(slot.value, inside)] as const,
    );
    return node.kind === "list" ? entries.map(([, item]) => item) : Object.fromEntries(entries);
  }

  /** The path of the `$parameters` entry that fills a field which is not written. */
  parameterFor(field: Path): Path | undefined {
    for (let length = field.length - 1; length >= 0; length--) {
      const path = [...field.slice(0, length), "$parameters", field.at(-1) ?? ""];
      if (this.has(path)) return path;
    }
    return undefined;
  }

  /** The field itself, or the parameter that fills it. */
  effective(field: Path): Path {
    return this.has(field) ? field : (this.parameterFor(field) ?? field);
  }

  get streams(): Stream[] {
    const under = (list: Path, depth: number): Stream[] =>
      this.keys(list).flatMap((index) => {
        const path = [...list, Number(index)];
        if (depth < 5 && this.textAt([...path, "type"]) === "ConditionalStreams")
          return under([...path, "streams"], depth + 1);
        return { name: display(this.value(this.effective([...path, "name"])) ?? ""), path };
      });
    return (this.streamList ??= this.nodeAt(["streams"])?.kind === "list" ? under(["streams"], 0) : []);
  }

  /** The streams that a node is part of. A child stream does not count as a user of its parent's fields. */
  usersOf(node: Node | undefined): readonly string[] {
    if (!this.users) {
      const users = (this.users = new Map<Node, string[]>());
      const visited = new Set<Node>();
      const note = (current: Node, name: string) => {
        const names = users.get(current);
        if (names?.at(-1) === name) return;
        if (names) names.push(name);
        else users.set(current, [name]);
        if (current.kind === "map") for (const base of this.basesOf(current)) note(this.follow(base), name);
      };
      const visit = (current: Node, name: string, descend: boolean) => {
        if (visited.has(current)) return;
        visited.add(current);
        note(current, name);
        const target = this.target(current);
        if (target) return visit(target, name, descend);
        if (!descend) return;
        for (const [key, { slot }] of this.placesIn(current)) {
          if (key !== "stream") visit(slot.value, name, key !== "schema");
        }
      };
      for (const { name, path } of this.streams) {
        const place = this.placeAt(path);
        visited.clear();
        if (place) visit(place.slot.value, name, true);
      }
    }
    return (node && this.users.get(node)) ?? [];
  }

  /** The slots, as written, that hold an offset, outermost first. */
  placesAround(offset: number): Place[] {
    const places: Place[] = [];
    for (let parent = this.root; isCollection(parent);) {
      const slot = parent.slots.findLast(({ from }) => from <= offset);
      if (!slot || offset > slot.value.to) break;
      places.push({ parent, slot });
      parent = slot.value;
    }
    return places;
  }

  /** The slot in which a node is written. */
  placeOf(node: Node): Place | undefined {
    return this.placesAround(node.from).find(({ slot }) => slot.value === node);
  }

  /** The streams that an edit at this offset touches. */
  usersAround(offset: number): readonly string[] {
    const nodes = this.placesAround(offset).map(({ slot }) => slot.value);
    return this.usersOf(nodes.findLast((node) => this.usersOf(node).length > 0));
  }

  /** The reference that names a node. */
  referenceTo(node: Node): string {
    const places = this.placesAround(node.from);
    const depth = places.findIndex(({ slot }) => slot.value === node);
    const steps = places
      .slice(0, depth + 1)
      .map(({ parent, slot }) => (parent.kind === "list" ? parent.slots.indexOf(slot) : slot.key));
    return "#/" + steps.join("/");
  }
}
