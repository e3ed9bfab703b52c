package dev.headwater.sync.capture.postgres;

import static java.util.Objects.requireNonNull;

import dev.headwater.protocol.StreamId;
import dev.headwater.sync.capture.database.ChangeLog;
import dev.headwater.sync.capture.database.Column;
import dev.headwater.sync.capture.database.LogEvent;
import dev.headwater.sync.capture.database.Table;
import dev.headwater.sync.capture.jdbc.Sessions;
import dev.headwater.time.Ticker;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Turns Debezium's records of rows into events, and looks up the values that the log leaves out.
 */
final class Changes {
  private static final Duration POLL = Duration.ofMillis(20);

  // The log has the low 32 bits of a transaction's number, which is within 2^31 of the next one.
  private static final String IS_VISIBLE =
      """
      SELECT txid_visible_in_snapshot(bound - ((bound - ?) & 4294967295), now)
      FROM txid_current_snapshot() now, LATERAL (SELECT txid_snapshot_xmax(now) + 2147483648) b(bound)""";

  private final Sessions sessions;
  private final Ticker ticker;
  private final Map<Long, Relation> tables = new HashMap<>();
  private long visibleTransaction = -1;

  Changes(Sessions sessions, List<Relation> relations, Ticker ticker) {
    this.sessions = sessions;
    this.ticker = ticker;
    relations.forEach(relation -> tables.put(relation.oid(), relation));
  }

  /** Null for a change that is not wanted. */
  @Nullable LogEvent of(Struct envelope, ChangeLog.Wanted wanted) {
    Struct source = envelope.getStruct("source");
    Relation relation = requireNonNull(tables.get(Long.valueOf(source.getString("table"))));
    StreamId id = relation.table().id();
    long order = source.getInt64("lsn");
    if (!wanted.test(id, order)) {
      return null;
    } else if (envelope.getString("op").equals("t")) {
      return new LogEvent.Truncation(id, order);
    }
    Struct before = envelope.getStruct("before");
    Struct after = envelope.getStruct("after");
    if (hasOtherNames(relation, after == null ? before : after)) {
      return new LogEvent.Replacement(id, order, "a column had another name for a time");
    } else if (before != null && lacksKey(relation, before)) {
      return new LogEvent.Replacement(id, order, "it had another replica identity for a time");
    }
    List<@Nullable String> now = after == null ? null : texts(relation, after);
    boolean isWhole = now == null || complete(relation, now, source.getInt64("txId"));
    LogEvent.Change change =
        new LogEvent.Change(
            id,
            order,
            Instant.EPOCH.plus(source.getInt64("ts_us"), ChronoUnit.MICROS),
            before == null ? null : row(relation, texts(relation, before)),
            now == null ? null : row(relation, now));
    return isWhole ? change : new LogEvent.Omission(change);
  }

  /** A change may be older than a column, or have one that has gone. Both at once are suspect. */
  private static boolean hasOtherNames(Relation relation, Struct row) {
    int shared = 0;
    boolean lacksOne = false;
    for (Column column : relation.table().columns()) {
      if (row.schema().field(column.name()) != null) {
        shared++;
      } else {
        lacksOne |= !relation.generated().contains(column.name());
      }
    }
    return lacksOne && shared < row.schema().fields().size();
  }

  private static boolean lacksKey(Relation relation, Struct row) {
    return relation.table().key().stream()
        .anyMatch(name -> row.schema().field(name) == null || row.getWithoutDefault(name) == null);
  }

  private static Map<String, @Nullable Object> row(
      Relation relation, List<@Nullable String> texts) {
    Collections.replaceAll(texts, TextConnector.UNCHANGED, null);
    return relation.row(texts);
  }

  /** A change may be older than a column. */
  private static List<@Nullable String> texts(Relation relation, Struct row) {
    List<@Nullable String> texts = new ArrayList<>();
    for (Column column : relation.table().columns()) {
      Field field = row.schema().field(column.name());
      if (field != null) {
        texts.add((String) row.getWithoutDefault(column.name()));
      } else {
        texts.add(relation.generated().contains(column.name()) ? TextConnector.UNCHANGED : null);
      }
    }
    return texts;
  }

  /** Takes the missing values from the row as it is now. Returns false if that has gone. */
  private boolean complete(Relation relation, List<@Nullable String> texts, long transaction) {
    if (!texts.contains(TextConnector.UNCHANGED)) {
      return true;
    }
    Table table = relation.table();
    List<String> names = table.columns().stream().map(Column::name).toList();
    List<String> missing =
        IntStream.range(0, names.size())
            .filter(i -> TextConnector.UNCHANGED.equals(texts.get(i)))
            .mapToObj(names::get)
            .toList();
    List<String> key =
        table.key().stream().map(name -> String.valueOf(texts.get(names.indexOf(name)))).toList();
    String query =
        "SELECT %s FROM %s WHERE %s"
            .formatted(Sql.names(missing), relation.target(), Sql.compare(table.key(), "=", key));
    awaitVisible(transaction);
    Consumer<List<@Nullable String>> fill =
        found -> {
          for (int i = 0; i < missing.size(); i++) {
            texts.set(names.indexOf(missing.get(i)), found.get(i));
          }
        };
    return sessions.with(session -> CopyText.read(session, query, fill)) > 0;
  }

  /** A commit is in the log before queries see it, and long before if it waits for a standby. */
  private void awaitVisible(long transaction) {
    while (transaction != visibleTransaction && !sessions.holds(IS_VISIBLE, transaction)) {
      ticker.sleep(POLL);
    }
    visibleTransaction = transaction;
  }
}
