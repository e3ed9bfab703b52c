package dev.headwater.sync.privacy;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.failure.Suggestions;
import dev.headwater.protocol.OfferedStream;
import dev.headwater.protocol.StreamId;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.failure.SyncError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The private fields of one run's streams. Making it checks them. */
public final class PrivateFields {
  private static final String DELETED_AT = "_ab_cdc_deleted_at";
  // The MongoDB source adds a key that spells each document's id.
  private static final String DOCUMENT_ID = "_id";
  private static final String DOCUMENT_KEY = "_headwater_id";

  private final Map<StreamId, ConfiguredStream> originals = new HashMap<>();
  private final Map<StreamId, Redaction> redactions = new HashMap<>();
  private final Map<StreamId, List<UndeclaredName>> watched = new HashMap<>();
  private final List<UndeclaredName> undeclared = new ArrayList<>();

  /**
   * Throws if the key is missing, a name is wrong, or a stream cannot do without a field.
   *
   * @param general the names that count for every stream, which only one of them need have
   * @param offered all of the source's streams
   */
  public PrivateFields(
      List<ConfiguredStream> streams,
      List<String> general,
      List<OfferedStream> offered,
      @Nullable String key,
      Function<StreamId, @Nullable Location> places) {
    for (ConfiguredStream stream : streams) {
      Redaction redaction = Redaction.of(stream.tables(), key);
      if (!redaction.isEmpty()) {
        Location place = places.apply(stream.id());
        originals.put(stream.id(), stream);
        redactions.put(stream.id(), redaction);
        requireIdentity(stream, redaction, place);
        redaction.names().stream()
            .filter(name -> !general.contains(name))
            .forEach(name -> confirm(name, List.of(stream), stream.id().toString(), place));
      }
    }
    general.stream()
        .filter(name -> !streams.isEmpty() && !Declaration.isIn(offered, name))
        .forEach(name -> confirm(name, streams, "this sync", null));
  }

  public boolean isEmpty() {
    return redactions.isEmpty();
  }

  public boolean concern(StreamId stream) {
    return redactions.containsKey(stream);
  }

  /** A described stream as its source knows it. */
  public ConfiguredStream original(ConfiguredStream stream) {
    return originals.getOrDefault(stream.id(), stream);
  }

  /** The stream as its destination sees it. */
  public ConfiguredStream describe(ConfiguredStream stream) {
    Redaction redaction = redactions.get(stream.id());
    return redaction == null ? stream : PrivateSchema.of(stream, redaction);
  }

  /** The record as it may be written. Throws if it shows a name to be misspelt. */
  public Map<String, @Nullable Object> apply(
      StreamId stream, Map<String, @Nullable Object> record) {
    Redaction redaction = redactions.get(stream);
    if (redaction == null) {
      return record;
    }
    for (UndeclaredName name : watched.getOrDefault(stream, List.of())) {
      name.check(stream, record, redaction);
    }
    return redaction.apply(record);
  }

  /** Of the names that neither a schema nor a record has confirmed. */
  public List<String> warnings() {
    return undeclared.stream().flatMap(name -> name.warning().stream()).toList();
  }

  private void confirm(
      String name, List<ConfiguredStream> streams, String owner, @Nullable Location place) {
    Declaration declaration = new Declaration(name, streams);
    if (declaration.isFound()) {
      return;
    } else if (!declaration.isOpen()) {
      String hint = Suggestions.didYouMean(name, declaration.neighbours());
      throw new Failure(
          SyncError.UNKNOWN_PRIVATE_FIELD,
          place,
          "%s has no field \"%s\" to exclude or hash, so nothing was written%s"
              .formatted(
                  owner,
                  name,
                  hint.isEmpty()
                      ? "; if records have it, declare it in the schema or infer columns"
                      : hint));
    }
    UndeclaredName watch = new UndeclaredName(name, owner);
    undeclared.add(watch);
    streams.forEach(
        stream -> watched.computeIfAbsent(stream.id(), id -> new ArrayList<>()).add(watch));
  }

  /** A key may be hashed, since equal values have equal hashes. A cursor would lose its order. */
  private static void requireIdentity(
      ConfiguredStream stream, Redaction redaction, @Nullable Location place) {
    String cursor = String.join(".", stream.cursor());
    String refusal = null;
    if (stream.isIncremental() && FieldNames.cover(redaction.names(), cursor)) {
      refusal =
          "\"%s\" is the cursor of %s, which orders its rows and is saved in its state, so it cannot be private; choose another cursor, or a full refresh"
              .formatted(cursor, stream.id());
    } else if (stream.mode() == Mode.DEDUPLICATE && redaction.exclude().contains(DELETED_AT)) {
      refusal =
          "\"%s\" marks the deleted rows of %s, so it cannot be excluded"
              .formatted(DELETED_AT, stream.id());
    } else if (spellsPrivateId(stream, redaction.names())) {
      refusal =
          "\"%s\" in %s repeats \"%s\", which is private; hash it too"
              .formatted(DOCUMENT_KEY, stream.id(), DOCUMENT_ID);
    }
    for (List<String> path : stream.key()) {
      String field = String.join(".", path);
      if (FieldNames.cover(redaction.names(), field) && !redaction.hash().contains(field)) {
        refusal =
            "\"%s\" is in the key of %s, so it cannot be left out; hash that very field, or choose another key"
                .formatted(field, stream.id());
      }
    }
    if (refusal != null) {
      throw Failure.config(place, refusal);
    }
  }

  private static boolean spellsPrivateId(ConfiguredStream stream, List<String> names) {
    return (names.contains(DOCUMENT_ID) || FieldNames.reachInto(names, DOCUMENT_ID))
        && !names.contains(DOCUMENT_KEY)
        && stream.fields().containsKey(DOCUMENT_KEY);
  }
}
