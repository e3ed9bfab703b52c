import { about, answer, followChanges, server, type Api } from "../api/client";
import { Components } from "../python/components";
import { Catalog } from "../schema/catalog";
import { announce, toast, toastError } from "../ui/toasts";
import { Store } from "../values/store";
import { manifestOnDisk } from "./autosave";
import { Session } from "./session";

/** The connector that the address names. It has no id while the workspace holds none such. */
interface Place {
  name?: string;
  id?: string;
}

/** No valid name has a character that an address would escape. */
export function addressOf(connector: string): string {
  return `#/connectors/${connector}`;
}

export function goTo(connector?: string): void {
  location.hash = connector === undefined ? "/" : addressOf(connector);
}

/** The folder of connectors, and the sessions of those that have been opened. */
export class Workspace {
  readonly view: Store<Api["WorkspaceView"]>;
  readonly place = new Store<Place>({});
  /** By the connector's id. */
  private readonly sessions = new Map<string, Session>();
  private readonly refreshes = { asked: 0, shown: 0 };

  private constructor(
    view: Api["WorkspaceView"],
    private readonly catalog: Catalog,
    private readonly vocabulary: Api["TemplateVocabulary"],
  ) {
    this.view = new Store(view);
    followChanges((change) => {
      if (change.kind !== "ENVIRONMENTS" && change.kind !== "COMPONENTS") this.refresh().catch(toastError);
      for (const session of this.sessions.values()) session.hear(change);
    });
    addEventListener("hashchange", () => this.followAddress());
    addEventListener("beforeunload", (event) => {
      const unsaved = [...this.sessions.values()].filter((session) => session.unsaved);
      for (const session of unsaved) void session.save();
      if (unsaved.length > 0) event.preventDefault();
    });
  }

  static async load(): Promise<Workspace> {
    const [view, schema, vocabulary] = await Promise.all([
      answer(server.GET("/api/workspace")),
      answer(server.GET("/api/schema")),
      answer(server.GET("/api/templates")),
    ]);
    const workspace = new Workspace(view, new Catalog(schema), vocabulary);
    if (location.hash === "" && view.connectors.length === 1) goTo(view.connectors[0]?.name);
    workspace.followAddress();
    return workspace;
  }

  get names(): string[] {
    return this.view.get().connectors.map(({ name }) => name);
  }

  /** The session of the connector with this id or name. */
  async session(connector: string): Promise<Session> {
    const open = this.sessions.get(connector);
    if (open) return open;
    if (!this.find(connector)) await this.refresh();
    const found = this.find(connector);
    if (!found) throw new Error(`There is no connector "${connector}".`);
    const { id, name } = found;
    const [saved, python] = await Promise.all([manifestOnDisk(id).read(), Components.read(id)]);
    const session =
      this.sessions.get(id) ??
      new Session(id, name, saved, python, this.catalog, this.vocabulary, this.view.get());
    this.sessions.set(id, session);
    return session;
  }

  async create(body: Api["NewConnector"]): Promise<void> {
    await this.enter(answer(server.POST("/api/connectors", { body })));
  }

  async importArchive(name: string, archive: Blob): Promise<void> {
    const upload = {
      body: "",
      bodySerializer: () => archive,
      headers: { "Content-Type": "application/zip" },
    };
    await this.enter(answer(server.POST("/api/connectors/{name}/import", { ...about(name), ...upload })));
  }

  async rename(id: string, name: string): Promise<void> {
    await answer(server.POST("/api/connectors/{name}/rename", { ...about(id), body: { name } }));
    await this.refresh();
  }

  async duplicate(id: string, name: string): Promise<void> {
    await this.saveFirst(id);
    await this.enter(
      answer(server.POST("/api/connectors/{name}/duplicate", { ...about(id), body: { name } })),
    );
  }

  async delete(id: string): Promise<void> {
    await this.saveFirst(id);
    const deleted = await answer(server.DELETE("/api/connectors/{name}", about(id)));
    this.forget(id);
    goTo();
    await this.refresh();
    toast(`Moved ${deleted.name} to the trash.`, {
      label: "Undo",
      run: () => void this.restore(deleted.id).catch(toastError),
    });
  }

  async restore(id: string, name?: string): Promise<void> {
    await answer(server.POST("/api/trash/{id}/restore", { params: { path: { id } }, body: { name } }));
    await this.refresh();
  }

  async archive(id: string): Promise<Blob> {
    await this.saveFirst(id);
    return answer(server.GET("/api/connectors/{name}/export", { ...about(id), parseAs: "blob" }));
  }

  /** Closes a session. If it is on show, the connector that now has its name takes its place. */
  forget(id: string): void {
    this.sessions.get(id)?.close();
    this.sessions.delete(id);
    this.followAddress();
  }

  private async saveFirst(id: string): Promise<void> {
    const session = this.sessions.get(id);
    await session?.save();
    if (session?.unsaved)
      throw new Error(`${session.name} has edits that could not be saved. Open it and settle those first.`);
  }

  /** Opens a connector that is being created. */
  async enter(created: Promise<Api["ConnectorSummary"]>): Promise<void> {
    const { name } = await created;
    await this.refresh();
    goTo(name);
  }

  private find(connector: string | undefined): Api["ConnectorSummary"] | undefined {
    return this.view.get().connectors.find(({ id, name }) => id === connector || name === connector);
  }

  private async refresh(): Promise<void> {
    const ticket = ++this.refreshes.asked;
    const view = await answer(server.GET("/api/workspace"));
    if (ticket < this.refreshes.shown) return;
    this.refreshes.shown = ticket;
    for (const { id, name } of view.connectors) {
      const session = this.sessions.get(id);
      if (!session || session.name === name) continue;
      if (id === this.place.get().id) announce(`${session.name} is now named ${name}.`);
      session.name = name;
    }
    this.view.update(view);
    this.followAddress();
  }

  /** An entry of the history keeps its connector's id, so that it follows a rename, even over a reload. */
  private followAddress(): void {
    const name = /^#\/connectors\/(.+)/.exec(location.hash)?.[1];
    if (name === undefined) return this.place.update({ name: undefined, id: undefined });
    const last = this.place.get();
    const kept = (history.state as Place | null)?.id ?? (last.name === name ? last.id : undefined);
    const found = this.find(kept) ?? this.sessions.get(kept ?? "") ?? this.find(name);
    if (found) history.replaceState({ id: found.id }, "", addressOf(found.name));
    this.place.update({ name: found?.name ?? name, id: found?.id });
  }
}
