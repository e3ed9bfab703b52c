/** What the databases that speak JDBC share. */
@NullMarked
package dev.headwater.sync.capture.jdbc;

import org.jspecify.annotations.NullMarked;
