/** The name of a class within components.py, or undefined if it belongs to another module. */
export function nameInComponents(className: string): string | undefined {
  return /^(?:\w+\.)?components\.(\w+)$/.exec(className)?.[1];
}

/** The classes that a manifest's text names, each once. */
export function classesIn(manifest: string): string[] {
  const names = manifest.matchAll(/^(?!\s*#).*?\bclass_name["']?\s*:\s*["']?([\w.]+)/gm);
  return [...new Set(Array.from(names, ([, name = ""]) => nameInComponents(name) ?? name))];
}

/** The line on which a file defines a class. */
export function definitionOf(name: string, file: string): number | undefined {
  const index = file.split("\n").findIndex((line) => /^\ufeff?class\s+(\w+)/.exec(line)?.[1] === name);
  return index < 0 ? undefined : index + 1;
}
