package dev.headwater.sync.capture.database;

import dev.headwater.protocol.StreamId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A table, view or collection.
 *
 * @param id has no namespace if the table is in the database's usual schema
 * @param key the names of the columns that identify a row; may be empty
 * @param unlogged why the log cannot serve it, as in "it has no primary key"; null if it can
 * @param storage what holds its rows, such as the table's own id and its partitions
 * @param sampled whether its columns are only known from a sample, which the next may contradict
 */
public record Table(
    StreamId id,
    List<Column> columns,
    List<String> key,
    @Nullable String unlogged,
    List<Part> storage,
    boolean sampled) {

  /** A table whose columns are declared. */
  public Table(
      StreamId id,
      List<Column> columns,
      List<String> key,
      @Nullable String unlogged,
      List<Part> storage) {
    this(id, columns, key, unlogged, storage, false);
  }

  /** Whether the two make the same stream. */
  public boolean looksLike(Table other) {
    return equals(
        new Table(other.id, other.columns, other.key, other.unlogged, storage, other.sampled));
  }

  public Optional<Column> column(String name) {
    return columns.stream().filter(column -> column.name().equals(name)).findFirst();
  }
}
