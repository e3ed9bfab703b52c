import type { Text } from "@codemirror/state";
import { fieldsOf, type Catalog, type Shape } from "../schema/catalog";
import { enter, rootScope, type Scope } from "./scope";

/**
 * Finds what a place in block YAML means from indentation alone, since the text is seldom valid
 * while a key is half typed.
 */

interface Line {
  /** The columns of its dashes. */
  dashes: number[];
  /** Where its key or value starts. */
  column: number;
  key?: string;
  value: string;
}

function read(doc: Text, number: number): Line | undefined {
  const [, lead = "", rest = ""] = /^( *(?:- +|-$)*)(.*)/.exec(doc.line(number).text) ?? [];
  const dashes = Array.from(lead.matchAll(/-/g), ({ index }) => index);
  if (dashes.length === 0 && (rest === "" || rest.startsWith("#"))) return undefined;
  const entry = /^["']?([^\s"':]+)["']?:(?: +["']?([^\s"']*)|$)/.exec(rest);
  return { dashes, column: lead.length, key: entry?.[1], value: entry?.[2] ?? "" };
}

export interface Surroundings {
  /** The keys beside the place, with the first word of each value. */
  siblings: Map<string, string>;
  /** The shape of the field that the map fills. */
  shape?: Shape;
  /** The component that the map is. */
  object?: Shape;
  /** What the templates in the map see, before its own fields add to that. */
  scope?: Scope;
}

/** Describes the map that has a key at this line and column. */
export function surroundings(catalog: Catalog, doc: Text, number: number, column: number): Surroundings {
  const siblings = new Map<string, string>();
  for (let below = number + 1; below <= doc.lines; below++) {
    const line = read(doc, below);
    if (line && (line.dashes[0] ?? line.column) < column) break;
    if (line?.key && line.column === column) siblings.set(line.key, line.value);
  }
  let inList = false;
  let edge = column;
  let shape: Shape | undefined = column === 0 ? catalog.root : undefined;
  let scope = column === 0 ? rootScope(catalog) : undefined;
  for (let above = number; above >= 1; above--) {
    const line = read(doc, above);
    if (!line) continue;
    if (!inList && line.column === column) {
      if (line.key) siblings.set(line.key, line.value);
      inList = line.dashes.length > 0;
      // A list's dashes may stand in the column of its key.
      if (inList) edge = (line.dashes[0] ?? 0) + 1;
    } else if (above < number && line.key && line.column < edge) {
      const outer = surroundings(catalog, doc, above, line.column);
      const field = fieldAt(catalog, outer, line.key);
      scope = enter(outer.scope, field);
      shape = inList ? catalog.inside(field, "", 0) : field;
      break;
    }
  }
  const type = siblings.get("type") ?? "";
  return { siblings, shape, scope, object: catalog.objectFor(shape, type) ?? catalog.component(type) };
}

/** The scope of the value on a line. */
export function scopeOnLine(catalog: Catalog, doc: Text, number: number): Scope | undefined {
  const line = read(doc, number);
  if (!line) return undefined;
  const around = surroundings(catalog, doc, number, line.column);
  return line.key ? enter(around.scope, fieldAt(catalog, around, line.key)) : around.scope;
}

export function fieldAt(catalog: Catalog, { shape, object }: Surroundings, key: string): Shape | undefined {
  return (
    fieldsOf(object).find(([name]) => name === key)?.[1] ??
    (object ? undefined : catalog.inside(shape, "", key))
  );
}
