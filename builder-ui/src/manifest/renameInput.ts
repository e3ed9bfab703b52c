import { applyChanges, renameKey, replaceValue } from "../yaml/edits";
import type { Change } from "../yaml/reparse";
import { placesUnder } from "../yaml/tree";
import { SPECIFICATION } from "./inputs";
import { inputUses, type InputUse } from "./inputUses";
import type { Manifest, Path } from "./manifest";
import { rename, set, type Operation } from "./operations";

/** Jinja takes `config.items` for the method, whatever the config holds. */
const METHODS = ["get", "items", "keys", "values", "pop", "update", "copy", "clear", "setdefault"];
/** The tokens that a refresh token updater keeps under `credentials` unless it names another place. */
const TOKENS = ["access_token", "refresh_token", "token_expiry_date"];

/** Renames an input in the spec, in templates and in config paths. */
export function renameInput(manifest: Manifest, key: string, to: string): Operation[] {
  return [
    ...(key === "credentials" ? spellOutTokenPaths(manifest) : []),
    (current) => renameUses(current, key, to),
    ...schemasOfConfig(manifest, SPECIFICATION).flatMap((schema) =>
      renameInSchema(manifest, schema, key, to),
    ),
  ];
}

/** The spec and the conditions in it, which all speak of the config as a whole. */
function schemasOfConfig(manifest: Manifest, path: Path): Path[] {
  if (path.length > 12 || manifest.nodeAt(path)?.kind !== "map") return [];
  const single = ["if", "then", "else", "not"].map((keyword) => [...path, keyword]);
  const several = ["allOf", "anyOf", "oneOf", "dependencies", "dependentSchemas"].flatMap((keyword) =>
    manifest.keys([...path, keyword]).map((key) => [...path, keyword, key]),
  );
  // Inner ones come first, as their paths may hold the old name.
  return [...[...single, ...several].flatMap((inner) => schemasOfConfig(manifest, inner)), path];
}

function renameInSchema(manifest: Manifest, schema: Path, key: string, to: string): Operation[] {
  const inside = (path: Path) => manifest.keys(path).map((step) => [...path, step]);
  const maps = ["dependencies", "dependentRequired", "dependentSchemas"].map((keyword) => [
    ...schema,
    keyword,
  ]);
  const names = [[...schema, "required"], ...maps.flatMap(inside)].flatMap(inside);
  return [
    ...names.filter((path) => manifest.textAt(path) === key).map((path) => set(path, to)),
    ...[...maps, [...schema, "properties"]].map((map) => rename([...map, key], to)),
  ];
}

function spellOutTokenPaths(manifest: Manifest): Operation[] {
  return placesUnder(manifest.root)
    .filter(({ slot }) => slot.key === "refresh_token_updater")
    .map(({ slot }) => manifest.referenceTo(slot.value).slice(2).split("/"))
    .filter((updater) => manifest.nodeAt(updater)?.kind === "map")
    .flatMap((updater) =>
      TOKENS.map((token): Operation => (current) => {
        const path = [...updater, `${token}_config_path`];
        return current.has(path) ? [] : set(path, ["credentials", token])(current);
      }),
    );
}

function renameUses(manifest: Manifest, key: string, to: string): Change[] {
  const byText = new Map<string, InputUse[]>();
  for (const use of inputUses(manifest).filter(({ name }) => name === key)) {
    if (use.dotted && METHODS.includes(to))
      throw new Error(
        `A template reads config.${key}, and config.${to} would be a method. Choose another key.`,
      );
    const id = `${use.place.slot.from} ${use.part}`;
    byText.set(id, [...(byText.get(id) ?? []), use]);
  }
  return [...byText.values()].flatMap((uses) => renameInText(manifest.text, uses, key, to));
}

/** Changes the names alone where it can find them as written, so that a template keeps its quotes and lines. */
function renameInText(file: string, uses: readonly InputUse[], key: string, to: string): Change[] {
  if (!uses[0]) return [];
  const { place, part } = uses[0];
  const { slot } = place;
  const text = part === "value" && slot.value.kind === "scalar" ? slot.value.text : slot.key;
  const [start, end] = part === "value" ? [slot.value.from, slot.value.to] : [slot.from, slot.opened];
  const changeAt = (from: number) => ({ from, to: from + key.length, insert: to });
  const [read, written] = [offsetsOf(text, key), offsetsOf(file.slice(start, end), key)];
  if (text !== key && read.length === written.length)
    return uses.map(({ offset }) => changeAt(start + (written[read.indexOf(offset)] ?? 0)));
  const renamed = applyChanges(
    text,
    uses.map(({ offset }) => changeAt(offset)),
  );
  return (part === "value" ? replaceValue : renameKey)(file, place, renamed);
}

function offsetsOf(text: string, word: string): number[] {
  const offsets = [];
  for (let at = text.indexOf(word); at >= 0 && at < text.length; at = text.indexOf(word, at + 1))
    offsets.push(at);
  return offsets;
}
