/** A place where a template takes a value out of `config`. */
export interface ConfigRead {
  /** Undefined if the template works it out. */
  name?: string;
  offset: number;
  dotted?: boolean;
}

const STRING = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/.source;
const CODE = `(?:${STRING}|[^'"])*?`;
const TAG = new RegExp(`\\{\\{${CODE}\\}\\}|\\{%${CODE}%\\}`, "gs");
const NAME = `(?<quote>['"])(?<name>[^'"\\\\]*)\\k<quote>`;
const LOOKS_UP = `(?:\\[|\\.\\s*(?:get|pop|setdefault)\\s*\\(|\\|\\s*attr\\s*\\()`;

/** Finds them in Jinja's tags only, so neither `record.config.id` nor the words of a URL count. */
export function configReads(template: string): ConfigRead[] {
  if (!template.includes("config")) return [];
  const aliases = template.matchAll(/\b(?:set|with)\s+(\w+)\s*=\s*config\s*-?%\}/g);
  const variable = `(?<![\\w.])(?:${["config", ...Array.from(aliases, ([, name]) => name)].join("|")})\\b`;
  // Also in brackets, as in `(config or {})`, unless those hold a call's arguments.
  const config = `(?:${variable}|(?<![\\w\\])])\\(\\s*${variable}[^().[\\]]*(?:\\(\\s*\\{\\}\\s*\\)\\s*)?\\))\\s*`;
  const ways = {
    quoted: `${config}${LOOKS_UP}\\s*${NAME}(?=\\s*[\\],)])`,
    tested: `${NAME}\\s*(?:not\\s+)?in\\s+${config}(?:\\.keys\\(\\))?(?!\\s*[.[])`,
    dotted: `${config}\\.\\s*(?<name>\\w+)\\b(?!\\s*\\()`,
    computed: `${config}${LOOKS_UP}(?!\\s*${NAME}\\s*[\\],)])`,
  };
  const reads: ConfigRead[] = [];
  for (const { 0: tag, index: start } of template.matchAll(TAG)) {
    const strings = [...tag.matchAll(new RegExp(STRING, "gs"))];
    const isText = (at: number) =>
      strings.some(({ 0: text, index }) => index < at && at < index + text.length);
    for (const [way, pattern] of Object.entries(ways)) {
      for (const { index, groups, indices } of tag.matchAll(new RegExp(pattern, "dg"))) {
        const offset = start + (indices?.groups?.name?.[0] ?? index);
        if (!isText(index)) reads.push({ name: groups?.name, offset, dotted: way === "dotted" });
      }
    }
    // A dynamic stream's mapping may print a template for the stream to evaluate.
    for (const { 0: text, index } of strings)
      reads.push(...configReads(text).map((read) => ({ ...read, offset: start + index + read.offset })));
  }
  return reads;
}
