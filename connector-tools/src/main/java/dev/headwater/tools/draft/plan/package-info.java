/** How a stream reads an endpoint, as data: the probes try plans, and a draft writes one out. */
package dev.headwater.tools.draft.plan;
