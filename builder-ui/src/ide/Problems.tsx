import { ChevronUp, CircleCheck, Link2 } from "lucide-react";
import { memo, useState } from "react";
import { offsetOf, type Mark } from "../session/marks";
import { useSession } from "../session/session";
import { Spinner } from "../ui/controls";
import { useField } from "../values/store";
import { count, someOf } from "../values/words";
import { FindingText, QuickFixes, SeverityIcon } from "./Finding";

const MAX_LISTED = 200;
const SEVERITIES = ["error", "warning", "note"] as const;

function Problem({ mark, text }: { mark: Mark; text: string }) {
  const session = useSession();
  const { document } = session;
  const { severity, spot, python } = mark;
  return (
    <div className="problem">
      <button
        type="button"
        className={severity}
        onClick={() => (python ? session.showPython(python) : spot && session.showSpot(spot))}
      >
        <SeverityIcon severity={severity} />
        <FindingText mark={mark} />
        {python && (
          <span className="muted place">
            components.py, line {session.components.document.find(python).number}
          </span>
        )}
        {spot && (
          <span className="muted place">Line {document.lineAt(offsetOf(text, document.manifest, spot))}</span>
        )}
      </button>
      <QuickFixes mark={mark} />
    </div>
  );
}

/** It is drawn again after each check, and not for each key that is typed. */
const ProblemList = memo(function ProblemList({ marks }: { marks: readonly Mark[] }) {
  const { text } = useSession().document;
  const sorted = SEVERITIES.flatMap((severity) => marks.filter((mark) => mark.severity === severity));
  return (
    <div className="problem-list" role="group" aria-label="Problems">
      {sorted.slice(0, MAX_LISTED).map((mark, index) => (
        <Problem key={index} mark={mark} text={text} />
      ))}
      {sorted.length > MAX_LISTED && <p className="problem muted">And {sorted.length - MAX_LISTED} more.</p>}
    </div>
  );
});

/** The editor's foot: what is wrong, and which streams an edit touches. */
export function Problems({ marks }: { marks: readonly Mark[] }) {
  const session = useSession();
  const checked = useField(session.validation, "checked");
  const touched = useField(session.view, "touched");
  const mode = useField(session.view, "mode");
  const [open, setOpen] = useState(false);
  const groups = SEVERITIES.map((severity) => ({
    severity,
    found: marks.filter((mark) => mark.severity === severity),
  })).filter(({ found }) => found.length > 0);
  const worst = groups[0]?.found[0];
  const shared = touched.length > 1;
  return (
    <footer className="problems">
      {open && worst && <ProblemList marks={marks} />}
      <div className="status-bar">
        {worst ? (
          <button
            type="button"
            className={worst.severity}
            aria-expanded={open}
            onClick={() => setOpen(!open)}
          >
            <SeverityIcon severity={worst.severity} />
            {groups.map(({ severity, found }) => count(found.length, severity)).join(", ")}
            {!open && !shared && <span className="clip muted">{worst.message}</span>}
            <ChevronUp className="chevron" />
          </button>
        ) : (
          <span className="fine">
            {checked ? <CircleCheck /> : <Spinner />} {checked ? "No problems" : "Checking"}
          </span>
        )}
        <span className="touched clip" role="status" title={shared ? touched.join(", ") : undefined}>
          {shared && (
            <>
              <Link2 /> {mode === "form" ? "That edit changed" : "Shared by"} {someOf(touched)}
            </>
          )}
        </span>
      </div>
    </footer>
  );
}
