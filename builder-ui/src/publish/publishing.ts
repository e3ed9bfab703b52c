import { about, answer, ApiException, readEvents, server, type Api } from "../api/client";
import type { Session } from "../session/session";
import { Store } from "../values/store";
import { messageOf } from "../values/words";
import { recallTarget, rememberTarget, splitTag, type Target } from "./target";

const FIRST_VERSION = "0.1.0";

/** What this dialog offers against a refusal, by its cause. */
const ADVICE: Record<string, string | undefined> = {
  PLAIN_HTTP: "To send the image and your credentials unencrypted, tick “Allow plain HTTP”.",
  BASE_UNAVAILABLE: "On Linux, the base “This machine's Java” needs no download.",
};

function explain(message: string, cause: string | undefined): string {
  const advice = ADVICE[cause ?? ""];
  return advice === undefined ? message : `${message}. ${advice}`;
}

interface Status {
  target: Target;
  version: string;
  /** For exactly this repository and version. */
  plan?: Api["PublishPlan"];
  /** Whether that plan has replaced one that no longer held when it was to be published. */
  replanned?: boolean;
  force: boolean;
  allowBreaking: boolean;
  busy?: "planning" | "publishing";
  steps: readonly string[];
  percent?: number;
  warnings: readonly string[];
  published?: Api["PublishedImage"];
  error?: string;
}

/** One way through the Publish dialog: a target, its plan, then the push. */
export class Publishing {
  readonly status: Store<Status>;
  private connection?: AbortController;

  constructor(private readonly session: Session) {
    const target = recallTarget(session.id);
    const consent = { force: false, allowBreaking: false };
    this.status = new Store<Status>({ target, version: "", steps: [], warnings: [], ...consent });
  }

  /** Another image voids the plan, and what the user agreed to under it. */
  aim(target: Partial<Target>, version = this.status.get().version): void {
    this.status.update({
      target: { ...this.status.get().target, ...target },
      version,
      plan: undefined,
      replanned: false,
      error: undefined,
      force: false,
      allowBreaking: false,
    });
  }

  chooseBase(base: Partial<Pick<Target, "base" | "otherBase">>): void {
    this.status.update({ target: { ...this.status.get().target, ...base }, error: undefined });
  }

  review(): Promise<void> {
    return this.whileBusy("planning", (signal) => this.makePlan(signal));
  }

  /** Publishes what the plan showed. If that no longer holds, it shows a new plan instead. */
  publish(): Promise<void> {
    return this.whileBusy("publishing", async (signal) => {
      const { target, version, plan, force, allowBreaking } = this.status.get();
      const base = { default: undefined, local: "local", other: target.otherBase.trim() }[target.base];
      const image = `${target.repository}:${version}`;
      const consent = { force, allowBreaking, reviewed: plan?.fingerprint };
      const body = { image, base, insecure: target.insecure, ...consent };
      const options = { ...about(this.session.id), body, signal, parseAs: "stream" } as const;
      const lines = await answer(server.POST("/api/connectors/{name}/publish", options));
      for await (const events of readEvents<Api["PublishEvent"]>(lines)) {
        if (events.some(({ cause }) => cause === "PLAN_OUTDATED")) {
          await this.makePlan(signal);
          return this.status.update({ replanned: true });
        }
        events.forEach(this.hear);
      }
      if (!this.status.get().published) throw new Error("The connection to the server ended early.");
    });
  }

  cancel(): void {
    this.connection?.abort();
  }

  private async makePlan(signal: AbortSignal): Promise<void> {
    const [repository, tag] = splitTag(this.status.get().target.repository.trim());
    this.aim({ repository }, tag ?? this.status.get().version.trim());
    const { target } = this.status.get();
    const planFor = (version: string) => {
      const body = { image: `${repository}:${version}`, insecure: target.insecure };
      return answer(server.POST("/api/connectors/{name}/plan", { ...about(this.session.id), body, signal }));
    };
    // A tag that is no version is compared with the newest release.
    const version = this.status.get().version || ((await planFor("next")).suggested ?? FIRST_VERSION);
    this.status.update({ version, plan: await planFor(version) });
  }

  private readonly hear = ({
    step,
    percent,
    warning,
    published,
    error,
    cause,
  }: Api["PublishEvent"]): void => {
    if (error !== undefined) throw new Error(explain(error, cause));
    const { steps, warnings } = this.status.get();
    if (step !== undefined) this.status.update({ steps: [...steps, step], percent: undefined });
    if (percent !== undefined) this.status.update({ percent });
    if (warning !== undefined) this.status.update({ warnings: [...warnings, warning] });
    if (published) this.status.update({ published });
  };

  private async whileBusy(busy: Status["busy"], work: (signal: AbortSignal) => Promise<void>) {
    const { signal } = (this.connection = new AbortController());
    const steps = ["Checking the connector and the registry"];
    this.status.update({ busy, steps, warnings: [], percent: undefined, error: undefined });
    try {
      // The server publishes the files, so they must be what the editor shows.
      await this.session.save();
      if (this.session.unsaved) throw new Error("Your edits are not saved. Close this dialog to see why.");
      await this.session.components.permit(this.session.document.text);
      await work(signal);
      rememberTarget(this.session.id, this.status.get().target);
    } catch (error) {
      const cause = error instanceof ApiException ? error.detail?.cause : undefined;
      if (!signal.aborted) this.status.update({ error: explain(messageOf(error), cause) });
    }
    this.status.update({ busy: undefined });
  }
}
