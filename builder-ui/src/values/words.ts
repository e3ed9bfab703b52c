export function count(amount: number, noun: string, plural = noun + "s"): string {
  return `${amount.toLocaleString("en")} ${amount === 1 ? noun : plural}`;
}

/** "a, b and 3 more" */
export function someOf(names: readonly string[], most = 3): string {
  const shown = names.length > most + 1 ? [...names.slice(0, most), `${names.length - most} more`] : names;
  return new Intl.ListFormat("en-GB").format(shown);
}

const ACRONYMS = /\b(url|http|api|json|jsonl|id|csv|xml|jwt|ql)\b/g;

/** "page_size" and "PageSize" as "Page size". */
export function humanize(name: string): string {
  const words = name
    .replace("OAuth", "Oauth")
    .replace(/([a-z])([A-Z])|([A-Z])([A-Z][a-z])/g, "$1$3 $2$4")
    .replace(/[_$]/g, " ")
    .trim()
    .toLowerCase()
    .replace(ACRONYMS, (word) => word.toUpperCase())
    .replace("oauth", "OAuth");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** A name that differs from every taken one by more than case. */
export function unusedName(wanted: string, taken: readonly string[], separator = "_"): string {
  const lowerCase = new Set(taken.map((name) => name.toLowerCase()));
  let name = wanted;
  for (let suffix = 2; lowerCase.has(name.toLowerCase()); suffix++) name = `${wanted}${separator}${suffix}`;
  return name;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The server's messages are clauses, made to follow a place. */
export function sentence(clause: string): string {
  return `${clause.charAt(0).toUpperCase()}${clause.slice(1)}.`;
}
