import type { Api } from "../api/client";

type Connector = Api["ListedConnector"];

function letters(text: string): string {
  return text
    .toLowerCase()
    .replace(/^source-/, "")
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** Those whose name or title holds every word. The closest names come first, and then what can be added. */
export function matching(connectors: readonly Connector[], query: string): Connector[] {
  const words = query.split(/\s+/).map(letters);
  const whole = words.join("");
  const rank = ({ name, manifest }: Connector) =>
    letters(name) === whole ? 0 : (manifest ? 1 : 3) + (letters(name).startsWith(whole) ? 0 : 1);
  return connectors
    .filter(({ name, title }) =>
      words.every((word) => letters(name).includes(word) || letters(title).includes(word)),
    )
    .toSorted((left, right) => rank(left) - rank(right));
}
