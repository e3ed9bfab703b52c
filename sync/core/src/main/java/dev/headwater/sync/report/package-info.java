/** The JSON lines in which a run reports to another program. */
@NullMarked
package dev.headwater.sync.report;

import org.jspecify.annotations.NullMarked;
