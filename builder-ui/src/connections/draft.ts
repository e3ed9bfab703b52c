import { about, answer, server, type Api } from "../api/client";
import { TextDocument } from "../editor/document";
import { Autosave } from "../session/autosave";
import { Store } from "../values/store";
import { newlyPrivate } from "./values";

const drafts = new Map<string, Draft>();

addEventListener("beforeunload", (event) => {
  if ([...drafts.keys()].some(hasUnsavedEdits)) event.preventDefault();
});

export function hasUnsavedEdits(name: string): boolean {
  return drafts.get(name)?.autosave.status.get().unsaved ?? false;
}

/** An open connection file. It outlives its page, and is saved only when asked, since a schedule runs what is saved. */
export class Draft {
  readonly document: TextDocument;
  readonly autosave: Autosave;
  /** The fields that were made private here, and are not purged yet. */
  readonly unpurged = new Store<{ fields: string[] }>({ fields: [] });

  private constructor(name: string, saved: Api["ManifestText"]) {
    this.document = new TextDocument(saved.text);
    const write = async (text: string, baseVersion: string) => {
      const body = { text, baseVersion };
      const next = await answer(server.PUT("/api/connections/{name}/file", { ...about(name), body }));
      const added = newlyPrivate(this.autosave.savedText, text);
      this.unpurged.update({ fields: [...this.unpurged.get().fields, ...added] });
      // A secret that was typed comes back hidden.
      if (this.document.file === text) this.document.load(next.text);
      return next;
    };
    const disk = { key: `connection.${name}`, read: () => Draft.read(name), write, onlyWhenAsked: true };
    this.autosave = new Autosave(disk, this.document, saved);
  }

  static async open(name: string): Promise<Draft> {
    const saved = drafts.has(name) ? undefined : await Draft.read(name);
    const draft = drafts.get(name) ?? new Draft(name, saved ?? (await Draft.read(name)));
    drafts.set(name, draft);
    return draft;
  }

  static forget(name: string): void {
    drafts.get(name)?.autosave.stop();
    drafts.delete(name);
  }

  private static read(name: string) {
    return answer(server.GET("/api/connections/{name}/file", about(name)));
  }
}
