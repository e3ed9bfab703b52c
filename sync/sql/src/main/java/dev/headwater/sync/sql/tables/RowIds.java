package dev.headwater.sync.sql.tables;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.sync.store.StreamPosition;
import java.util.UUID;

/** A stream's {@code _airbyte_ab_id}s: UUIDs of version 8 that sort by their rows' numbers. */
record RowIds(long prefix) {
  private static final int TEXT_LENGTH = 36;

  static RowIds of(String connection, String table) {
    long hash =
        UUID.nameUUIDFromBytes((connection + "\n" + table).getBytes(UTF_8))
            .getMostSignificantBits();
    return new RowIds((hash & ~0xF000L) | 0x8000L);
  }

  UUID id(long row) {
    return new UUID(prefix, Long.MIN_VALUE | row);
  }

  static long numberOf(String id) {
    return UUID.fromString(id).getLeastSignificantBits() & Long.MAX_VALUE;
  }

  /** The condition that a row has a higher number. */
  String after(long row) {
    return "(_airbyte_ab_id > CAST('" + id(row) + "' AS UUID))";
  }

  /** SQL for a text that is the same for the rows of one read, and higher for a later read. */
  static String read() {
    return "substr(CAST(_airbyte_ab_id AS TEXT), 1, %s)"
        .formatted(TEXT_LENGTH - StreamPosition.READ_BITS / 4);
  }
}
