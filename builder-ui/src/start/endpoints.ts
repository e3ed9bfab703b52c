import type { Api } from "../api/client";

const MOST_PICKED_AT_FIRST = 12;

/** The lists of a small API. In a large one, nobody wants them all. */
export function usualPicks(endpoints: readonly Api["Endpoint"][]): string[] {
  const lists = endpoints.filter(({ listsRecords }) => listsRecords);
  return lists.length > MOST_PICKED_AT_FIRST ? [] : lists.map(({ path }) => path);
}

/** Those whose path or summary has each of the filter's words. */
export function matching(endpoints: readonly Api["Endpoint"][], filter: string): Api["Endpoint"][] {
  const words = filter.toLowerCase().split(/\s+/);
  return endpoints.filter(({ path, summary }) => {
    const text = `get ${path} ${summary}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}
