package dev.headwater.sync.sql.database;

import dev.headwater.protocol.StreamId;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.store.ChildTable;
import dev.headwater.sync.store.Identifiers;
import dev.headwater.sync.store.StoredStream;
import dev.headwater.sync.store.StreamLayout;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables that a stream may have. It owns all their names, whatever its mode.
 *
 * @param versioned whether its history is turned on
 */
public record TableNames(String typed, List<String> children, boolean versioned) {
  /** The column for the fields that a row has no room for. */
  public static final String OVERFLOW = "_airbyte_overflow";

  private static final String RAW = "_airbyte_raw_";

  public TableNames(String typed) {
    this(typed, List.of(), true);
  }

  public static TableNames of(StoredStream stream) {
    return new TableNames(
        stream.name(),
        stream.children().stream().map(ChildTable::name).toList(),
        stream.upkeep().versioned());
  }

  /** Names a new stream's typed table so that its tables meet none of the others'. */
  public static String choose(StreamId stream, Collection<StoredStream> others) {
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    others.forEach(other -> taken.addAll(of(other).all()));
    String wanted =
        stream.namespace().isEmpty() ? stream.name() : stream.namespace() + "__" + stream.name();
    if (wanted.toLowerCase(Locale.ROOT).matches("(?s)_(headwater|airbyte)_.*")) {
      wanted = "_" + wanted;
    }
    return Identifiers.choose(
        wanted,
        stream.namespace() + "\n" + stream.name(),
        Identifiers.MAX_BYTES - RAW.length(),
        name -> new TableNames(name).all().stream().noneMatch(taken::contains));
  }

  public String raw() {
    return RAW + typed;
  }

  public String staging() {
    return "_airbyte_tmp_" + typed;
  }

  public String history() {
    return typed + "_scd";
  }

  /** What deduplication keeps while the history is turned off. */
  public String keys() {
    return "_airbyte_key_" + typed;
  }

  /** Those that belong in the raw schema. */
  public List<String> internal() {
    return List.of(raw(), staging(), keys());
  }

  /** Whether a table belongs in the raw schema. No typed table has such a name. */
  public static boolean isInternal(String table) {
    return Stream.of(RAW, "_airbyte_tmp_", "_airbyte_key_", "_headwater_")
        .anyMatch(table::startsWith);
  }

  /** Those that normalization makes for a layout, if any. Raw rows go to the last. */
  public List<String> normalized(@Nullable StreamLayout layout) {
    if (layout == null) {
      return List.of();
    }
    return versioned && (layout.mode() == Mode.DEDUPLICATE || layout.keepsHistory())
        ? List.of(typed, history())
        : List.of(typed);
  }

  public List<String> all() {
    return Stream.concat(Stream.of(typed, raw(), staging(), history(), keys()), children.stream())
        .toList();
  }
}
