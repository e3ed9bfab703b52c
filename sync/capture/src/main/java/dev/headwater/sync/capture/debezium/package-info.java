/** Runs Debezium's embedded engine, with no Kafka and no files of its own. */
@NullMarked
package dev.headwater.sync.capture.debezium;

import org.jspecify.annotations.NullMarked;
