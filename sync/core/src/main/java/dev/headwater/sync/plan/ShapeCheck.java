package dev.headwater.sync.plan;

import dev.headwater.failure.Failure;
import dev.headwater.protocol.Message.Level;
import dev.headwater.protocol.StreamId;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.catalog.FieldType;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.catalog.Shape;
import dev.headwater.sync.catalog.TableOptions;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.progress.RunMessage;
import dev.headwater.sync.store.StoredStream;
import dev.headwater.sync.store.StreamLayout;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Whether a destination can give a stream's tables the shape that was chosen. */
record ShapeCheck(ConfiguredStream stream, Inventory inventory) {
  void requireSupport() {
    List<String> chosen = stream.shape().chosen();
    if (!chosen.isEmpty() && !inventory.shapesTables()) {
      throw Failure.config(
          null,
          "this destination makes its own tables, so it cannot honour %s; leave that out, or sync to DuckDB or PostgreSQL"
              .formatted(String.join(" and ", chosen)));
    }
  }

  /**
   * The layout to compare with. Going back to the shape that the tables still have is no change.
   */
  @Nullable StreamLayout baseline(@Nullable StoredStream before) {
    if (before == null) {
      return null;
    }
    StreamLayout layout = before.layout();
    StreamLayout built = before.built();
    return built != null
            && built.shape().equals(stream.shape())
            && !layout.shape().equals(built.shape())
        ? new StreamLayout(
            layout.mode(), layout.key(), layout.cursor(), built.columns(), built.shape())
        : layout;
  }

  /** Refuses a rebuild that would lose rows. A read that replaces them all can lose none. */
  void requireRawRows(StoredStream stored) {
    StreamLayout built = stored.built();
    if (built == null
        || built.shape().equals(stored.layout().shape())
        || stored.mode() == Mode.OVERWRITE) {
      return;
    }
    long lost = inventory.rowsWithoutRaw(stored);
    if (lost > 0) {
      throw new Failure(
          SyncError.RAW_ROWS_MISSING,
          null,
          "the tables cannot be rebuilt for the new choices, since the raw table lacks %s of their rows; nothing was written"
              .formatted(lost));
    }
  }

  String tableName(Collection<StoredStream> others) {
    Shape shape = stream.shape();
    StreamId id = stream.id();
    return inventory.nameFor(
        new StreamId(shape.spell(id.namespace()), shape.spell(id.name())), others);
  }

  /** A change of names reaches the tables too, unless that would break what is built on them. */
  StoredStream renamed(
      @Nullable StoredStream before,
      StoredStream stored,
      Collection<StoredStream> all,
      Consumer<RunMessage> messages) {
    if (before == null || before.layout().shape().names() == stream.shape().names()) {
      return stored;
    }
    String name = tableName(all.stream().filter(other -> !other.id().equals(stream.id())).toList());
    if (name.equals(stored.name())) {
      return stored;
    } else if (!inventory.canRename(stored, name)) {
      String text =
          "the table %s is not renamed to %s, since views, indexes or grants depend on it, or that name is taken";
      messages.accept(RunMessage.warning(stream.id(), text.formatted(stored.name(), name)));
      return stored;
    }
    messages.accept(
        RunMessage.notice(stream.id(), "the table %s becomes %s".formatted(stored.name(), name)));
    return stored.named(name);
  }

  /** Warns of each field that is to be a double, and that none of the streams has a column for. */
  static List<RunMessage> unusedDoubles(List<ConfiguredStream> streams) {
    String text = "\"%s\" is chosen as a double, but no column of a number has that field";
    return streams.stream()
        .flatMap(stream -> stream.tables().doubles().stream())
        .distinct()
        .filter(field -> streams.stream().noneMatch(stream -> mayBeDouble(stream, field)))
        .map(field -> new RunMessage(Level.WARN, null, null, text.formatted(field)))
        .toList();
  }

  private static boolean mayBeDouble(ConfiguredStream stream, String field) {
    Shape shape = stream.shape();
    if (!shape.doubles().contains(field)) {
      return false;
    }
    return shape.infers()
        || stream.declared().columns().entrySet().stream()
            .anyMatch(
                column -> {
                  String own = String.join(".", column.getKey());
                  return column.getValue() == FieldType.DOUBLE
                      ? field.equals(own)
                      : shape.nested() == TableOptions.Nested.TABLES
                          && (field + ".").startsWith(own + ".");
                });
  }
}
