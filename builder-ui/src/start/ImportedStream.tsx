import { CircleCheck, CircleHelp } from "lucide-react";
import type { Api } from "../api/client";
import { Notice } from "../ui/controls";
import { TOPICS } from "./Question";

/** What the manifest does for one endpoint, and the evidence for it. */
export function ImportedStream({
  stream: { name, path, parent, questions, notes },
}: {
  stream: Api["ImportedStream"];
}) {
  return (
    <section className="imported" aria-label={name}>
      <h2>
        {name} <code className="muted">GET {path}</code>
      </h2>
      {parent !== undefined && <p className="hint">Read for each record of {parent}.</p>}
      {notes.map((note) => (
        <Notice key={note} tone="warning">
          {note}
        </Notice>
      ))}
      {questions.map(({ topic, proposals }) =>
        proposals.map(({ label, evidence, proven }) => (
          <div key={topic} className="proposal">
            <span className="muted topic">{TOPICS[topic]}</span>
            <span className="grow">
              {label}
              <small>{evidence}</small>
            </span>
            {proven ? <CircleCheck className="proven" /> : <CircleHelp className="unproven" />}
          </div>
        )),
      )}
    </section>
  );
}
