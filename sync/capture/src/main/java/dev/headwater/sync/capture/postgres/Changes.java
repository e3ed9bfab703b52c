package dev.headwater.sync.capture.postgres;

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
  private final Map<StreamId, Relation> tables = new HashMap<>();
  private long visibleTransaction = -1;

  Changes(Sessions sessions, List<Relation> relations, Ticker ticker) {
    this.sessions = sessions;
    this.ticker = ticker;
    relations.forEach(relation -> tables.put(relation.table().id(), relation));
  }

  /** Null for a change that is not wanted. */
  @Nullable LogEvent of(Struct envelope, ChangeLog.Wanted wanted) {
    Struct source = envelope.getStruct("source");
    StreamId id = Sql.id(source.getString("schema"), source.getString("table"));
    Relation relation = tables.get(id);
    long order = source.getInt64("lsn");
    if (relation == null || !wanted.test(id, order)) {
      return null;
    } else if (envelope.getString("op").equals("t")) {
      return new LogEvent.Truncation(id, order);
    }
    Struct before = envelope.getStruct("before");
    Struct after = envelope.getStruct("after");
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
