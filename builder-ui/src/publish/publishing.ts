import { about, answer, readEvents, server, type Api } from "../api/client";
import type { Session } from "../session/session";
import { Store } from "../values/store";
import { messageOf } from "../values/words";
import { recallTarget, rememberTarget, splitTag, type Target } from "./target";

const FIRST_VERSION = "0.1.0";

/** The server's messages are the command line's, and name its options. */
function inDialogWords(message: string): string {
  return message
    .replace("add --insecure", "tick “Allow plain HTTP”")
    .replace("--base local", "the base “This machine's Java”")
    .replace(/, or (replace it|go on) with --[a-z-]+$/, "");
}

interface Status {
  target: Target;
  version: string;
  /** For exactly this repository and version. */
  plan?: Api["PublishPlan"];
  force: boolean;
  allowBreaking: boolean;
  busy?: "planning" | "publishing";
  steps: readonly string[];
  percent?: number;
  published?: Api["PublishedImage"];
  error?: string;
}

/** One way through the Publish dialog: a target, its plan, then the push. */
export class Publishing {
  readonly status: Store<Status>;
  private connection?: AbortController;

  constructor(private readonly session: Session) {
    const target = recallTarget(session.name);
    const consent = { force: false, allowBreaking: false };
    this.status = new Store<Status>({ target, version: "", steps: [], ...consent });
  }

  /** Another image voids the plan, and what the user agreed to under it. */
  aim(target: Partial<Target>, version = this.status.get().version): void {
    this.status.update({
      target: { ...this.status.get().target, ...target },
      version,
      plan: undefined,
      error: undefined,
      force: false,
      allowBreaking: false,
    });
  }

  chooseBase(base: Partial<Pick<Target, "base" | "otherBase">>): void {
    this.status.update({ target: { ...this.status.get().target, ...base }, error: undefined });
  }

  review(): Promise<void> {
    return this.whileBusy("planning", async (signal) => {
      const [repository, tag] = splitTag(this.status.get().target.repository.trim());
      this.aim({ repository }, tag ?? this.status.get().version.trim());
      const { target } = this.status.get();
      const planFor = (version: string) => {
        const body = { image: `${repository}:${version}`, insecure: target.insecure };
        return answer(
          server.POST("/api/connectors/{name}/plan", { ...about(this.session.name), body, signal }),
        );
      };
      // A tag that is no version is compared with the newest release.
      const version = this.status.get().version || ((await planFor("next")).suggested ?? FIRST_VERSION);
      this.status.update({ version, plan: await planFor(version) });
    });
  }

  publish(): Promise<void> {
    return this.whileBusy("publishing", async (signal) => {
      const { target, version, force, allowBreaking } = this.status.get();
      const base = { default: undefined, local: "local", other: target.otherBase.trim() }[target.base];
      const image = `${target.repository}:${version}`;
      const body = { image, base, insecure: target.insecure, force, allowBreaking };
      const options = { ...about(this.session.name), body, signal, parseAs: "stream" } as const;
      const lines = await answer(server.POST("/api/connectors/{name}/publish", options));
      for await (const events of readEvents<Api["PublishEvent"]>(lines)) events.forEach(this.hear);
      if (!this.status.get().published) throw new Error("The connection to the server ended early.");
    });
  }

  cancel(): void {
    this.connection?.abort();
  }

  private readonly hear = ({ step, percent, published, error }: Api["PublishEvent"]): void => {
    if (error !== undefined) throw new Error(error);
    const { steps } = this.status.get();
    if (step !== undefined) this.status.update({ steps: [...steps, step], percent: undefined });
    if (percent !== undefined) this.status.update({ percent });
    if (published) this.status.update({ published });
  };

  private async whileBusy(busy: Status["busy"], work: (signal: AbortSignal) => Promise<void>) {
    const { signal } = (this.connection = new AbortController());
    const steps = ["Checking the connector and the registry"];
    this.status.update({ busy, steps, percent: undefined, error: undefined });
    try {
      // The server publishes the file, so that must be what the editor shows.
      await this.session.autosave.save();
      if (this.session.autosave.status.get().unsaved) {
        throw new Error("The manifest is not saved. Close this dialog to see why.");
      }
      await work(signal);
      rememberTarget(this.session.name, this.status.get().target);
    } catch (error) {
      this.status.update({ error: inDialogWords(messageOf(error)) });
    }
    this.status.update({ busy: undefined });
  }
}
