/** The SQL that makes and fills a stream's raw, typed and history tables. */
@NullMarked
package dev.headwater.sync.sql.tables;

import org.jspecify.annotations.NullMarked;
