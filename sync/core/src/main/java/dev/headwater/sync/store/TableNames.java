package dev.headwater.sync.store;

import dev.headwater.protocol.StreamId;
import dev.headwater.sync.catalog.Mode;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tables that a stream may have. It owns all four names, whatever its mode. */
public record TableNames(String typed) {
  private static final String RAW = "_airbyte_raw_";

  /** Names a new stream's tables so that they meet none of the taken ones. */
  public static TableNames choose(StreamId stream, Set<String> taken) {
    String wanted =
        stream.namespace().isEmpty() ? stream.name() : stream.namespace() + "__" + stream.name();
    if (wanted.toLowerCase(Locale.ROOT).matches("(?s)_(headwater|airbyte)_.*")) {
      wanted = "_" + wanted;
    }
    return new TableNames(
        Identifiers.choose(
            wanted,
            stream.namespace() + "\n" + stream.name(),
            Identifiers.MAX_BYTES - RAW.length(),
            name -> new TableNames(name).all().stream().noneMatch(taken::contains)));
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

  /** Those that normalization makes for a layout, if any. Raw rows go to the last. */
  public List<String> normalized(@Nullable StreamLayout layout) {
    if (layout == null) {
      return List.of();
    }
    return layout.mode() == Mode.DEDUPLICATE || layout.keepsHistory()
        ? List.of(typed, history())
        : List.of(typed);
  }

  public List<String> all() {
    return List.of(typed, raw(), staging(), history());
  }
}
