/**
 * Finds out how an endpoint lists, pages and filters its records. A {@link Survey} forms hypotheses
 * from a response, and tests each by having a {@link PlanReader} read with it. Names only decide
 * what is tried first; what the API returns decides what is proposed.
 */
package dev.headwater.tools.draft.probe;
