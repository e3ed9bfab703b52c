/** Describes synced tables to dbt. */
@NullMarked
package dev.headwater.sync.dbt;

import org.jspecify.annotations.NullMarked;
