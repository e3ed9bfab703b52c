import { createContext, useContext } from "react";
import type { Manifest, Path } from "../manifest/manifest";
import type { Shape } from "../schema/catalog";
import type { Mark } from "../session/marks";
import type { Session } from "../session/session";
import type { Node } from "../yaml/tree";

/** What every field of a form reads. */
export interface Form {
  session: Session;
  manifest: Manifest;
  marks: ReadonlyMap<Node, Mark[]>;
  /** The marks about fields that are not written, and so have no node. */
  unwritten: readonly Mark[];
  /** The value that each template had in the last test read, as JSON text. */
  lastValues: ReadonlyMap<Node, string>;
}

export const FormContext = createContext<Form | undefined>(undefined);

/** How many streams the enclosing field has already been said to be shared by. */
export const SharingContext = createContext(1);

export function useForm(): Form {
  const form = useContext(FormContext);
  if (!form) throw new Error("A field is outside a form.");
  return form;
}

export interface FieldProps {
  path: Path;
  shape: Shape;
  label: string;
  hint?: string;
  required?: boolean;
  /** Leaves out the label and hint, for a field whose surroundings already say what it is. */
  bare?: boolean;
  placeholder?: string;
}

export function startsWith(path: Path, start: Path): boolean {
  return start.every((key, index) => String(key) === String(path[index]));
}

/** The worst finding at or inside the values at some paths, leaving out what lies under some keys. */
export function worstMark(
  { manifest, marks, unwritten }: Form,
  paths: readonly Path[],
  without: readonly string[] = [],
): Mark["severity"] | undefined {
  if (marks.size + unwritten.length === 0) return undefined;
  const skipped = ["stream", "schema", ...without];
  const found = new Set<Mark["severity"]>();
  const seen = new Set<Node>();
  const visit = (written: Node | undefined) => {
    if (!written || seen.has(written)) return;
    seen.add(written);
    for (const node of [written, manifest.follow(written)])
      marks.get(node)?.forEach(({ severity }) => found.add(severity));
    for (const [key, { slot }] of manifest.placesIn(written)) if (!skipped.includes(key)) visit(slot.value);
  };
  for (const path of paths) visit(manifest.placeAt(path)?.slot.value);
  for (const { severity, unwritten: field = [] } of unwritten) {
    const above = paths.find((path) => startsWith(field, path));
    if (above && !field.slice(above.length).some((key) => skipped.includes(String(key)))) found.add(severity);
  }
  return found.has("error") ? "error" : found.has("warning") ? "warning" : undefined;
}
