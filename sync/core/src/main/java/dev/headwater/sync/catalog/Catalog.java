package dev.headwater.sync.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Suggestions;
import dev.headwater.protocol.CatalogEntry;
import dev.headwater.protocol.OfferedStream;
import dev.headwater.protocol.StreamId;
import dev.headwater.sync.failure.SyncError;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The streams that one run is to sync.
 *
 * @param missing those that the catalog wants and the source lacks
 */
public record Catalog(List<ConfiguredStream> streams, List<StreamId> missing) {
  /**
   * Chooses among a source's streams.
   *
   * @param file a configured catalog or the output of discover; null for every stream
   * @param only narrows the choice to these names, unless it is empty
   */
  public static Catalog choose(
      List<OfferedStream> offered,
      @Nullable Node file,
      List<String> only,
      Consumer<String> warnings) {
    Map<StreamId, OfferedStream> byId = new LinkedHashMap<>();
    offered.forEach(stream -> byId.put(stream.id(), stream));
    Map<StreamId, @Nullable Node> wanted = new LinkedHashMap<>();
    if (file == null) {
      byId.keySet().forEach(id -> wanted.put(id, null));
    } else {
      wanted.putAll(entriesOf(file));
    }
    if (!only.isEmpty()) {
      wanted.keySet().retainAll(called(only, wanted.keySet(), SyncError.UNKNOWN_STREAM));
    }
    if (wanted.isEmpty()) {
      throw Failure.config(file == null ? null : file.location(), "there is no stream to sync");
    }
    List<ConfiguredStream> streams = new ArrayList<>();
    List<StreamId> missing = new ArrayList<>();
    wanted.forEach(
        (id, entry) -> {
          OfferedStream stream = byId.get(id);
          if (stream == null) {
            missing.add(id);
          } else {
            streams.add(entry == null ? byDefault(stream) : configure(stream, entry, warnings));
          }
        });
    return new Catalog(List.copyOf(streams), List.copyOf(missing));
  }

  /** The streams that these names mean. Each name must mean at least one. */
  public static Set<StreamId> called(
      List<String> names, Collection<StreamId> all, SyncError otherwise) {
    Set<StreamId> found = new HashSet<>();
    for (String name : names) {
      List<StreamId> matches = all.stream().filter(id -> id.isCalled(name)).toList();
      if (matches.isEmpty()) {
        throw new Failure(
            otherwise,
            null,
            "this sync has no stream \"%s\"%s"
                .formatted(
                    name,
                    Suggestions.didYouMean(name, all.stream().map(StreamId::toString).toList())));
      }
      found.addAll(matches);
    }
    return found;
  }

  private static Map<StreamId, Node> entriesOf(Node file) {
    Map<StreamId, Node> entries = new LinkedHashMap<>();
    for (Node entry : CatalogEntry.nodesIn(file).items()) {
      StreamId id = CatalogEntry.read(entry).stream().id();
      if (entries.put(id, entry) != null) {
        throw Failure.config(entry.location(), "the catalog lists the stream " + id + " twice");
      }
    }
    return entries;
  }

  private static ConfiguredStream byDefault(OfferedStream stream) {
    Mode mode =
        !hasPosition(stream, stream.cursor())
            ? Mode.OVERWRITE
            : stream.key().isEmpty() ? Mode.APPEND : Mode.DEDUPLICATE;
    return new ConfiguredStream(
        stream, mode, stream.key(), stream.cursor(), Map.of(), stream.hasFiles());
  }

  private static boolean hasPosition(OfferedStream stream, List<String> cursor) {
    return stream.supportsIncremental() && (stream.definesCursor() || !cursor.isEmpty());
  }

  private static ConfiguredStream configure(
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
    Mode mode = modeOf(chosen, hasPosition(stream, cursor), !key.isEmpty());
    if (mode == null) {
      throw Failure.config(
          requireNonNullElse(entry.get("destination_sync_mode"), entry).location(),
          "the modes are full_refresh with overwrite or append, and incremental with append or append_dedup");
    }
    if (mode.isIncremental() && !hasPosition(stream, cursor)) {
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
