import { display, listOf } from "../values/json";
import { placesUnder } from "../yaml/tree";
import { INPUTS } from "./inputs";
import { inputsUsed } from "./inputUses";
import { Manifest } from "./manifest";
import { referencesIn } from "./references";
import { CHECKED, streamNames } from "./streams";

/** What in a text names something that is not there, or is there twice. A similar manifest speeds up parsing it. */
export function looseEnds(text: string, similar?: Manifest): string[] {
  let manifest: Manifest;
  try {
    manifest = similar?.withText(text) ?? Manifest.parse(text);
  } catch {
    return ["text that is not YAML"];
  }
  const [inputs, streams] = [manifest.keys(INPUTS), streamNames(manifest)];
  const keys = [manifest.root, ...placesUnder(manifest.root).map(({ slot }) => slot.value)].flatMap((node) =>
    node.kind === "map" ? repeated(node.slots.map(({ key }) => key)) : [],
  );
  const checked = listOf(manifest.value(CHECKED)).map(display);
  return [
    ...referencesIn(manifest).flatMap(({ written, target }) =>
      target ? [] : `a reference to the missing ${written}`,
    ),
    ...[...inputsUsed(manifest)].flatMap((name) =>
      inputs.includes(name) ? [] : `a use of the missing input ${name}`,
    ),
    ...checked.flatMap((name) => (streams.includes(name) ? [] : `a check of the missing stream ${name}`)),
    ...repeated(streams).map((name) => `two streams named ${name}`),
    ...keys.map((key) => `the key ${key} twice`),
  ];
}

function repeated(names: readonly string[]): string[] {
  return names.filter((name, index) => names.indexOf(name) < index);
}
