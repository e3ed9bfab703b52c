import type { Api } from "../api/client";
import { PRESETS, type PresetName } from "../schema/paging";

/** The form's preset for each kind of paging that a draft proposes. The Link header's label names its own. */
const KINDS: Partial<Record<string, PresetName>> = {
  url: "url",
  token: "token",
  "header-token": "header",
  page: "page",
  "page-0": "pageFromZero",
  offset: "offset",
  "last-id": "keyset",
  feed: "feed",
  bookmark: "bookmark",
  graphql: "graphql",
};

/** The id of a token or a URL goes on with its field, which the user may change. */
export function kindOf(id: string): string {
  return id.replace(/^(token|url):.*/s, "$1");
}

/** Starts each proposal for paging with the words that the stream's form has for its kind. */
export function withPagingKinds(question: Api["Question"]): Api["Question"] {
  if (question.topic !== "PAGINATOR") return question;
  const proposals = question.proposals.map((proposal) => {
    const kind = KINDS[kindOf(proposal.id)];
    return kind ? { ...proposal, label: `${PRESETS[kind].label}: ${proposal.label}` } : proposal;
  });
  return { ...question, proposals };
}
