package dev.headwater.sync.plan;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import dev.headwater.failure.Failure;
import dev.headwater.protocol.Checkpoint;
import dev.headwater.protocol.StreamId;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.connection.Connection;
import dev.headwater.sync.connection.SyncMode;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.progress.RunMessage;
import dev.headwater.sync.store.ConfigDigest;
import dev.headwater.sync.store.Identifiers;
import dev.headwater.sync.store.SavedState;
import dev.headwater.sync.store.SchemaDrift;
import dev.headwater.sync.store.SharedState;
import dev.headwater.sync.store.StoredStream;
import dev.headwater.sync.store.StreamPosition;
import dev.headwater.sync.store.TableNames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Decides which streams run and where each starts. It works on a copy of the saved state. */
public final class Planner {
  private final Connection connection;
  private final SyncMode mode;
  private final SavedState saved;
  private final Inventory inventory;
  private final Map<StreamId, StoredStream> planned;
  private final Map<StreamId, PlannedStream.Start> starts = new HashMap<>();
  private final Set<StreamId> refreshed = new HashSet<>();
  private final List<RunMessage> messages = new ArrayList<>();

  private Planner(Connection connection, SyncMode mode, SavedState saved, Inventory inventory) {
    this.connection = connection;
    this.mode = mode;
    this.saved = saved;
    this.inventory = inventory;
    this.planned = new HashMap<>(saved.streams());
  }

  /** The digest is that of the configs under which this run reads and writes. */
  public static Plan plan(
      Connection connection,
      SyncMode mode,
      StreamSelection selection,
      ConfigDigest digest,
      SavedState saved,
      Inventory inventory) {
    Planner planner = new Planner(connection, mode, saved, inventory);
    try {
      return planner.plan(selection, digest);
    } catch (Failure refused) {
      planner.messages.add(RunMessage.error(refused.code(), null, refused.reason()));
      return new Plan(List.of(), saved, List.copyOf(planner.messages));
    }
  }

  private Plan plan(StreamSelection selection, ConfigDigest digest) {
    refreshed.addAll(selection.refreshed());
    // Who gets a table's name must not depend on the order in which a source lists its streams.
    selection.streams().stream()
        .sorted(
            Comparator.comparing((ConfiguredStream stream) -> stream.id().namespace())
                .thenComparing(stream -> stream.id().name(), Identifiers.PRECEDENCE))
        .forEach(this::admit);
    List<ConfiguredStream> admitted =
        selection.streams().stream().filter(stream -> starts.containsKey(stream.id())).toList();
    SavedState state = new SavedState(planned, sharedStateFor(admitted));
    warnOfRemovedStreams(selection);
    if (!connection.policies().acceptsConfigChange()) {
      Checkpoint start =
          mode.isBackfill() ? SavedState.NO_CHECKPOINT : state.checkpointFor(admitted);
      List<ConfiguredStream> continued =
          admitted.stream().filter(stream -> !refreshed.contains(stream.id())).toList();
      messages.addAll(ConfigCheck.warnings(connection.name(), digest, continued, state, start));
    }
    return new Plan(
        admitted.stream()
            .map(stream -> new PlannedStream(stream, requireNonNull(starts.get(stream.id()))))
            .toList(),
        state,
        List.copyOf(messages));
  }

  private void admit(ConfiguredStream stream) {
    StreamId id = stream.id();
    StoredStream before = planned.get(id);
    SchemaDrift drift = SchemaDrift.between(before == null ? null : before.layout(), stream);
    if (!drift.breaking().isEmpty() && !connection.policies().acceptsSchemaChange()) {
      String changes = String.join(", and ", drift.breaking());
      messages.add(
          RunMessage.error(SyncError.SCHEMA_CHANGED, id, changes + "; nothing was written"));
      return;
    }
    StoredStream stored =
        before == null
            ? StoredStream.of(id, TableNames.choose(id, takenNames()), drift.layout())
            : carriedOver(before, stream).withLayout(drift.layout());
    PlannedStream.Start start = startOf(stream, stored.position());
    Optional<Failure> conflict = inventory.conflict(stored, before == null);
    if (conflict.isPresent()) {
      messages.add(RunMessage.error(conflict.get().code(), id, conflict.get().reason()));
      return;
    } else if (mode.isBackfill() && start != PlannedStream.Start.SAVED_STATE) {
      messages.add(
          RunMessage.error(
              Failure.Kind.CONFIG_ERROR,
              id,
              "a refresh is unfinished; run a plain sync before a backfill"));
      return;
    }
    drift.breaking().forEach(change -> messages.add(RunMessage.notice(id, change + " (accepted)")));
    drift.harmless().forEach(change -> messages.add(RunMessage.notice(id, change)));
    planned.put(
        id,
        start == PlannedStream.Start.NEW_ATTEMPT
            ? stored.at(stored.position().startAttempt())
            : stored);
    starts.put(id, start);
  }

  /** Lets go of the state that a changed cursor or mode, or lost rows, have made void. */
  private StoredStream carriedOver(StoredStream before, ConfiguredStream stream) {
    StreamPosition position = before.position();
    boolean sameReading =
        before.layout().cursor().equals(stream.cursor())
            && (before.mode() == stream.mode()
                || (before.mode().isIncremental() && stream.mode().isIncremental()));
    Optional<String> lost = inventory.lostRows(before);
    if (lost.isPresent()) {
      messages.add(
          RunMessage.warning(
              stream.id(), lost.get() + " is gone, so the stream is read from its start"));
      refreshed.add(stream.id());
    } else if (position.inAttempt() && inventory.lostAttempt(before)) {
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

  private PlannedStream.Start startOf(ConfiguredStream stream, StreamPosition position) {
    boolean goesOn =
        stream.mode().isIncremental()
            || (inventory.keepsUnfinishedReads()
                && position.inAttempt()
                && position.state() != null
                && stream.resumesFullRefresh());
    if (!goesOn || refreshed.contains(stream.id())) {
      return PlannedStream.Start.NEW_ATTEMPT;
    }
    return position.inAttempt()
        ? PlannedStream.Start.RESUMED_ATTEMPT
        : PlannedStream.Start.SAVED_STATE;
  }

  private Set<String> takenNames() {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    planned.values().forEach(stream -> names.addAll(stream.tables().all()));
    return names;
  }

  /**
   * Refuses a run that would move a position in a change log without one of its streams, since that
   * would skip the stream's rows.
   */
  private SharedState sharedStateFor(List<ConfiguredStream> admitted) {
    List<StreamId> sharing = saved.shared().streams();
    List<StreamId> incremental =
        admitted.stream()
            .filter(stream -> stream.mode().isIncremental())
            .map(ConfiguredStream::id)
            .toList();
    List<StreamId> leftOut = sharing.stream().filter(not(incremental::contains)).toList();
    boolean mayDrop = connection.policies().acceptsSchemaChange() && connection.streams().isEmpty();
    if (!leftOut.isEmpty() && !mayDrop) {
      throw refusal(
          SyncError.SHARED_POSITION_STREAM_LEFT_OUT,
          "the source keeps one position for all its streams, which cannot move without %s",
          leftOut);
    }
    if (!incremental.isEmpty() && refreshed.containsAll(incremental)) {
      return SharedState.NONE;
    }
    List<StreamId> going = sharing.stream().filter(incremental::contains).toList();
    if (going.stream().anyMatch(refreshed::contains)) {
      throw refusal(
          SyncError.SHARED_POSITION_PARTLY_REFRESHED,
          "the source keeps one position for all its streams, so %s can only be read from the start together",
          going);
    }
    List<StreamId> behind =
        incremental.stream()
            .filter(not(sharing::contains))
            .filter(id -> !requireNonNull(planned.get(id)).position().equals(StreamPosition.START))
            .toList();
    if (saved.shared().kind() != Checkpoint.Kind.STREAM && !behind.isEmpty()) {
      throw refusal(
          SyncError.SHARED_POSITION_AHEAD, "the source's position has moved on without %s", behind);
    }
    return saved.shared();
  }

  private void warnOfRemovedStreams(StreamSelection selection) {
    if (connection.catalogFile() == null && connection.streams().isEmpty() && !mode.isBackfill()) {
      Set<StreamId> removed = new TreeSet<>(saved.streams().keySet());
      selection.streams().forEach(stream -> removed.remove(stream.id()));
      for (StreamId id : removed) {
        messages.add(
            RunMessage.warning(
                id, "the source no longer has this stream; its tables stay as they are"));
      }
    }
  }

  private static Failure refusal(SyncError code, String reason, List<StreamId> streams) {
    String names = streams.stream().map(StreamId::toString).collect(joining(", "));
    return new Failure(code, null, reason.replace("%s", names));
  }
}
