package dev.headwater.sync.plan;

import dev.headwater.failure.Failure;
import dev.headwater.protocol.Message.Level;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.catalog.FieldType;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.connection.Connection;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.privacy.FieldHash;
import dev.headwater.sync.privacy.FieldNames;
import dev.headwater.sync.privacy.Redaction;
import dev.headwater.sync.progress.RunMessage;
import dev.headwater.sync.store.ChildTable;
import dev.headwater.sync.store.StoredStream;
import dev.headwater.sync.store.StreamLayout;
import dev.headwater.sync.store.StreamLayout.Column;
import dev.headwater.sync.store.Upkeep;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a stream's private fields differ from those of the rows that it has. */
final class PrivacyChange {
  private final ConfiguredStream stream;
  private final @Nullable StoredStream before;
  private final Connection.Policies policies;
  private final Upkeep.Privacy stored;
  private final Redaction wanted;
  private final Redaction added;

  /** The stored stream is null if this one is new. */
  PrivacyChange(ConfiguredStream stream, @Nullable StoredStream before, Connection connection) {
    this.stream = stream;
    this.before = before;
    policies = connection.policies();
    stored = (before == null ? Upkeep.NONE : before.upkeep()).privacy();
    wanted = Redaction.of(stream.tables(), connection.choices().hashKey());
    added =
        new Redaction(
            wanted.exclude().stream().filter(name -> !stored.excluded().contains(name)).toList(),
            wanted.hash().stream().filter(name -> !stored.hashed().contains(name)).toList(),
            wanted.hasher());
  }

  /** Throws if new hashes would not match the stored ones. */
  void requireSameKey(boolean refreshed) {
    FieldHash hasher = wanted.hasher();
    if (hasher != null
        && !stored.keyFingerprint().isEmpty()
        && !stored.keyFingerprint().equals(hasher.fingerprint())
        && !(refreshed && policies.acceptsSchemaChange())) {
      throw new Failure(
          SyncError.HASH_KEY_CHANGED,
          null,
          "the hashes in %s were made with another key, so nothing was written; restore that key"
              .formatted(stream.id()));
    }
  }

  /** The fields that would be written in the clear again, in words. A forgotten flag does that. */
  List<String> lifted() {
    return Stream.concat(stored.excluded().stream(), stored.hashed().stream())
        .filter(name -> !FieldNames.cover(wanted.names(), name))
        .filter(name -> !isRespelled(name))
        .map("the field \"%s\" is no longer private"::formatted)
        .toList();
  }

  /** Throws if the stream cannot go on from the rows that it has. */
  void requireConsent(Inventory inventory, boolean refreshed) {
    if (inventory.canPurge() && hasRows() && mayBeExposed() && !policies.acceptsPurge()) {
      throw new Failure(
          SyncError.PURGE_NEEDED,
          null,
          "rows from earlier syncs may still hold %s, and must be purged first; nothing was written"
              .formatted(addedNames()));
    }
    for (List<String> path : stream.key()) {
      String field = String.join(".", path);
      if (stream.mode() == Mode.DEDUPLICATE && !refreshed && unhashed().contains(field)) {
        throw Failure.config(
            null,
            "the stored rows have hashes of the key \"%s\", which new rows would not match; hash it, or refresh the stream"
                .formatted(field));
      }
    }
  }

  /** The stored stream with the columns that a purge leaves. */
  @Nullable StoredStream purged() {
    if (before == null || added.isEmpty()) {
      return before;
    }
    StreamLayout built = before.built();
    return before
        .withLayout(purged(before.layout()))
        .withBuilt(built == null ? null : purged(built));
  }

  @Nullable Purge purge() {
    return before == null || added.isEmpty() ? null : new Purge(added, before);
  }

  Optional<RunMessage> message(Inventory inventory) {
    if (before == null || !mayBeExposed() || (inventory.canPurge() && !hasRows())) {
      return Optional.empty();
    } else if (inventory.canPurge()) {
      return Optional.of(
          RunMessage.notice(stream.id(), "purging " + addedNames() + " from the stored rows"));
    }
    String text =
        "the rows that the destination already has may still hold %s, and cannot be purged from here; refresh the stream to replace them, or remove the values there"
            .formatted(addedNames());
    return Optional.of(new RunMessage(Level.WARN, SyncError.PURGE_IMPOSSIBLE, stream.id(), text));
  }

  /**
   * Warns of a purge by a name that only resembles a stored field's, as that of its column does.
   * Where records confirm the names, a quiet source would let it pass for done.
   */
  List<RunMessage> nearMisses() {
    List<String> fields = storedFields();
    List<RunMessage> warnings = new ArrayList<>();
    for (String name : added.names()) {
      if (hasRows() && fields.stream().noneMatch(field -> FieldNames.cover(List.of(name), field))) {
        fields.stream()
            .filter(field -> FieldNames.areAlike(name, field))
            .filter(field -> !FieldNames.cover(wanted.names(), field))
            .findFirst()
            .map(
                field ->
                    "no stored column is of the field \"%s\", and \"%s\" is not purged; did you mean that?"
                        .formatted(name, field))
            .map(
                text ->
                    new RunMessage(Level.WARN, SyncError.UNKNOWN_PRIVATE_FIELD, stream.id(), text))
            .ifPresent(warnings::add);
      }
    }
    return warnings;
  }

  private List<String> storedFields() {
    if (before == null) {
      return List.of();
    }
    List<String> fields = new ArrayList<>();
    before.layout().columns().forEach(column -> fields.add(column.field()));
    for (ChildTable child : before.children()) {
      StreamLayout items = child.layout();
      if (items != null) {
        String list = String.join(".", child.lists().stream().flatMap(List::stream).toList());
        items.columns().forEach(column -> fields.add(list + "." + column.field()));
      }
    }
    return fields;
  }

  StoredStream recordedIn(StoredStream planned) {
    Map<String, Long> hashedUntil = new HashMap<>(stored.hashedUntil());
    unhashed().forEach(name -> hashedUntil.put(name, planned.position().lastRow()));
    hashedUntil.keySet().removeAll(wanted.names());
    FieldHash hasher = wanted.hasher();
    String kept = hashedUntil.isEmpty() ? "" : stored.keyFingerprint();
    return planned.withUpkeep(
        planned
            .upkeep()
            .with(
                new Upkeep.Privacy(
                    wanted.exclude(),
                    wanted.hash(),
                    hasher == null ? kept : hasher.fingerprint(),
                    Map.copyOf(hashedUntil))));
  }

  /** Whether a name was corrected before any row was stored under it. */
  private boolean isRespelled(String name) {
    return !hasRows() && added.names().stream().anyMatch(other -> FieldNames.areAlike(name, other));
  }

  private boolean hasRows() {
    return before != null && (before.position().lastRow() > 0 || before.position().state() != null);
  }

  private List<String> unhashed() {
    return stored.hashed().stream().filter(name -> !wanted.names().contains(name)).toList();
  }

  private boolean mayBeExposed() {
    return !added.names().stream().allMatch(name -> FieldNames.cover(stored.excluded(), name));
  }

  private String addedNames() {
    return String.join(", ", added.names());
  }

  private StreamLayout purged(StreamLayout layout) {
    List<Column> columns = new ArrayList<>();
    for (Column column : layout.columns()) {
      if (added.hash().contains(column.field())) {
        columns.add(
            new Column(
                column.path(),
                column.name(),
                FieldType.STRING,
                column.offered() == null ? null : FieldType.STRING,
                column.retired(),
                column.inferred() ? Set.of(FieldType.STRING, FieldType.ANY) : Set.of()));
      } else if (!FieldNames.cover(added.names(), column.path())) {
        columns.add(column);
      }
    }
    return layout.withColumns(List.copyOf(columns));
  }
}
