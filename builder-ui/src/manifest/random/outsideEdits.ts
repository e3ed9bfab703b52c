import { column, lineEnd, lineStart, placesUnder } from "../../yaml/tree";
import type { Manifest } from "../manifest";
import type { Dice } from "./dice";

/** The text after an edit in another editor. Whatever that adds holds the marker. */
export function outsideEdit(manifest: Manifest, dice: Dice, marker: string): string {
  const { text } = manifest;
  const places = placesUnder(manifest.root).filter(
    ({ parent, slot }) => !parent.flow && text.slice(lineStart(text, slot.from), slot.from).trim() === "",
  );
  const entry = dice.pick(places.filter(({ parent }) => parent.kind === "map"));
  const target = dice.pick(
    places.filter(({ slot }) => slot.value.kind !== "alias" && slot.value.from < slot.value.to),
  );
  if (!entry || !target) return text;
  const { slot } = entry;
  const indent = " ".repeat(column(text, slot.from));
  const splice = (from: number, insert: string, to = from) => text.slice(0, from) + insert + text.slice(to);
  const above = (line: string) => splice(lineStart(text, slot.from), `${indent}${line}\n`);
  const scalar =
    slot.value.kind === "scalar" && slot.value.style === "plain" && !["type", "name"].includes(slot.key);
  const first = manifest.placeAt(["streams", 0]);
  const edits = [
    () => above(`# ${marker}`),
    () => above(`${marker}: 1 # kept`),
    () => splice(lineEnd(text, slot.value.to), `\n${indent}${marker}: 2`),
    () => (scalar && slot.value.from < slot.value.to ? splice(slot.value.from, marker, slot.value.to) : text),
    () => `${text}\n${marker}: "${manifest.referenceTo(target.slot.value)}"\n`,
    () =>
      target.parent.kind === "map" && !target.slot.value.anchor
        ? `${splice(target.slot.opened, ` &${marker}`)}\n${marker}: *${marker}\n`
        : text,
    () =>
      first && !first.parent.flow && !text.includes("#/streams/")
        ? splice(first.slot.from, `- name: ${marker}\n${" ".repeat(column(text, first.slot.from))}`)
        : text,
  ];
  return dice.pick(edits)?.() ?? text;
}
