package dev.headwater.sync.capture.read;

import dev.headwater.cli.TerminalText;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Suggestions;
import dev.headwater.sync.capture.database.Column;
import dev.headwater.sync.capture.database.KeyRange;
import dev.headwater.sync.capture.database.Table;
import dev.headwater.sync.catalog.FieldType;
import dev.headwater.sync.progress.RunMessage;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Reads a table without the log, with one query. */
public record QueryRead(ReadContext context, Table table) {
  // A timestamp without a zone may be this far ahead of UTC.
  private static final Duration FURTHEST_ZONE = Duration.ofHours(14);
  private static final DateTimeFormatter LOCAL = DateTimeFormatter.ISO_LOCAL_DATE_TIME;

  public void readAll() {
    context.database().read(table, KeyRange.ALL, row -> context.send(table.id(), row));
  }

  /** Reads from the saved cursor, less the lookback, and returns the state that covers that. */
  public Object readFrom(List<String> cursorPath, @Nullable Object saved) {
    Column cursor = cursorColumn(cursorPath);
    Object reached = null;
    if (saved != null && !StateFormat.isEmpty(saved)) {
      Map<String, @Nullable Object> state = StateFormat.open(saved);
      reached = cursor.name().equals(state.get("column")) ? state.get("cursor") : null;
    }
    // It is asked first, so that it passes no row that the read does not see.
    Object highest = context.database().highest(table, cursor, present(cursor.type()));
    if (reached == null) {
      readFirst(cursor);
    } else {
      Object lowest = lookBack(cursor.type(), reached);
      context.database().readFrom(table, cursor, lowest, row -> context.send(table.id(), row));
    }
    Map<String, @Nullable Object> state = StateFormat.newState();
    state.put("column", cursor.name());
    state.put("cursor", highest == null ? reached : highest);
    return state;
  }

  private void readFirst(Column cursor) {
    AtomicLong unplaced = new AtomicLong();
    context
        .database()
        .read(
            table,
            KeyRange.ALL,
            row -> {
              if (row.get(cursor.name()) == null) {
                unplaced.incrementAndGet();
              }
              context.send(table.id(), row);
            });
    if (unplaced.get() > 0) {
      String text =
          "\"%s\" is null in %s; later runs see no row whose cursor is null"
              .formatted(cursor.name(), TerminalText.count(unplaced.get(), "row"));
      context.progress().report(RunMessage.warning(table.id(), text));
    }
  }

  private Column cursorColumn(List<String> path) {
    String name = String.join(".", path);
    List<String> names = table.columns().stream().map(Column::name).toList();
    Column column =
        table
            .column(name)
            .orElseThrow(
                () ->
                    Failure.config(
                        null,
                        "the cursor \"%s\" is none of its columns%s"
                            .formatted(name, Suggestions.didYouMean(name, names))));
    FieldType type = column.type();
    if (!type.isNumeric() && type != FieldType.STRING && present(type) == null) {
      throw Failure.config(
          null,
          "the cursor \"%s\" must be a number, a text, a date or a timestamp".formatted(name));
    }
    return column;
  }

  /** One row with a time in the future must not move the cursor past all others. */
  private static @Nullable Object present(FieldType type) {
    Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    LocalDateTime anywhere = LocalDateTime.ofInstant(now.plus(FURTHEST_ZONE), ZoneOffset.UTC);
    return switch (type) {
      case TIMESTAMP_WITH_TIMEZONE -> now.toString();
      case TIMESTAMP_WITHOUT_TIMEZONE -> LOCAL.format(anywhere);
      case DATE -> anywhere.toLocalDate().toString();
      default -> null;
    };
  }

  private Object lookBack(FieldType type, Object reached) {
    Duration lookback = context.settings().lookback();
    String text = reached.toString();
    try {
      return switch (type) {
        case TIMESTAMP_WITH_TIMEZONE -> Instant.parse(text).minus(lookback).toString();
        case TIMESTAMP_WITHOUT_TIMEZONE -> LOCAL.format(LocalDateTime.parse(text).minus(lookback));
        case DATE -> LocalDate.parse(text).atStartOfDay().minus(lookback).toLocalDate().toString();
        default -> reached;
      };
    } catch (DateTimeException beforeAllTimes) {
      // Such as -infinity, or MySQL's 0000-00-00.
      return reached;
    }
  }
}
