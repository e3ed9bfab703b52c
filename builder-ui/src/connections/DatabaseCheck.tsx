import { Copy, Stethoscope } from "lucide-react";
import type { Api } from "../api/client";
import { copy } from "../ui/browser";
import { Button, IconButton, Notice, useTask } from "../ui/controls";
import { count, someOf } from "../values/words";
import { partsOf } from "./findings";

export type Checked = Api["DatabaseCheck"];

export function Findings({ findings }: { findings: Api["SyncMessage"][] }) {
  const gravestFirst = findings.toSorted((a, b) => Number(b.level === "ERROR") - Number(a.level === "ERROR"));
  return gravestFirst.map(({ level, text }, index) => {
    const { before, statement, after } = partsOf(text);
    return (
      <Notice key={index} tone={level === "ERROR" ? "error" : "warning"}>
        {before}
        {statement !== undefined && (
          <span className="statement row">
            <code className="grow">{statement}</code>
            <IconButton
              icon={Copy}
              label="Copy the statement"
              onClick={() => copy(statement, "the statement")}
            />
          </span>
        )}
        {after}
      </Notice>
    );
  });
}

interface Props {
  checked: Checked | undefined;
  check: () => Promise<void>;
  /** Why it cannot be checked now. */
  obstacle?: string;
}

export function DatabaseCheck({ checked, check, obstacle }: Props) {
  const { busy, run, failure } = useTask();
  const tables = checked?.streams?.map(({ name }) => name);
  return (
    <div className="stack" role="group" aria-label="Findings">
      <div className="row">
        <Button icon={Stethoscope} busy={busy} disabled={obstacle !== undefined} onClick={() => run(check)}>
          Check the database
        </Button>
        <span className="hint">{obstacle ?? "It changes nothing there."}</span>
      </div>
      {failure}
      {checked?.ready && !busy && !failure && (
        <Notice tone="success">
          The database is ready. {tables && `It offers ${count(tables.length, "table")}: ${someOf(tables)}.`}
        </Notice>
      )}
      {checked && !busy && !failure && <Findings findings={checked.findings} />}
    </div>
  );
}
