import { Ban, ChevronRight, CircleAlert, CircleCheck, CloudOff, Play } from "lucide-react";
import { useState } from "react";
import type { Run } from "../session/run";
import { useSession } from "../session/session";
import { Empty, IconButton } from "../ui/controls";
import { count } from "../values/words";
import { JsonText } from "./json";

/** The result of a check or a discovery. */
export function Catalog({ run }: { run: Run }) {
  const session = useSession();
  const [opened, setOpened] = useState<string>();
  const test = (stream: string) => {
    const listed = session.document.manifest?.streams.findIndex(({ name }) => name === stream) ?? -1;
    if (listed >= 0) session.open("stream", listed);
    void session.runner.start("read", stream);
  };
  const noun = run.kind === "check" ? "The check" : "Discovery";
  if (!run.finished)
    return <Empty title={run.kind === "check" ? "Checking the connection" : "Discovering streams"} />;
  if (run.finished.outcome === "CANCELLED") return <Empty icon={Ban} title={`${noun} was cancelled`} />;
  if (run.finished.outcome === "FAILED") return <Empty icon={CircleAlert} title={`${noun} failed`} />;
  if (!run.catalog && run.replaying !== undefined) {
    return (
      <Empty icon={CloudOff} title="The check passes offline">
        Recorded responses answered it, so the API has not seen these test values.
      </Empty>
    );
  }
  if (!run.catalog) {
    return (
      <Empty icon={CircleCheck} title="The connection works">
        The API accepted these test values.
      </Empty>
    );
  }
  return (
    <div className="scroll">
      <div className="slice-title">
        <strong>{count(run.catalog.length, "stream")}</strong>
      </div>
      {run.catalog.map(({ name, primaryKey, cursorField, schema }) => (
        <div key={name} className="exchange">
          <div className="row catalog-row">
            <button
              type="button"
              className="disclosure grow"
              aria-expanded={opened === name}
              onClick={() => setOpened(opened === name ? undefined : name)}
            >
              <ChevronRight />
              <strong className="clip">{name}</strong>
            </button>
            <span className="chip">
              {primaryKey.length > 0
                ? `Key: ${primaryKey.map((path) => path.join(".")).join(", ")}`
                : "No key"}
            </span>
            <span className={`chip ${cursorField ? "success" : ""}`}>
              {cursorField ? `Incremental by ${cursorField}` : "Full refresh"}
            </span>
            <IconButton icon={Play} label={`Test ${name}`} onClick={() => test(name)} />
          </div>
          {opened === name && (
            <pre className="exchange-body">
              <JsonText text={schema} indent />
            </pre>
          )}
        </div>
      ))}
    </div>
  );
}
