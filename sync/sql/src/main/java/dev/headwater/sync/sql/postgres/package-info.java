/** What is particular to PostgreSQL. Only this package needs its driver. */
@NullMarked
package dev.headwater.sync.sql.postgres;

import org.jspecify.annotations.NullMarked;
