/**
 * Drafts a first manifest from an {@link ApiSample} or as a {@link DescribedConnector}. Requests go
 * only through the transport that the caller passes in, and unusable input is a {@code Failure}.
 */
package dev.headwater.tools.draft;
