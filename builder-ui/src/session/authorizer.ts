import { about, answer, server, type Api } from "../api/client";
import type { ManifestDocument } from "../manifest/document";
import type { Path } from "../manifest/manifest";
import { dismiss, show, toastError, type Toast } from "../ui/toasts";
import { Store } from "../values/store";
import { messageOf } from "../values/words";
import { environmentLabel, type Environments } from "./environments";

const POLL_MS = 500;

type Status = Api["AuthorizationStatus"];

export interface Attempt extends Status {
  /** The authenticator that it is for. */
  path: Path;
  environmentId: string;
  started: Api["Authorization"];
}

/** Runs OAuth's code flow, and follows the latest attempt whichever page is open meanwhile. */
export class Authorizer {
  readonly status = new Store<{ attempt?: Attempt }>({});
  private viewers = 0;
  private toast?: Toast;

  constructor(
    private readonly connector: string,
    private readonly document: ManifestDocument,
    private readonly environments: Environments,
  ) {}

  /** Opens the provider's consent page for the authenticator at a path. */
  async start(path: Path): Promise<void> {
    this.forget();
    await this.environments.settled();
    const environmentId = this.environments.chosenId;
    const label = environmentLabel(this.environments.status.get().chosen);
    const body = { text: this.document.text, environment: environmentId, authenticator: path.map(String) };
    const started = await answer(
      server.POST("/api/connectors/{name}/authorize", { ...about(this.connector), body }),
    );
    if (!/^https?:\/\//i.test(started.url)) throw new Error("The consent page must be an http or https URL.");
    const attempt: Attempt = { path, environmentId, started, outcome: "WAITING", message: "" };
    this.status.update({ attempt });
    open(started.url, "_blank", "noopener,noreferrer,popup,width=620,height=720");
    void this.follow(attempt, label);
  }

  /** Says that a form shows the attempt, until the returned function is called. No toast is needed then. */
  view(): () => void {
    this.viewers++;
    if (this.toast) dismiss(this.toast);
    return () => this.viewers--;
  }

  forget(): void {
    if (this.toast) dismiss(this.toast);
    this.status.update({ attempt: undefined });
  }

  private async follow(attempt: Attempt, environment: string): Promise<void> {
    const isLatest = () => this.status.get().attempt === attempt;
    const params = { path: { id: attempt.started.id } };
    let status: Status = attempt;
    while (status.outcome === "WAITING") {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      if (!isLatest()) return;
      status = await answer(server.GET("/api/authorizations/{id}", { params })).catch(
        (error: unknown) => ({ outcome: "FAILED", message: messageOf(error) }) as const,
      );
    }
    if (!isLatest()) return;
    this.status.update({ attempt: { ...attempt, ...status } });
    if (status.outcome === "FAILED") {
      this.tell("error", `Authorization failed. ${status.message}`);
      return;
    }
    // Earlier results were made with other credentials.
    this.environments.status.update({ edits: this.environments.status.get().edits + 1 });
    this.tell("success", `Authorized. The tokens are stored in the environment "${environment}".`);
    await this.environments.refresh().catch(toastError);
  }

  private tell(tone: Toast["tone"], message: string): void {
    if (this.viewers > 0) return;
    this.toast = { tone, message };
    show(this.toast);
  }
}
