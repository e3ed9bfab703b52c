/**
 * Drafts a first manifest from an {@link ApiSample} or by an {@link OpenApiImport}. Nothing here
 * sends a request or opens a file, and unusable input is a {@code Failure}.
 */
package dev.headwater.tools.draft;
