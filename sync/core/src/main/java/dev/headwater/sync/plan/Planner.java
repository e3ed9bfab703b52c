package dev.headwater.sync.plan;

import static dev.headwater.sync.catalog.ConfiguredStream.ids;
import static dev.headwater.sync.catalog.ConfiguredStream.incrementalIds;
import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import dev.headwater.failure.Failure;
import dev.headwater.protocol.Checkpoint;
import dev.headwater.protocol.Message.Level;
import dev.headwater.protocol.StreamId;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.catalog.TableOptions;
import dev.headwater.sync.connection.Connection;
import dev.headwater.sync.connection.RunOptions;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.plan.PlannedStream.Start;
import dev.headwater.sync.progress.RunMessage;
import dev.headwater.sync.store.ConfigDigest;
import dev.headwater.sync.store.Identifiers;
import dev.headwater.sync.store.SavedState;
import dev.headwater.sync.store.SharedState;
import dev.headwater.sync.store.StoredStream;
import dev.headwater.sync.store.StreamPosition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Decides, once, which streams run and where each starts. It works on a copy of the state. */
public final class Planner {
  private final Connection connection;
  private final RunOptions options;
  private final SavedState saved;
  private final Inventory inventory;
  private final boolean readsLog;
  private final Map<StreamId, StoredStream> planned;
  private final Map<StreamId, PlannedStream> admitted = new HashMap<>();
  private final Set<StreamId> refreshed = new HashSet<>();
  private final List<RunMessage> messages = new ArrayList<>();

  /** If the source reads a log, a stream can start over while the shared position goes on. */
  public Planner(
      Connection connection,
      RunOptions options,
      SavedState saved,
      Inventory inventory,
      boolean readsLog) {
    this.readsLog = readsLog;
    this.connection = connection;
    this.options = options;
    this.saved = saved;
    this.inventory = inventory;
    this.planned = new HashMap<>(saved.streams());
  }

  /** The digest is that of the configs under which this run reads and writes. */
  public Plan plan(StreamSelection selection, ConfigDigest digest) {
    refreshed.addAll(selection.refreshed());
    if (readsLog) {
      for (StreamId id : leftBehind(incrementalIds(selection.streams()))) {
        if (refreshed.add(id)) {
          messages.add(
              RunMessage.notice(id, "the log has moved on without it, so it is read anew"));
        }
      }
    }
    // Who gets a table's name must not depend on the order in which a source lists its streams.
    selection.streams().stream()
        .sorted(
            Comparator.comparing((ConfiguredStream stream) -> stream.id().namespace())
                .thenComparing(stream -> stream.id().name(), Identifiers.PRECEDENCE))
        .forEach(this::admitOrReport);
    List<ConfiguredStream> streams =
        selection.streams().stream().filter(stream -> admitted.containsKey(stream.id())).toList();
    try {
      for (ConfiguredStream stream : selection.streams()) {
        new PrivacyChange(stream, saved.streams().get(stream.id()), connection)
            .requireSameKey(refreshed.contains(stream.id()));
      }
      SavedState state = new SavedState(planned, sharedStateFor(incrementalIds(streams)));
      warnOfRemovedStreams(selection);
      if (connection.streams().isEmpty() && !options.isBackfill()) {
        messages.addAll(ShapeCheck.unusedDoubles(selection.streams()));
      }
      if (!connection.policies().acceptsConfigChange()) {
        checkConfig(streams, state, digest);
      }
      return new Plan(
          ids(streams).stream().map(admitted::get).toList(), state, List.copyOf(messages));
    } catch (Failure refused) {
      messages.add(RunMessage.error(refused.code(), null, refused.reason()));
      return new Plan(List.of(), saved, List.copyOf(messages));
    }
  }

  private void admitOrReport(ConfiguredStream stream) {
    try {
      admit(stream);
    } catch (Failure refused) {
      messages.add(RunMessage.error(refused.code(), stream.id(), refused.reason()));
    }
  }

  private void admit(ConfiguredStream stream) {
    StreamId id = stream.id();
    PrivacyChange privacy = new PrivacyChange(stream, planned.get(id), connection);
    StoredStream before = privacy.purged();
    ShapeCheck shape = new ShapeCheck(stream, inventory);
    shape.requireSupport();
    requireHousekeeping(stream.tables());
    SchemaDrift drift =
        SchemaDrift.between(shape.baseline(before), stream, inventory.reservedColumns());
    List<String> breaking = new ArrayList<>(privacy.lifted());
    breaking.addAll(drift.breaking());
    if (!breaking.isEmpty() && !connection.policies().acceptsSchemaChange()) {
      String text = String.join(", and ", breaking) + "; nothing was written";
      messages.add(new RunMessage(Level.ERROR, SyncError.SCHEMA_CHANGED, id, text, breaking));
      return;
    }
    StoredStream stored =
        before == null
            ? StoredStream.of(id, shape.tableName(planned.values()), drift.layout())
            : carriedOver(before, stream).withLayout(drift.layout());
    Start start = startOf(stream, stored.position());
    boolean resumesRefresh =
        start == Start.RESUMED_ATTEMPT
            && before != null
            && before.layout().shape().equals(stream.shape());
    if (!refreshed.contains(id) && !resumesRefresh) {
      shape.requireRawRows(stored);
    }
    if (start == Start.SAVED_STATE || stream.mode() == Mode.FULL_APPEND) {
      inventory.requireUnexpiredRows(stored);
    }
    privacy.requireConsent(inventory, refreshed.contains(id));
    stored = privacy.recordedIn(stored);
    inventory.requirePlace(stored, before == null);
    if (options.isBackfill() && start != Start.SAVED_STATE) {
      throw Failure.config(null, "a refresh is unfinished; run a plain sync before a backfill");
    }
    privacy.message(inventory).ifPresent(messages::add);
    messages.addAll(privacy.nearMisses());
    breaking.forEach(change -> messages.add(RunMessage.notice(id, change + " (accepted)")));
    String formerName = stored.name();
    stored = shape.renamed(before, stored, planned.values(), messages::add);
    drift.harmless().forEach(change -> messages.add(RunMessage.notice(id, change)));
    planned.put(
        id, start == Start.NEW_ATTEMPT ? stored.at(stored.position().startAttempt()) : stored);
    admitted.put(id, new PlannedStream(stream, start, privacy.purge(), formerName));
  }

  private void requireHousekeeping(TableOptions tables) {
    if (!inventory.shapesTables()
        && (!tables.history() || tables.expireRaw() != null || tables.expireHistory() != null)) {
      throw Failure.config(
          null,
          "this destination makes its own tables, so its rows cannot expire and its history cannot be turned off; leave that out, or sync to DuckDB or PostgreSQL");
    }
  }

  /** Lets go of the state that a changed cursor or mode, or lost rows, have made void. */
  private StoredStream carriedOver(StoredStream before, ConfiguredStream stream) {
    StreamPosition position = before.position();
    boolean sameReading =
        before.layout().cursor().equals(stream.cursor())
            && (before.mode() == stream.mode()
                || (before.mode().isIncremental() && stream.isIncremental()));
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

  private Start startOf(ConfiguredStream stream, StreamPosition position) {
    boolean goesOn =
        stream.isIncremental()
            || (inventory.keepsUnfinishedReads()
                && position.inAttempt()
                && position.state() != null
                && stream.resumesFullRefresh());
    if (!goesOn || refreshed.contains(stream.id())) {
      return Start.NEW_ATTEMPT;
    }
    return position.inAttempt() ? Start.RESUMED_ATTEMPT : Start.SAVED_STATE;
  }

  /**
   * Refuses a run that would move a position in a change log without one of its streams, since that
   * would skip the stream's rows.
   */
  private SharedState sharedStateFor(List<StreamId> incremental) {
    List<StreamId> sharing = saved.shared().streams();
    List<StreamId> leftOut = sharing.stream().filter(not(incremental::contains)).toList();
    boolean mayDrop =
        connection.policies().acceptsSchemaChange() && (readsLog || connection.streams().isEmpty());
    if (!leftOut.isEmpty() && !mayDrop) {
      throw refusal(
          SyncError.SHARED_POSITION_STREAM_LEFT_OUT,
          "the source keeps one position for all its streams, which cannot move without %s",
          leftOut);
    }
    if (!incremental.isEmpty() && refreshed.containsAll(incremental)) {
      return SharedState.NONE;
    } else if (readsLog) {
      return saved.shared();
    }
    List<StreamId> going = sharing.stream().filter(incremental::contains).toList();
    if (going.stream().anyMatch(refreshed::contains)) {
      throw refusal(
          SyncError.SHARED_POSITION_PARTLY_REFRESHED,
          "the source keeps one position for all its streams, so %s can only be read from the start together",
          going);
    }
    List<StreamId> behind = leftBehind(incremental);
    if (!behind.isEmpty()) {
      throw refusal(
          SyncError.SHARED_POSITION_AHEAD, "the source's position has moved on without %s", behind);
    }
    return saved.shared();
  }

  /** The streams that have been read before, and that the shared position does not speak for. */
  private List<StreamId> leftBehind(List<StreamId> incremental) {
    if (saved.shared().kind() == Checkpoint.Kind.STREAM) {
      return List.of();
    }
    return incremental.stream()
        .filter(not(saved.shared().streams()::contains))
        .filter(
            id ->
                planned.containsKey(id) && !planned.get(id).position().equals(StreamPosition.START))
        .toList();
  }

  /** Only the streams that go on from earlier runs depend on those runs' config. */
  private void checkConfig(List<ConfiguredStream> streams, SavedState state, ConfigDigest now) {
    Checkpoint start =
        options.isBackfill() ? SavedState.NO_CHECKPOINT : state.checkpointFor(streams);
    Set<RunMessage> warnings = new TreeSet<>(Comparator.comparing(RunMessage::text));
    for (ConfiguredStream stream : streams) {
      ConfigDigest before = requireNonNull(planned.get(stream.id())).config();
      if (before != null && !refreshed.contains(stream.id())) {
        boolean resumes =
            start.streams().containsKey(stream.id())
                || (start.shared() != null && stream.isIncremental());
        new ConfigCheck(connection.name(), before, now).warning(resumes).ifPresent(warnings::add);
      }
    }
    messages.addAll(warnings);
  }

  private void warnOfRemovedStreams(StreamSelection selection) {
    if (connection.catalogFile() == null
        && connection.streams().isEmpty()
        && !connection.choices().onlyThese()
        && !options.isBackfill()) {
      Set<StreamId> removed = new TreeSet<>(saved.streams().keySet());
      selection.streams().forEach(stream -> removed.remove(stream.id()));
      String text = "the source no longer has this stream; its tables stay as they are";
      removed.forEach(id -> messages.add(RunMessage.warning(id, text)));
    }
  }

  private static Failure refusal(SyncError code, String reason, List<StreamId> streams) {
    String names = streams.stream().map(StreamId::toString).collect(joining(", "));
    return new Failure(code, null, reason.replace("%s", names));
  }
}
