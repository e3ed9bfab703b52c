/**
 * PostgreSQL as a source. Values are read as the server prints them, from tables and from the log.
 */
@NullMarked
package dev.headwater.sync.capture.postgres;

import org.jspecify.annotations.NullMarked;
