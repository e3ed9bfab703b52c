/** The command {@code draft}, which writes a drafted connector into a folder. */
@NullMarked
package dev.headwater.tools.draft.cli;

import org.jspecify.annotations.NullMarked;
