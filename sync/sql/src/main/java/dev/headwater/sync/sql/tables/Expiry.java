package dev.headwater.sync.sql.tables;

import static java.util.stream.Collectors.joining;

import dev.headwater.failure.Failure;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.catalog.TableOptions;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.store.Inference;
import dev.headwater.sync.store.StoredStream;
import dev.headwater.sync.store.StreamLayout;
import dev.headwater.sync.store.StreamPosition;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Consumer;

/** Removes old raw rows and old versions, and refuses what would need them afterwards. */
public final class Expiry {
  private Expiry() {}

  /** Belongs after normalization. Returns the stream as it then is. */
  static StoredStream run(
      StreamTables tables, TableOptions options, Instant now, Consumer<Warning> warnings) {
    StoredStream stream = tables.stream();
    Duration history = options.expireHistory();
    if (history != null && stream.mode() == Mode.DEDUPLICATE && stream.upkeep().versioned()) {
      expireVersions(tables, before(now, history));
    }
    Duration raw = options.expireRaw();
    if (raw == null) {
      return stream;
    }
    Database database = tables.database();
    String isOld =
        "NOT %s AND _airbyte_emitted_at < CAST('%s' AS TIMESTAMPTZ)"
            .formatted(tables.isNew(), before(now, raw).truncatedTo(ChronoUnit.MICROS));
    String old = tables.raw() + " WHERE " + isOld;
    if (!database.exists("SELECT 1 FROM " + old)) {
      return stream;
    }
    warnOfLastCopies(tables, isOld, warnings);
    boolean takesCurrent = database.exists("SELECT 1 FROM " + old + " AND " + tables.isCurrent());
    database.execute("DELETE FROM " + old);
    return takesCurrent
        ? stream.withUpkeep(stream.upkeep().expiredTo(stream.position().normalizedRow()))
        : stream;
  }

  /** Other warnings send the user to the raw table for what no column holds. */
  private static void warnOfLastCopies(
      StreamTables tables, String isOld, Consumer<Warning> warnings) {
    StreamLayout layout = tables.stream().layout();
    Inference inference = new Inference(layout.columns(), layout.shape());
    RawScan.forEach(tables, 0, isOld, inference::see);
    List<String> lacking = inference.lacking();
    if (!lacking.isEmpty()) {
      warnings.accept(
          new Warning(
              "raw rows have expired with the only copy of fields that have no column: "
                  + Warning.firstOf(lacking)));
    }
    long inexact =
        tables
            .database()
            .count(
                "%s WHERE _airbyte_meta IS NOT NULL AND _airbyte_ab_id IN (SELECT _airbyte_ab_id FROM %s WHERE %s)"
                    .formatted(tables.typed(), tables.raw(), isOld));
    if (inexact > 0) {
      warnings.accept(
          new Warning(
              "raw rows have expired with the only exact copy of values that are null or rounded in ",
              inexact,
              "; _airbyte_meta names their columns"));
    }
  }

  /** Whether some current rows can no longer be made from raw ones. A refresh ends that. */
  static boolean hasTakenRawRows(StoredStream stream) {
    StreamPosition position = stream.position();
    return stream.upkeep().expiredRow() > position.refreshedFrom();
  }

  /** Throws if the stream's tables cannot take its layout without raw rows that have expired. */
  public static void requireRawRows(Database database, StoredStream stream) {
    StreamLayout built = stream.built();
    if (built == null || !hasTakenRawRows(stream)) {
      return;
    }
    StreamTables tables = new StreamTables(database, stream, new RowIds(0));
    if (!new TypedTables(tables, database.alterations()).keepRowsOf(built)) {
      throw refusal("the typed tables have to be rebuilt");
    }
    String narrowed =
        built.columns().stream()
            .filter(
                old ->
                    stream
                        .layout()
                        .columnAt(old.path())
                        .filter(now -> !now.type().includes(old.type()))
                        .filter(now -> !old.fits().contains(now.type()))
                        .isPresent())
            .map(old -> '"' + old.field() + '"')
            .collect(joining(", "));
    if (!narrowed.isEmpty()) {
      throw refusal("the values of " + narrowed + " have to be typed anew");
    }
  }

  static Failure refusal(String need) {
    return new Failure(
        SyncError.RAW_ROWS_EXPIRED,
        null,
        need + ", which takes raw rows that have expired; nothing was written");
  }

  /**
   * A version's age counts from the arrival of its successor, or else of the refresh that ended it.
   * The mark of a deletion stays while its key is gone, so that no late row brings that back.
   */
  private static void expireVersions(StreamTables tables, Instant limit) {
    tables
        .database()
        .execute(
            """
            DELETE FROM %1$s WHERE _airbyte_ab_id IN (
              SELECT _airbyte_ab_id FROM (
                SELECT _airbyte_ab_id, _airbyte_active_row, _airbyte_deleted,
                  max(_airbyte_active_row) OVER (PARTITION BY _airbyte_unique_key) AS lives,
                  coalesce(
                    lead(_airbyte_emitted_at) OVER (
                      PARTITION BY _airbyte_unique_key ORDER BY _airbyte_emitted_at, _airbyte_ab_id),
                    CASE WHEN NOT %2$s THEN (SELECT min(_airbyte_emitted_at) FROM %1$s WHERE %2$s)
                      ELSE _airbyte_emitted_at END) AS ended
                FROM %1$s) versions
              WHERE _airbyte_active_row = 0 AND ended < ?
                AND NOT (_airbyte_deleted AND lives = 0 AND %2$s))"""
                .formatted(tables.history(), tables.isCurrent()),
            limit);
  }

  private static Instant before(Instant now, Duration age) {
    return age.toSeconds() < now.getEpochSecond() ? now.minus(age) : Instant.EPOCH;
  }
}
