import { indentJson, isNumber, numberOrText, printJson, tryParseJson, type Json } from "../values/json";

const TEMPLATE = /\{[{%]/;

/**
 * The value that typed text stands for: JSON as it is, and anything else as text.
 * In a field that takes templates the quotes of `"42"` stay, since the runtime would read bare digits as a number.
 */
export function valueOfText(text: string, templated: boolean): Json {
  const value = tryParseJson(text);
  if (isNumber(value)) return numberOrText(text);
  return value === undefined || (templated && typeof value === "string") ? text : value;
}

/** The text that {@link valueOfText} reads back as a value which is sent alike. */
export function textOfValue(value: Json, templated: boolean): string {
  if (typeof value !== "string")
    return indentJson(printJson(value)).replace(/(,?)\n */g, (_, comma) => (comma ? ", " : ""));
  const read = valueOfText(value, templated);
  const staysText = !templated || read === null || typeof read === "boolean";
  return read !== value && staysText ? printJson(value) : value;
}

/** Whether text sets out to be an object or a list, and is neither that nor a template. */
export function isBrokenJson(text: string): boolean {
  return /^\s*[[{]/.test(text) && !TEMPLATE.test(text) && tryParseJson(text) === undefined;
}

/** What a value is sent as, in a word. */
export function kindOfValue(value: Json, templated: boolean): string {
  if (value === null) return templated ? "left out" : "null";
  if (isNumber(value)) return "number";
  if (typeof value === "boolean") return "boolean";
  if (typeof value !== "string") return Array.isArray(value) ? "list" : "object";
  if (!templated) return "text";
  if (TEMPLATE.test(value)) return "template";
  if (value === "True" || value === "False") return "boolean";
  return isNumber(numberOrText(value)) ? "number" : "text";
}
