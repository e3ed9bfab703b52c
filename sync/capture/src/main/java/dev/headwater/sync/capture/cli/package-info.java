/** The command {@code source-database}: a database as a plain Airbyte source. */
@NullMarked
package dev.headwater.sync.capture.cli;

import org.jspecify.annotations.NullMarked;
