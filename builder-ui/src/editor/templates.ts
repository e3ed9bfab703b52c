import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import type { Api } from "../api/client";
import { mayUse, type Scope } from "./scope";

export interface TemplateNames {
  vocabulary: Api["TemplateVocabulary"];
  /** The keys known inside a variable, such as those of `config` or of `response['meta']`. */
  keysOf: (variable: string, path: readonly string[]) => readonly string[];
}

const LOOKUP = /(\w+)((?:\.\w+|\[\s*['"][^'"]*['"]\s*\])*?)(?:(?:\[|\.get\()\s*['"]([^'"]*)|\.(\w*))$/;

/** Completes inside `{{ }}` and `{% %}`, and gives null anywhere else. */
export function completeTemplate(
  context: CompletionContext,
  { vocabulary, keysOf }: TemplateNames,
  findScope: () => Scope | undefined,
): CompletionResult | null {
  const line = context.state.doc.lineAt(context.pos);
  const code = /\{[{%]((?:(?![}%]\}).)*)$/.exec(line.text.slice(0, context.pos - line.from))?.[1];
  if (code === undefined) return null;
  const lookup = LOOKUP.exec(code.slice(-200));
  if (lookup) {
    const [, variable = "", steps = "", quoted, dotted] = lookup;
    const path = Array.from(steps.matchAll(/\.(\w+)|['"]([^'"]*)['"]/g), (step) => step[1] ?? step[2] ?? "");
    const keys = keysOf(variable, path).filter((key) => quoted !== undefined || /^\w+$/.test(key));
    return {
      from: context.pos - (quoted ?? dotted ?? "").length,
      options: keys.map((label) => ({ label, type: "property" })),
    };
  }
  const word = /\w*$/.exec(code)?.[0] ?? "";
  const from = context.pos - word.length;
  if (/['"]/.test(code.replace(/'[^']*'|"[^"]*"/g, ""))) return { from, options: [] };
  const options = (words: Api["TemplateWord"][], type: string, boost = 0): Completion[] =>
    words.map(({ name, signature, description }) => ({
      label: name,
      detail: signature.slice(name.length),
      info: description,
      type,
      boost,
    }));
  if (/\|\s*\w*$/.test(code)) return { from, options: options(vocabulary.filters, "function") };
  if (word === "" && code.trim() !== "" && !context.explicit) return { from, options: [] };
  const inputs = keysOf("config", []).map((key): Completion => ({
    label: `config['${key}']`,
    type: "property",
    boost: 2,
  }));
  const scope = findScope();
  const variables = vocabulary.variables.filter(({ name }) => mayUse(scope, name));
  return {
    from,
    options: [...inputs, ...options(variables, "variable", 1), ...options(vocabulary.macros, "function")],
  };
}
