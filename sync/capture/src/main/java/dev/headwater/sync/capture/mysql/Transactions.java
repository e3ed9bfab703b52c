package dev.headwater.sync.capture.mysql;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows the binlog's events, and knows whether they stand between two transactions. */
final class Transactions {
  private static final int MARIADB_FLAGS = 12;
  private static final int STANDALONE = 1;

  private enum Stage {
    BETWEEN,
    /** The next statement is the whole transaction, unless it begins one. */
    ANNOUNCED,
    OPEN
  }

  private final Tables tables;
  private final Layouts layouts;
  private final Effects effects;
  private final Rows rows;
  private final Statements statements;
  private final Prepared prepared;
  private Stage stage = Stage.BETWEEN;
  private String xaId = "";

  /** Goes on from what {@link #writeTo} has saved, which is empty at first. */
  Transactions(Tables tables, Map<String, @Nullable Object> resume) {
    this.tables = tables;
    this.layouts = new Layouts(tables, resume.get("columns"));
    this.effects = new Effects(layouts);
    this.rows = new Rows(tables, layouts, effects);
    this.statements = new Statements(tables, layouts, effects);
    this.prepared = new Prepared(tables, effects, resume.get("prepared"));
  }

  Effects effects() {
    return effects;
  }

  boolean isBetween() {
    return stage == Stage.BETWEEN;
  }

  void writeTo(Map<String, @Nullable Object> resume) {
    resume.put("columns", layouts.write());
    resume.put("prepared", prepared.write());
  }

  /**
   * For the place where the tables were described. A change under {@code sql_log_bin = 0}, as on a
   * replica that is altered by itself, would otherwise put values into the wrong columns.
   */
  void requirePresentColumns() {
    for (Relation table : tables.all()) {
      if (!layouts.of(table).equals(table.columnNames())) {
        effects.replace(table, "its columns changed without a trace in the binlog");
      }
    }
  }

  void follow(BinlogEvent event) {
    switch (event.kind()) {
      case GTID -> stage = Stage.ANNOUNCED;
      case MARIADB_GTID ->
          stage =
              (event.body().get(MARIADB_FLAGS) & STANDALONE) == 0 ? Stage.OPEN : Stage.ANNOUNCED;
      case QUERY, LOAD -> follow(Query.of(event));
      case TABLE_MAP -> {
        stage = Stage.OPEN;
        rows.map(event);
      }
      case INSERT, UPDATE, PARTIAL_UPDATE, DELETE -> rows.change(event);
      case COMMIT -> end();
      case XA_PREPARE -> {
        boolean isOnePhase = event.body().get() != 0;
        if (!isOnePhase) {
          prepared.add(xaId, rows.touched());
        }
        end();
      }
      // No transaction goes on into the next file, so one that is open there was lost in a crash.
      case FORMAT -> rollBack();
      case INCIDENT -> {
        statements.replaceAll("the server says that its binlog lacks some changes");
        end();
      }
      case UNKNOWN ->
          throw Binlogs.gap("the binlog has an event of the unknown type " + event.type());
      case ROTATION, HEARTBEAT, COMPRESSED_TRANSACTION, REMARK -> {}
    }
  }

  private void follow(Query query) {
    Words words = query.words();
    if (words.take("BEGIN") || words.take("XA", "START")) {
      stage = Stage.OPEN;
    } else if (words.take("COMMIT")) {
      end();
    } else if (words.take("ROLLBACK", "TO")) {
      replaceTouched();
    } else if (words.take("ROLLBACK")) {
      rollBack();
    } else if (words.take("XA", "END")) {
      xaId = words.rest();
    } else if (words.take("XA", "COMMIT")) {
      prepared.commit(words.rest());
      end();
    } else if (words.take("XA", "ROLLBACK")) {
      prepared.rollBack(words.rest());
      end();
    } else {
      statements.apply(query);
      if (stage != Stage.OPEN) {
        end();
      }
    }
  }

  /** Undone rows are in the binlog if their transaction also did what cannot be undone. */
  private void replaceTouched() {
    Map<String, Long> touched = rows.touched();
    for (Relation table : tables.all()) {
      if (touched.containsKey(table.name())) {
        effects.replace(table, "the binlog has changes to it that were rolled back");
      }
    }
  }

  private void rollBack() {
    replaceTouched();
    end();
  }

  private void end() {
    stage = Stage.BETWEEN;
    rows.endTransaction();
  }
}
