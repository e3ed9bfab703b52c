package dev.headwater.sync.sql.tables;

import static dev.headwater.sync.sql.database.Database.literal;
import static java.util.stream.Collectors.joining;

import dev.headwater.sync.catalog.FieldType;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.sql.database.Dialect;
import dev.headwater.time.DatetimeFormat;
import dev.headwater.time.WallClock;
import dev.headwater.value.Json;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads cursors as the times that they spell, since neither database knows a manifest's formats.
 */
final class CursorTimes {
  /** Pairs {@code _airbyte_cursor} with {@code _airbyte_instant}, its time in ISO form. */
  static final String TABLE = "_headwater_times";

  private static final String UNREAD = "_headwater_cursors";
  private static final int BATCH = 20_000;
  private static final String ISO = "%Y-%m-%d([T ]%H:%M(:%S([.]%(f|_ms))?)?(Z|%:?z)?)?";
  private static final String EPOCH = "%s|%ms|%s_as_float|%epoch_microseconds";

  private final Database database;
  private final Dialect dialect;
  private final List<DatetimeFormat> declared;

  /** The formats are empty if the source does not say. */
  CursorTimes(Database database, List<DatetimeFormat> formats) {
    this.database = database;
    this.dialect = database.dialect();
    this.declared = formats;
  }

  /** Makes {@link #TABLE} for the cursors that a query gives. The caller drops it. */
  void read(String cursors) {
    database.execute(
        """
        CREATE TEMPORARY TABLE %s AS SELECT row_number() OVER () AS place, _airbyte_cursor
        FROM (SELECT DISTINCT _airbyte_cursor FROM (%s) given WHERE _airbyte_cursor IS NOT NULL) once
        WHERE %s"""
            .formatted(UNREAD, cursors, isBeyondSql()));
    database.execute(
        "CREATE TEMPORARY TABLE " + TABLE + " (_airbyte_cursor TEXT, _airbyte_instant TEXT)");
    long count = database.count(UNREAD);
    for (long done = 0; done < count; done += BATCH) {
      translate(
          database.texts(
              "SELECT _airbyte_cursor FROM " + UNREAD + " WHERE place > ? AND place <= ?",
              done,
              done + BATCH));
    }
    database.execute("DROP TABLE " + UNREAD);
    database.analyze(TABLE);
  }

  /** SQL for this moment as a cursor of the type. It is null if the type cannot say it. */
  String now(FieldType type) {
    OffsetDateTime now = OffsetDateTime.now(ZoneOffset.UTC);
    List<String> texts = new ArrayList<>();
    if (type != FieldType.TIMESTAMP_WITH_TIMEZONE && type != FieldType.TIMESTAMP_WITHOUT_TIMEZONE) {
      declared.forEach(format -> texts.add(format.formatInstant(now)));
    }
    texts.add(now.toInstant().toString());
    texts.add(now.toLocalDate().toString());
    return texts.stream()
        .map(text -> literal(type == FieldType.ANY ? Json.print(text) : text))
        .map(text -> dialect.convert(type, "CAST(" + text + " AS TEXT)"))
        .collect(joining(", ", "coalesce(", ")"));
  }

  private void translate(List<String> cursors) {
    List<DatetimeFormat> formats =
        declared.isEmpty() ? unmistakable().map(DatetimeFormat::of).toList() : declared;
    List<String> readable = new ArrayList<>();
    List<String> instants = new ArrayList<>();
    for (String cursor : cursors) {
      OffsetDateTime time = parse(cursor, formats);
      if (time != null) {
        readable.add(cursor);
        instants.add(time.toInstant().toString());
      }
    }
    database.execute(
        "INSERT INTO " + TABLE + " SELECT unnest(CAST(? AS TEXT[])), unnest(CAST(? AS TEXT[]))",
        readable,
        instants);
  }

  private static @Nullable OffsetDateTime parse(String cursor, List<DatetimeFormat> formats) {
    for (DatetimeFormat format : formats) {
      OffsetDateTime time = format.tryParse(cursor);
      if (time == null && cursor.matches("[0-9]+[.][0-9]+")) {
        time = format.tryParse(new BigDecimal(cursor));
      }
      if (time != null) {
        // The times of an hour that the clocks repeat have no order, so they all count as one.
        WallClock clock = format.wallClock();
        return clock == null || format.hasZone() ? time : clock.safeStart(clock.firstShowing(time));
      }
    }
    return null;
  }

  /**
   * The usual formats need no trip through Java, since SQL puts their cursors in the same order.
   */
  private String isBeyondSql() {
    List<String> patterns = declared.stream().map(DatetimeFormat::pattern).distinct().toList();
    boolean agrees =
        declared.stream()
                .allMatch(format -> format.pattern().matches(ISO) && format.wallClock() == null)
            || (patterns.size() == 1 && patterns.get(0).matches(EPOCH));
    return agrees
        ? "NOT %s AND %s IS NULL"
            .formatted(
                dialect.matches("_airbyte_cursor", Dialect.NUMBER),
                dialect.convert(FieldType.TIMESTAMP_WITH_TIMEZONE, "_airbyte_cursor"))
        : "TRUE";
  }

  /** The formats in which no day can be taken for a month. */
  private static Stream<String> unmistakable() {
    List<String> clocks =
        List.of(
            "",
            " %H:%M",
            " %H:%M:%S",
            " %H:%M:%S.%f",
            " %H:%M:%S %z",
            " %H:%M:%S GMT",
            " %I:%M %p",
            " %I:%M:%S %p");
    return Stream.of("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%a, %d %b %Y", "%d %b %Y", "%b %d, %Y")
        .flatMap(day -> clocks.stream().map(day::concat));
  }
}
