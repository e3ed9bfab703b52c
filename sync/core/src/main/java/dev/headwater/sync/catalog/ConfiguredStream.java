package dev.headwater.sync.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.protocol.CatalogEntry;
import dev.headwater.protocol.OfferedStream;
import dev.headwater.protocol.StreamId;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stream that a connection syncs.
 *
 * @param key the paths of the fields that identify a record; may be empty
 * @param cursor the path of the field that orders a key's versions; may be empty
 * @param catalogSchema the catalog's copy of the schema; empty without one
 * @param includesFiles whether the files that its records name are moved too
 */
public record ConfiguredStream(
    OfferedStream offered,
    Mode mode,
    List<List<String>> key,
    List<String> cursor,
    Map<String, @Nullable Object> catalogSchema,
    boolean includesFiles,
    TableOptions tables) {
  /**
   * Lays the connection's choices over a catalog's entry, completes what both leave open with what
   * the source offers, and checks it.
   */
  public static ConfiguredStream of(
      OfferedStream stream, Node entry, StreamChoice choice, Consumer<String> warnings) {
    CatalogEntry chosen = overlay(choice, CatalogEntry.read(entry), stream);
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
    if (choice.mode() != null) {
      requireFit(mode, stream, hasPosition, !key.isEmpty(), entry.location());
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
    return new ConfiguredStream(
        stream, mode, key, cursor, chosen.stream().schema(), includesFiles, choice.tables());
  }

  private static CatalogEntry overlay(
      StreamChoice choice, CatalogEntry entry, OfferedStream stream) {
    Mode mode = choice.mode();
    return new CatalogEntry(
        entry.stream(),
        mode == null ? entry.syncMode() : mode.reading(),
        mode == null ? entry.destinationSyncMode() : mode.writing(),
        choice.cursor() == null ? entry.cursor() : pathOf(choice.cursor(), stream),
        choice.key() == null
            ? entry.key()
            : choice.key().stream().map(field -> pathOf(field, stream)).toList(),
        entry.includeFiles(),
        entry.generation());
  }

  /** Speaks of a mode that a connection chose, and not in a catalog's words. */
  private static void requireFit(
      Mode mode, OfferedStream stream, boolean hasPosition, boolean hasKey, Location place) {
    if (mode.isIncremental() && !hasPosition) {
      throw Failure.config(
          place,
          stream.id()
              + (stream.supportsIncremental()
                  ? " needs a cursor to be read incrementally"
                  : " cannot be read incrementally; choose the mode overwrite or full_append"));
    } else if (mode == Mode.DEDUPLICATE && !hasKey) {
      throw Failure.config(place, stream.id() + " needs a key to be deduplicated");
    }
  }

  /** Dots part the steps of a path, unless the schema has a field of that very name. */
  private static List<String> pathOf(String field, OfferedStream stream) {
    return FieldType.fieldsOf(stream.schema()).containsKey(field)
        ? List.of(field)
        : List.of(field.split("\\.", -1));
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

  public static List<StreamId> ids(List<ConfiguredStream> streams) {
    return streams.stream().map(ConfiguredStream::id).toList();
  }

  public static List<StreamId> incrementalIds(List<ConfiguredStream> streams) {
    return ids(streams.stream().filter(ConfiguredStream::isIncremental).toList());
  }

  public StreamId id() {
    return offered.id();
  }

  /** Whether the source knows the fields only from a sample, so that records may have others. */
  public boolean isSampled() {
    return Boolean.TRUE.equals(offered.schema().get("headwater_sampled"));
  }

  public boolean isIncremental() {
    return mode.isIncremental();
  }

  /** The choices about columns, apart from names of fields that this stream cannot have. */
  public Shape shape() {
    Shape chosen = Shape.of(tables);
    if (chosen.infers() || chosen.doubles().isEmpty()) {
      return chosen;
    }
    Set<String> fields = fields().keySet();
    return chosen.withDoubles(
        chosen.doubles().stream()
            .filter(field -> fields.contains(pathOf(field, offered).get(0)))
            .toList());
  }

  /** The source's fields at any depth, with the catalog's laid over them. */
  public DeclaredFields declared() {
    return DeclaredFields.of(offered.schema(), catalogSchema, shape());
  }

  /** The source's fields and the catalog's. Where both have one, the catalog's type counts. */
  public Map<String, FieldType> fields() {
    Map<String, FieldType> fields = FieldType.fieldsOf(offered.schema());
    fields.putAll(FieldType.fieldsOf(catalogSchema));
    return fields;
  }

  /** The source's schema, with the catalog's fields and types laid over it. */
  public Map<String, @Nullable Object> schema() {
    Map<String, @Nullable Object> own = Values.objectOrEmpty(catalogSchema.get("properties"));
    if (own.isEmpty()) {
      return offered.schema();
    }
    Map<String, @Nullable Object> properties =
        new LinkedHashMap<>(Values.objectOrEmpty(offered.schema().get("properties")));
    properties.putAll(own);
    Map<String, @Nullable Object> schema = new LinkedHashMap<>(catalogSchema);
    schema.put("properties", properties);
    return schema;
  }

  /**
   * Whether a full refresh can go on from a state and still end with each row once. A cursor
   * repeats rows when it resumes, which only a key can take out again.
   */
  public boolean resumesFullRefresh() {
    Boolean declared = offered.resumable();
    return key.isEmpty()
        ? Boolean.TRUE.equals(declared) && cursor.isEmpty()
        : !Boolean.FALSE.equals(declared);
  }

  /** The top-level fields that the key and the cursor need, and that the schema lacks. */
  public List<String> undeclaredIdentity() {
    Map<String, FieldType> fields = fields();
    return Stream.concat(key.stream(), Stream.of(cursor))
        .flatMap(path -> path.stream().limit(1))
        .filter(field -> !fields.containsKey(field))
        .distinct()
        .toList();
  }

  /**
   * This stream's entry in a source's catalog. It has the source's own schema, since Airbyte's
   * database sources skip a stream whose schema differs from its table.
   */
  public CatalogEntry sourceEntry() {
    return new CatalogEntry(
        offered, mode.reading(), mode.writing(), cursor, key, includesFiles, null);
  }
}
