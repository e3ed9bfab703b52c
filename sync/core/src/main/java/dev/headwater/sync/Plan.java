package dev.headwater.sync;

import static java.util.stream.Collectors.joining;

import dev.headwater.failure.Failure;
import dev.headwater.sync.catalog.Checkpoint;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.catalog.StreamId;
import dev.headwater.sync.database.Identifiers;
import dev.headwater.sync.progress.Progress;
import dev.headwater.sync.store.Drift;
import dev.headwater.sync.store.History;
import dev.headwater.sync.store.Position;
import dev.headwater.sync.store.Store;
import dev.headwater.sync.store.StoredStream;
import dev.headwater.sync.store.TableNames;
import dev.headwater.sync.tables.Tables;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Decides, in one transaction before any record, which streams run and where each starts. */
final class Plan {
  private final Settings settings;
  private final Settings.Request request;
  private final Store store;
  private final History history;
  private final Progress progress;
  private final boolean hasTables;
  private final Set<StreamId> refreshed = new HashSet<>();
  private final Set<StreamId> admitted = new HashSet<>();
  private final Set<String> existing;
  private final Map<String, String> otherOwners;
  private final List<ConfiguredStream> streams = new ArrayList<>();

  /** Belongs inside one of the store's transactions. */
  Plan(Settings settings, Choice choice, Store store, History history, Progress progress) {
    this.settings = settings;
    this.request = settings.request();
    this.store = store;
    this.history = history;
    this.progress = progress;
    this.hasTables = settings.to() instanceof Settings.ToDatabase;
    store.database().lockSchema();
    existing = store.database().tables();
    otherOwners = store.otherOwners();

    List<ConfiguredStream> wanted = choice.streams();
    List<StreamId> ids = wanted.stream().map(ConfiguredStream::id).toList();
    refreshed.addAll(choice.refreshed());
    // Who gets a table's name must not depend on the order in which a source lists its streams.
    wanted.stream()
        .sorted(
            Comparator.comparing((ConfiguredStream stream) -> stream.id().namespace())
                .thenComparing(stream -> stream.id().name(), Identifiers.PRECEDENCE))
        .forEach(this::admit);
    wanted.stream().filter(stream -> admitted.contains(stream.id())).forEach(streams::add);
    keepSharedPositionWhole();
    if (settings.catalog() == null && settings.streams().isEmpty() && !request.isBackfill()) {
      store.streams().stream()
          .filter(stream -> !ids.contains(stream.id()))
          .forEach(
              stream ->
                  progress.warn(
                      stream.id()
                          + ": the source no longer has this stream; its tables stay as they are"));
    }
  }

  List<ConfiguredStream> streams() {
    return List.copyOf(streams);
  }

  /** The state to give the source for a read of these streams. */
  Checkpoint saved(List<ConfiguredStream> read) {
    Map<StreamId, @Nullable Object> states = new LinkedHashMap<>();
    if (request.isBackfill()) {
      return new Checkpoint(Checkpoint.Kind.STREAM, null, states);
    }
    read.forEach(stream -> states.put(stream.id(), store.get(stream.id()).position().state()));
    states.values().removeIf(state -> state == null);
    boolean goesOn =
        !states.isEmpty() || read.stream().anyMatch(stream -> stream.mode().isIncremental());
    return store.checkpoint(states, goesOn);
  }

  boolean refreshes(StreamId stream) {
    return refreshed.contains(stream);
  }

  private void admit(ConfiguredStream stream) {
    StreamId id = stream.id();
    StoredStream before = store.find(id);
    Drift drift = Drift.between(before == null ? null : before.layout(), stream);
    if (!drift.breaking().isEmpty() && !request.acceptsSchemaChange()) {
      progress.fail(
          id,
          String.join(", and ", drift.breaking())
              + "; nothing was written. To go on, add --accept-schema-change");
      return;
    }
    StoredStream stored =
        before == null
            ? new StoredStream(
                id, TableNames.choose(id, ownNames()), drift.layout(), null, Position.START)
            : carriedOver(before, stream).withLayout(drift.layout());
    Position position = startingPosition(stored.position(), stream);
    String obstacle =
        hasTables ? ownerOf(before == null ? stored.tables().all() : yetToMake(stored)) : "";
    if (hasTables && before == null && wereLeftBehind(stored.tables())) {
      obstacle =
          "no connection owns the tables %s, as after runs --forget; rename or drop them, or choose another --schema"
              .formatted(
                  stored.tables().all().stream().filter(existing::contains).collect(joining(", ")));
    } else if (request.isBackfill() && position.inAttempt()) {
      obstacle = "a refresh is unfinished; run a plain sync before a backfill";
    }
    if (!obstacle.isEmpty()) {
      progress.fail(id, obstacle);
      return;
    }
    drift.breaking().forEach(change -> progress.notice(id + ": " + change + " (accepted)"));
    drift.harmless().forEach(change -> progress.notice(id + ": " + change));
    boolean resumes =
        position.inAttempt() && position.attemptFrom() == stored.position().attemptFrom();
    store.put(stored.at(resumes && hasTables ? position.resumeAttempt() : position));
    if (hasTables) {
      new Tables(store).prepare(id, resumes);
    }
    if (resumes && position.state() != null) {
      inheritDoubts(id);
    } else if (resumes) {
      history.releaseDoubts(id);
    }
    admitted.add(id);
  }

  private void inheritDoubts(StreamId id) {
    progress.of(id).inherit(history.doubtsOfAttempt(id));
    progress
        .of(id)
        .doubts()
        .forEach(
            doubt -> progress.warn(doubt.message() + " (from the read that this run resumes)"));
  }

  /** Lets go of the state that a changed cursor or mode, or a dropped table, has made void. */
  private StoredStream carriedOver(StoredStream before, ConfiguredStream stream) {
    Position position = before.position();
    boolean sameReading =
        before.layout().cursor().equals(stream.cursor())
            && (before.mode() == stream.mode()
                || (before.mode().isIncremental() && stream.mode().isIncremental()));
    if (hasTables && !existing.contains(before.tables().raw())) {
      progress.warn(
          "%s: %s is gone, so the stream is read from its start"
              .formatted(stream.id(), before.tables().raw()));
      refreshed.add(stream.id());
    } else if (hasTables && position.inAttempt() && !existing.contains(before.tables().staging())) {
      refreshed.add(stream.id());
    } else if (!sameReading && before.mode() == Mode.FULL_APPEND) {
      position = position.withState(null).endAttempt(false);
    } else if (!sameReading && (before.mode() == Mode.OVERWRITE || position.inAttempt())) {
      refreshed.add(stream.id());
    } else if (!sameReading) {
      position = position.withState(null);
    }
    return before.at(position);
  }

  private Position startingPosition(Position position, ConfiguredStream stream) {
    boolean goesOn =
        stream.mode().isIncremental()
            || (hasTables
                && position.inAttempt()
                && position.state() != null
                && stream.resumesFullRefresh());
    return goesOn && !refreshed.contains(stream.id()) ? position : position.startAttempt();
  }

  private Set<String> ownNames() {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    store.streams().forEach(stream -> names.addAll(stream.tables().all()));
    return names;
  }

  /** While no sync normalizes, the user's own models may take the typed tables' names. */
  private List<String> yetToMake(StoredStream stream) {
    if (!(settings.to() instanceof Settings.ToDatabase to && to.normalizes())) {
      return List.of();
    }
    List<String> tables = new ArrayList<>(stream.tables().normalized(stream.layout()));
    tables.removeAll(stream.tables().normalized(stream.built()));
    return tables;
  }

  private boolean wereLeftBehind(TableNames tables) {
    return existing.contains(tables.raw())
        && tables.all().stream().noneMatch(otherOwners::containsKey);
  }

  /** Why a stream cannot have these new tables; empty if it can. */
  private String ownerOf(List<String> tables) {
    for (String table : tables) {
      if (otherOwners.containsKey(table)) {
        return "the table %s belongs to the connection \"%s\"; choose another --schema, or that --name"
            .formatted(table, otherOwners.get(table));
      } else if (existing.contains(table)) {
        return "the table %s exists, and no sync made it; rename it, or choose another --schema"
            .formatted(table);
      }
    }
    return "";
  }

  /**
   * A position in a change log that moved without one of its streams would skip that one's rows.
   */
  private void keepSharedPositionWhole() {
    List<StreamId> sharing = store.shared().streams();
    List<StreamId> incremental =
        streams.stream()
            .filter(stream -> stream.mode().isIncremental())
            .map(ConfiguredStream::id)
            .toList();
    List<StreamId> leftOut = sharing.stream().filter(id -> !incremental.contains(id)).toList();
    if (!leftOut.isEmpty() && !(request.acceptsSchemaChange() && settings.streams().isEmpty())) {
      throw Failure.config(
          null,
          "the source keeps one position for all its streams, which cannot move without %s; sync them together, or drop them from the catalog with --accept-schema-change"
              .formatted(list(leftOut)));
    }
    List<StreamId> going = sharing.stream().filter(incremental::contains).toList();
    List<StreamId> behind =
        incremental.stream()
            .filter(id -> !sharing.contains(id) && !store.get(id).position().equals(Position.START))
            .toList();
    if (refreshed.containsAll(incremental) && !incremental.isEmpty()) {
      store.forgetSharedState();
    } else if (going.stream().anyMatch(refreshed::contains)) {
      throw Failure.config(
          null,
          "the source keeps one position for all its streams, so %s can only be read from the start together; use --refresh without a name"
              .formatted(list(going)));
    } else if (store.shared().kind() != Checkpoint.Kind.STREAM && !behind.isEmpty()) {
      throw Failure.config(
          null,
          "the source's position has moved on without %s; catch up with --refresh"
              .formatted(list(behind)));
    }
  }

  private static String list(Collection<StreamId> ids) {
    return ids.stream().map(StreamId::toString).collect(joining(", "));
  }
}
