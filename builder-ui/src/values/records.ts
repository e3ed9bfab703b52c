const LONGEST_TEXT = 36;
const NUMBER_FIELD = /("(?:[^"\\]|\\.)*")(?::(-?\d[\d.eE+-]*))?/g;
const ESCAPE = /\\(?:u[\da-fA-F]{4}|.)/g;

/** Widens columns, in characters, to a record's top-level fields. Text may be cut, but a number never is. */
export function fitColumns(columns: Map<string, number>, json: string): void {
  const widen = (name: string, width: number) => columns.set(name, Math.max(columns.get(name) ?? 0, width));
  for (const [name, value] of Object.entries(JSON.parse(json) as object)) {
    const text = typeof value === "string" ? value : JSON.stringify(value);
    widen(name, Math.min(Math.max(text.length, name.length), LONGEST_TEXT));
  }
  // That fast parse drops digits, as of 100.00, so numbers are measured as they are written.
  for (const [, key = "", number] of json.matchAll(NUMBER_FIELD)) {
    const name = number && (JSON.parse(key) as string);
    if (number && name !== undefined && columns.has(name)) widen(name, number.length);
  }
}

/** Tests records for a text, as the table or the JSON view shows it, in any case. */
export function recordFilter(text: string): (json: string) => boolean {
  const wanted = [text, text.replaceAll('": ', '":')].map((spelling) => spelling.toLowerCase());
  const holds = (shown: string) => wanted.some((spelling) => shown.toLowerCase().includes(spelling));
  return (json) =>
    text === "" ||
    holds(json) ||
    holds(json.replace(ESCAPE, (escape) => JSON.parse(`"${escape}"`) as string));
}
