package dev.headwater.sync.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.protocol.CatalogEntry;
import dev.headwater.protocol.OfferedStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Completes what a catalog's entry leaves open with what the source offers, and checks it. */
public final class StreamChoices {
  private StreamChoices() {}

  public static ConfiguredStream configure(
      OfferedStream stream, Node entry, Consumer<String> warnings) {
    CatalogEntry chosen = CatalogEntry.read(entry);
    List<List<String>> key = chosen.key().isEmpty() ? stream.key() : chosen.key();
    List<String> cursor = chosen.cursor();
    if (stream.definesCursor() && !cursor.isEmpty() && !cursor.equals(stream.cursor())) {
      warnings.accept(
          "%s: the source defines the cursor of %s, so \"cursor_field\" is ignored"
              .formatted(entry.location(), stream.id()));
    }
    if (cursor.isEmpty() || stream.definesCursor() || !stream.supportsIncremental()) {
      cursor = stream.cursor();
    }
    boolean hasPosition =
        stream.supportsIncremental() && (stream.definesCursor() || !cursor.isEmpty());
    Mode mode = modeOf(chosen, hasPosition, !key.isEmpty());
    if (mode == null) {
      throw Failure.config(
          requireNonNullElse(entry.get("destination_sync_mode"), entry).location(),
          "the modes are full_refresh with overwrite or append, and incremental with append or append_dedup");
    }
    if (mode.isIncremental() && !hasPosition) {
      throw Failure.config(
          entry.location(),
          stream.supportsIncremental()
              ? stream.id() + " needs a \"cursor_field\" to be read incrementally"
              : stream.id() + " cannot be read incrementally; set its sync_mode to full_refresh");
    }
    if (mode == Mode.DEDUPLICATE && key.isEmpty()) {
      throw Failure.config(
          entry.location(), stream.id() + " needs a \"primary_key\" to be deduplicated");
    }
    boolean includesFiles = stream.hasFiles() && !Boolean.FALSE.equals(chosen.includeFiles());
    return new ConfiguredStream(stream, mode, key, cursor, chosen.stream().schema(), includesFiles);
  }

  /** The first mode, in order of preference, that agrees with what the entry says. */
  private static @Nullable Mode modeOf(CatalogEntry entry, boolean hasPosition, boolean hasKey) {
    String reading = entry.syncMode();
    String writing = entry.destinationSyncMode();
    List<Mode> preferred = new ArrayList<>(List.of(Mode.OVERWRITE, Mode.FULL_APPEND));
    preferred.addAll(
        hasPosition ? 0 : preferred.size(),
        hasKey ? List.of(Mode.DEDUPLICATE, Mode.APPEND) : List.of(Mode.APPEND, Mode.DEDUPLICATE));
    return preferred.stream()
        .filter(mode -> reading == null || mode.reading().equals(reading))
        .filter(mode -> writing == null || mode.writing().equals(writing))
        .findFirst()
        .orElse(null);
  }
}
