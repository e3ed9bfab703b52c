import {
  indentJson,
  isNumber,
  isObject,
  numberOrText,
  printJson,
  tryParseJson,
  type Json,
} from "../values/json";

const TEMPLATE = /\{[{%]/;

/**
 * The value that typed text stands for: JSON as it is, and anything else as text.
 * In a field that takes templates the quotes of `"42"` stay, since the runtime would read bare digits as a number.
 */
export function valueOfText(text: string, templated: boolean): Json {
  const value = tryParseJson(text);
  if (isNumber(value)) return numberOrText(text);
  if (value === undefined || (templated && typeof value === "string")) return text;
  return templated ? mapTexts(value, (inner) => (sentAs(inner) === inner ? inner : printJson(inner))) : value;
}

/** What the runtime makes of a text in a tree of templates, where it reads whatever spells a value as that value. */
function sentAs(text: string): Json {
  if (text === "True" || text === "False") return text === "True";
  const value = TEMPLATE.test(text) ? undefined : tryParseJson(text);
  if (isNumber(value)) return numberOrText(text);
  return value == null || typeof value === "boolean" ? text : value;
}

function mapTexts(value: Json, change: (text: string) => Json): Json {
  if (typeof value === "string") return change(value);
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, mapTexts(inner, change)]));
}

/** The text that {@link valueOfText} reads back as a value which is sent alike. */
export function textOfValue(value: Json, templated: boolean): string {
  if (typeof value !== "string")
    return indentJson(printJson(templated ? mapTexts(value, sentAs) : value)).replace(
      /(,?)\n */g,
      (_, comma) => (comma ? ", " : ""),
    );
  const read = valueOfText(value, templated);
  const staysText = !templated || read === null || typeof read === "boolean";
  return read !== value && staysText ? printJson(value) : value;
}

/** Whether text sets out to be an object or a list, and is none whatever its templates print. */
export function isBrokenJson(text: string): boolean {
  if (!/^\s*(\[|\{(?!\{))/.test(text) || text.includes("{%")) return false;
  return tryParseJson(text.replace(/\{\{.*?\}\}/gs, "0")) === undefined;
}

/** What a value is sent as, in a word. */
export function kindOfValue(value: Json, templated: boolean): string {
  if (value === null) return templated ? "left out" : "null";
  if (isNumber(value)) return "number";
  if (typeof value === "boolean") return "boolean";
  if (typeof value !== "string") return Array.isArray(value) ? "list" : "object";
  if (!templated) return "text";
  if (TEMPLATE.test(value)) return "template";
  return value === "" ? "left out" : kindOfValue(sentAs(value), false);
}
