/** The commands sync and runs. */
@NullMarked
package dev.headwater.sync.cli;

import org.jspecify.annotations.NullMarked;
