package dev.headwater.sync.sql.database;

import java.util.List;

/** Our own columns, and the system columns that a database may have in every table. */
public final class ReservedColumns {
  public static final List<String> NAMES =
      List.of(
          "_airbyte_ab_id",
          "_airbyte_emitted_at",
          "_airbyte_meta",
          TableNames.OVERFLOW,
          "_airbyte_unique_key",
          "_airbyte_cursor",
          "_airbyte_deleted",
          "_airbyte_start_at",
          "_airbyte_end_at",
          "_airbyte_active_row",
          "tableoid",
          "xmin",
          "cmin",
          "xmax",
          "cmax",
          "ctid");

  private ReservedColumns() {}
}
