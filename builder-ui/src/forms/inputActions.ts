import { INPUTS, makeSecret, removeInput } from "../manifest/inputs";
import { inputUses, type InputUse } from "../manifest/inputUses";
import type { Manifest } from "../manifest/manifest";
import { environmentLabel } from "../session/environments";
import type { Session } from "../session/session";
import { announce, toast } from "../ui/toasts";
import { printJson } from "../values/json";
import { someOf } from "../values/words";
import { lineNumber } from "../yaml/tree";

export function checkKey(key: string, taken: readonly string[]): void {
  if (!/^[A-Za-z_]\w*$/.test(key))
    throw new Error("Use letters, digits and underscores, and do not start with a digit.");
  if (taken.includes(key)) throw new Error(`There is already an input named ${key}.`);
}

/** "line 4" or "lines 4 and 9" */
function linesOf({ text }: Manifest, uses: readonly InputUse[]): string {
  const lines = [...new Set(uses.map(({ place }) => String(lineNumber(text, place.slot.from))))];
  return `${lines.length > 1 ? "lines" : "line"} ${someOf(lines)}`;
}

export function changeKey(session: Session, name: string, to: string): void {
  if (to === name) return;
  checkKey(to, session.document.readable().keys(INPUTS));
  session.renames.rename(name, to);
  const manifest = session.document.readable();
  const computed = inputUses(manifest).filter((use) => use.name === undefined);
  if (computed.length > 0)
    announce(
      `Check ${linesOf(manifest, computed)}: a template there works out a key, which may still be ${name}.`,
    );
}

export function dropInput(session: Session, name: string): void {
  const { document } = session;
  if (!session.edit(removeInput(name))) return;
  const uses = inputUses(document.readable()).filter((use) => use.name === name);
  const warning = uses.length > 0 ? ` It is still used on ${linesOf(document.readable(), uses)}.` : "";
  toast(`Removed the input ${name}.${warning}`, session.undoAction());
}

/**
 * A default becomes the test value of every environment that relied on it, before it leaves the manifest.
 * If none did, it would be kept nowhere, so nothing is changed and the result is false.
 */
export async function markSecret(session: Session, name: string): Promise<boolean> {
  const { document, environments } = session;
  const fallback = document.readable().value([...INPUTS, name, "default"]) ?? "";
  if (fallback === "") {
    session.edit(makeSecret(document.readable(), name));
    return true;
  }
  const filled = await environments.fill(name, printJson(fallback));
  if (filled.length === 0) return false;
  session.editWithUndo(
    makeSecret(document.readable(), name),
    `Moved the default of ${name} out of the manifest, to the test values of ${someOf(filled.map(environmentLabel))}.`,
  );
  return true;
}
