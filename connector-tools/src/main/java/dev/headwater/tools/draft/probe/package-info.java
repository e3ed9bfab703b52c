/**
 * Finds out how an endpoint lists, pages and filters its records. A {@link Survey} forms hypotheses
 * from a response, and tests each by having a {@link PlanReader} read with it. Names only decide
 * what is tried first; what the API returns decides what is proposed.
 *
 * <p>{@link RecordSources} finds the records. A survey then takes these steps, which share a {@link
 * Prober}:
 *
 * <ol>
 *   <li>{@link PagingSearch} gets a small page from {@link PageSizes}, and has each kind of paging
 *       look for page 2: {@link Connections}, {@link Links}, {@link Tokens}, {@link Counters} and
 *       {@link Keysets}. {@link NameSearch} finds a parameter, and {@link Trial} judges the pages.
 *   <li>{@link LastPage} finds out how that paging ends.
 *   <li>{@link CursorSearch} looks for {@link SyncTokens}, or else for a filter on time. {@link
 *       FilterCheck} sees what a filter does, and {@link FilterRisk} whether it may miss edits.
 * </ol>
 */
package dev.headwater.tools.draft.probe;
