import { Play } from "lucide-react";
import type { ComponentType } from "react";
import { missingInputs } from "../manifest/inputs";
import type { Run } from "../session/run";
import { useSession } from "../session/session";
import { MODIFIER } from "../ui/browser";
import { Button, Empty, Notice } from "../ui/controls";
import { useField } from "../values/store";
import { someOf } from "../values/words";
import { Catalog } from "./Catalog";
import { Logs, Messages } from "./lines";
import { Records } from "./Records";
import { Requests } from "./Requests";
import { SchemaView } from "./SchemaView";
import { StateView } from "./StateView";

interface PanelProps {
  /** The run that is shown, if there has been one. */
  run?: Run;
  stream?: string;
}

interface ResultTab {
  key: string;
  label: string;
  /** Whether the tab is there. By default it always is. */
  applies?: (run: Run | undefined) => boolean;
  badge?: (run: Run) => number | string;
  Panel: ComponentType<PanelProps>;
}

const isRead = (run: Run | undefined) => !run || run.kind === "read";

/** The tabs of the results pane, in order. */
export const RESULT_TABS: readonly ResultTab[] = [
  {
    key: "records",
    label: "Records",
    applies: isRead,
    badge: (run) => run.records.length,
    Panel: ofRun(Records),
  },
  { key: "result", label: "Result", applies: (run) => !isRead(run), Panel: ofRun(Catalog) },
  { key: "messages", label: "Messages", Panel: ofRun(Messages) },
  { key: "requests", label: "Requests", badge: (run) => run.requests, Panel: ofRun(Requests) },
  { key: "state", label: "State", applies: isRead, Panel: StateView },
  {
    key: "schema",
    label: "Schema",
    applies: isRead,
    badge: (run) =>
      run.summaries.some(({ warnings }) => warnings.some(({ kind }) => kind === "NO_PRIMARY_KEY")) ? "!" : "",
    Panel: ofRun(SchemaView),
  },
  { key: "logs", label: "Logs", badge: (run) => run.logs.length, Panel: ofRun(Logs) },
];

/** A panel that has nothing to show before the first run. */
function ofRun(View: ComponentType<PanelProps & { run: Run }>): ComponentType<PanelProps> {
  return ({ run, stream }) => (run ? <View run={run} stream={stream} /> : <NothingYet />);
}

function NothingYet() {
  const session = useSession();
  const manifest = useField(session.document.reading, "manifest");
  const values = useField(session.environments.status, "values");
  const missing = manifest && values ? missingInputs(manifest, values) : [];
  const fill = (
    <Button small onClick={() => session.open("values")}>
      Enter test values
    </Button>
  );
  return (
    <>
      {missing.length > 0 && (
        <div className="notices">
          <Notice tone="warning" actions={fill}>
            A test read needs a value for {someOf(missing)}.
          </Notice>
        </div>
      )}
      <Empty icon={Play} title="See what this stream reads">
        Press <kbd>{MODIFIER}</kbd> <kbd>Enter</kbd> to run the real engine against the API. Records, requests
        and state appear here as they arrive.
      </Empty>
    </>
  );
}
