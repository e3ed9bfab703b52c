/** A template that only looks a value up, such as `{{ response['meta'].get('next') }}`. */
export interface Lookup {
  variable: string;
  /** A whole number is a position in a list. */
  keys: string[];
  /** Whether the value is printed as JSON. In a JSON body, that keeps text such as "123" from becoming a number. */
  asJson?: boolean;
}

const AS_JSON = /^\s*\{\{\s*\((.*) or ''\)\s*\|\s*tojson\s*\}\}\s*$/s;

const QUOTED = String.raw`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"`;
const STEP = new RegExp(
  String.raw`\.get\(\s*(${QUOTED})\s*(?:,\s*(?:\{\}|\[\]|''|""|[Nn]one|[Ff]alse)\s*)?\)|\[\s*(${QUOTED})\s*\]|\[(-?\d+)\]|\.([A-Za-z_]\w*)|\s+or\s+(?:\{\}|\[\])\s*\)`,
  "gy",
);

/** Reads the usual spellings of a lookup. With `negated`, the template must be `not` such a lookup. */
export function readLookup(template: string, negated = false): Lookup | undefined {
  const [, printed] = AS_JSON.exec(template) ?? [];
  if (printed !== undefined) {
    const lookup = readLookup(`{{ ${printed} }}`, negated);
    return lookup && { ...lookup, asJson: true };
  }
  const [, not, variable, rest = ""] = /^\s*\{\{\s*(not\s+)?\(*(\w+)(.*?)\s*\}\}\s*$/s.exec(template) ?? [];
  const steps = [...rest.matchAll(STEP)];
  const whole = steps.map(([step]) => step).join("") === rest;
  if (variable === undefined || !whole || negated !== (not !== undefined)) return undefined;
  const keys = steps.flatMap(
    ([, got, indexed, position, name]) =>
      position ?? name ?? (got ?? indexed)?.slice(1, -1).replace(/\\(.)/g, "$1") ?? [],
  );
  return { variable, keys };
}

/** It gives none where a key is missing, as a last page often lacks the whole object around its token. */
export function writeLookup({ variable, keys, asJson }: Lookup, negated = false): string {
  const expression = keys.reduce(
    (outer, key, index) =>
      /^-?(0|[1-9]\d*)$/.test(key)
        ? `(${outer} or [])[${key}]`
        : `${index === 0 ? outer : `(${outer} or {})`}.get('${key.replace(/['\\]/g, "\\$&")}')`,
    variable,
  );
  if (negated) return `{{ not ${expression} }}`;
  return asJson ? `{{ (${expression} or '') | tojson }}` : `{{ ${expression} }}`;
}
