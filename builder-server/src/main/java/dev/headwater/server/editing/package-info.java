/** What helps while typing: lint, and the names to complete. */
package dev.headwater.server.editing;
