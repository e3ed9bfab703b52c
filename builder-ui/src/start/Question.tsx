import { CircleCheck, CircleHelp } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { Api } from "../api/client";
import { CommitInput, Labelled } from "../ui/controls";
import { kindOf } from "./pagingKinds";

export const TOPICS: Record<Api["Topic"], string> = {
  RECORD_PATH: "Where the records are",
  PAGINATOR: "Pagination",
  PRIMARY_KEY: "Primary key",
  CURSOR: "Incremental sync",
  AUTHENTICATION: "Authentication",
};

const BLANKS = {
  CURSOR_PARAMETER: { key: "cursorParameter", label: "Query parameter for the start time" },
  PAGE_PARAMETER: { key: "pageParameter", label: "Parameter that takes it" },
  PAGE_FIELD: { key: "pageField", label: "Field or header that holds it" },
} as const;

type Decisions = Api["DraftChoices"];

/** One topic of a draft: the chosen proposal with its evidence, and on request the others. */
export function Question({
  question: { topic, chosen, proposals },
  decided,
  onDecide,
  children,
}: {
  question: Api["Question"];
  decided: Decisions;
  onDecide: (changes: Partial<Decisions>) => void;
  children?: ReactNode;
}) {
  const [unfolded, setUnfolded] = useState(false);
  const picked =
    decided.choices.find(
      (choice) => choice.topic === topic && proposals.some(({ id }) => id === choice.proposal),
    )?.proposal ?? chosen;
  // Names that were typed for one kind of paging mean nothing to another.
  const pick = (proposal: string) =>
    onDecide({
      choices: [...decided.choices.filter((choice) => choice.topic !== topic), { topic, proposal }],
      ...(topic === "PAGINATOR" && { pageParameter: undefined, pageField: undefined }),
    });
  const blanks = ({ asks }: Api["Proposal"]) =>
    asks.length > 0 &&
    (unfolded || asks.some(({ value }) => value === "")) && (
      <div className="columns blanks">
        {asks.map(({ name, value }) => (
          <Labelled key={name} label={BLANKS[name].label}>
            {(id) => (
              <CommitInput
                id={id}
                className="code"
                value={decided[BLANKS[name].key] ?? value}
                onCommit={(text) => onDecide({ [BLANKS[name].key]: text.trim() || undefined })}
              />
            )}
          </Labelled>
        ))}
      </div>
    );
  return (
    <div className="question" role="radiogroup" aria-label={TOPICS[topic]}>
      <h2>{TOPICS[topic]}</h2>
      <div className="proposals">
        {proposals
          .filter(({ id }) => unfolded || id === picked)
          .map((proposal) => (
            <div key={topic === "PAGINATOR" ? kindOf(proposal.id) : proposal.id}>
              <label className="proposal">
                <input
                  type="radio"
                  name={topic}
                  checked={picked === proposal.id}
                  onChange={() => pick(proposal.id)}
                />
                <span className="grow">
                  {proposal.label}
                  <small>{proposal.evidence}</small>
                </span>
                {proposal.proven ? <CircleCheck className="proven" /> : <CircleHelp className="unproven" />}
              </label>
              {picked === proposal.id && blanks(proposal)}
            </div>
          ))}
        {!unfolded && proposals.length > 1 && (
          <button
            type="button"
            className="link change"
            aria-label={`Other choices for ${TOPICS[topic]}`}
            onClick={() => setUnfolded(true)}
          >
            Change
          </button>
        )}
        {children}
      </div>
    </div>
  );
}
