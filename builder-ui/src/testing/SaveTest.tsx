import { about, answer, server } from "../api/client";
import type { Run } from "../session/run";
import { useSession } from "../session/session";
import { NameDialog } from "../ui/overlays";
import { toast, toastError } from "../ui/toasts";
import { useStore } from "../values/store";
import { count } from "../values/words";

/** The read that is shown, once the server has all of it. */
export function useSavableRun(): Run | undefined {
  const { shown, active } = useStore(useSession().runner.status);
  const ended = shown?.kind === "read" && shown !== active && shown.finished?.outcome !== "CANCELLED";
  return ended && shown.requests > 0 ? shown : undefined;
}

export function SaveTest({ run, onSaved, onClose }: { run: Run; onSaved?: () => void; onClose: () => void }) {
  const session = useSession();
  const save = async (name: string) => {
    const { warning } = await answer(
      server.POST("/api/connectors/{name}/tests", {
        ...about(session.id),
        body: { name, run: run.id ?? "" },
      }),
    );
    if (warning) toastError(`Saved the test ${name}, but ${warning}`);
    else toast(`Saved the test ${name}`);
    onSaved?.();
  };
  return (
    <NameDialog
      title="Save as test"
      submit="Save"
      initial={(run.stream ?? "all-streams").replace(/[^\w.-]+/g, "-")}
      hint="A folder under tests/, beside the manifest."
      onSubmit={save}
      onClose={onClose}
    >
      <p>
        This keeps {count(run.requests, "response")} and {count(run.records.length, "record")}. Secrets and
        tokens are removed, but the records are kept as they are.
      </p>
    </NameDialog>
  );
}
