import { NoAnswerException } from "../api/client";
import type { ManifestDocument } from "../manifest/document";
import { INPUTS } from "../manifest/inputs";
import { renameInput } from "../manifest/renameInput";
import { toastError } from "../ui/toasts";
import { messageOf } from "../values/words";

/** Keeps test values with an input that is renamed in this tab, also when that is undone, redone or discarded. */
export class InputRenames {
  /** For each renamed input, the names that it has had. */
  private readonly names: Set<string>[] = [];
  /** The inputs that the test values are filed under; undefined if the next manifest is to be taken as it is. */
  private declared?: string[];

  constructor(
    private readonly document: ManifestDocument,
    private readonly moveValues: (from: string, to: string) => Promise<void>,
  ) {
    document.reading.subscribe(() => this.follow());
    this.follow();
  }

  rename(from: string, to: string): void {
    const known = this.names.find((names) => names.has(from));
    if (known) known.add(to);
    else this.names.push(new Set([from, to]));
    this.document.edit(renameInput(this.document.readable(), from, to));
  }

  private follow(): void {
    const [before, after] = [this.declared, this.document.manifest?.keys(INPUTS)];
    // Another tab moves the values for its own renames.
    if (this.document.outside) this.declared = after;
    if (!after || this.document.outside) return;
    this.declared = after;
    if (!before) return;
    const added = new Set(after.filter((name) => !before.includes(name)));
    for (const from of before.filter((name) => !after.includes(name))) {
      const to = [...added].find((name) => this.names.some((names) => names.has(from) && names.has(name)));
      if (to === undefined) continue;
      added.delete(to);
      this.moveValues(from, to)
        .catch((error: unknown) => this.failed(from, to, error))
        .catch(toastError);
    }
  }

  private failed(from: string, to: string, error: unknown): void {
    if (error instanceof NoAnswerException)
      return toastError(
        `The test values of ${from} may not have followed it. If not, undo and redo the rename. ${error.message}`,
      );
    const operations = renameInput(this.document.readable(), to, from);
    this.declared = undefined;
    this.document.edit(operations);
    toastError(`${from} keeps its key, as its test values could not be moved. ${messageOf(error)}`);
  }
}
