package dev.headwater.sync;

import dev.headwater.document.Node;
import dev.headwater.protocol.OfferedStream;
import dev.headwater.run.Doubt;
import dev.headwater.run.Threads;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.connection.RunContext;
import dev.headwater.sync.destination.Destination;
import dev.headwater.sync.destination.DestinationWriter;
import dev.headwater.sync.destination.WriteContext;
import dev.headwater.sync.plan.Inventory;
import dev.headwater.sync.plan.Plan;
import dev.headwater.sync.plan.PlannedStream;
import dev.headwater.sync.plan.Planner;
import dev.headwater.sync.plan.StreamSelection;
import dev.headwater.sync.privacy.PrivateFields;
import dev.headwater.sync.progress.StreamProgress;
import dev.headwater.sync.source.Source;
import dev.headwater.sync.store.ConfigDigest;
import dev.headwater.sync.store.ConnectionState;
import dev.headwater.sync.store.SavedState;
import dev.headwater.sync.store.StateStore;
import dev.headwater.sync.store.StoredStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** The steps of a run once both ends are made: discover, plan, apply the plan, and move records. */
record Transfer(
    RunContext context, Source source, Destination destination, Registration registration) {
  void run(@Nullable Node catalog) {
    StreamSelection selection = StreamSelection.of(discover(), catalog, context);
    if (selection.streams().isEmpty()) {
      return;
    }
    registration.register();
    ConnectionState state = new ConnectionState(destination.store());
    if (!runPlan(selection, state)) {
      registration.withdrawIfNew();
      return;
    }
    Transfer next = new Transfer(context.goingOn(), source, destination, registration);
    boolean ran = true;
    while (ran && source.needsNewPlan()) {
      ran = next.runPlan(StreamSelection.of(discover(), catalog, next.context), state);
    }
  }

  /** Returns false if the plan has no stream. */
  private boolean runPlan(StreamSelection selection, ConnectionState state) {
    ConfigDigest digest = digest();
    context.throwIfCancelled();
    List<ConfiguredStream> planned = planAndApply(selection, digest, state);
    if (planned.isEmpty()) {
      return false;
    }
    try {
      List<ConfiguredStream> again = move(planned, selection.privateFields(), state, true);
      while (!again.isEmpty()) {
        // A shared position must not move in a repeated read that has none of its streams.
        boolean holdsPosition =
            again.size() == planned.size() || !ConfiguredStream.incrementalIds(again).isEmpty();
        again = move(again, selection.privateFields(), state, holdsPosition);
      }
      return true;
    } finally {
      // What a connector changes in its own config is no sign of another one.
      ConfigDigest after = digest();
      if (!after.equals(digest) && !destination.store().isLost()) {
        state.commit(List.of(), () -> remember(after, planned, state));
      }
    }
  }

  /** Plans as a run would, on a store that is as it was afterwards. */
  Plan rehearse(@Nullable Node catalog, boolean storeExists) {
    StreamSelection selection = StreamSelection.of(discover(), catalog, context);
    StateStore store = destination.store();
    if (!storeExists) {
      return plan(selection, digest(), SavedState.EMPTY, destination.emptyInventory());
    }
    return store.rehearse(
        () -> {
          store.beginRun(context.options().kind(), Instant.now());
          return plan(selection, digest(), store.load(), destination.inventory());
        });
  }

  private Plan plan(
      StreamSelection selection, ConfigDigest digest, SavedState saved, Inventory inventory) {
    boolean readsLog =
        ConfiguredStream.incrementalIds(selection.streams()).stream().anyMatch(source::readsLog);
    Plan plan =
        new Planner(context.connection(), context.options(), saved, inventory, readsLog)
            .plan(selection, digest);
    List<ConfiguredStream> asked =
        plan.streams().stream()
            .map(stream -> selection.privateFields().original(stream.configured()))
            .toList();
    if (!asked.isEmpty()) {
      source.verify(asked, plan.state().shared().state());
    }
    return plan;
  }

  /** One commit spans both, so that no other connection takes a name between them. */
  private List<ConfiguredStream> planAndApply(
      StreamSelection selection, ConfigDigest digest, ConnectionState state) {
    List<ConfiguredStream> planned = new ArrayList<>();
    state.commit(
        List.of(),
        () -> {
          Plan plan = plan(selection, digest, state.snapshot(), destination.inventory());
          apply(plan, state);
          plan.streams().forEach(stream -> planned.add(stream.configured()));
          remember(digest, planned, state);
        });
    return planned;
  }

  private void apply(Plan plan, ConnectionState state) {
    plan.messages().forEach(context.progress()::report);
    state.reset(plan.state());
    for (PlannedStream stream : plan.streams()) {
      destination.prepare(stream, state);
      if (stream.start() == PlannedStream.Start.RESUMED_ATTEMPT) {
        carryOverDoubts(state.get(stream.id()));
      }
    }
  }

  /** Earlier doubts stand if the read goes on from the rows that they concern. */
  private void carryOverDoubts(StoredStream stream) {
    if (stream.position().state() == null) {
      destination.store().releaseDoubts(stream);
      return;
    }
    StreamProgress resumed = context.progress().of(stream.id());
    resumed.inherit(destination.store().doubtsOfAttempt(stream));
    for (Doubt doubt : resumed.doubts()) {
      context.progress().warn(doubt.message() + " (from the read that this run resumes)");
    }
  }

  private ConfigDigest digest() {
    return source.digest().plus(destination.digest());
  }

  private void remember(
      ConfigDigest digest, List<ConfiguredStream> streams, ConnectionState state) {
    if (!context.options().isBackfill()) {
      streams.forEach(stream -> state.put(state.get(stream.id()).withConfig(digest)));
    }
  }

  /** Returns the streams that the destination needs read again. */
  private List<ConfiguredStream> move(
      List<ConfiguredStream> streams,
      PrivateFields fields,
      ConnectionState state,
      boolean holdsPosition) {
    List<ConfiguredStream> asked = streams.stream().map(fields::original).toList();
    WriteContext write = new WriteContext(context, state, source, streams, holdsPosition);
    try (DestinationWriter writer = destination.write(write)) {
      Future<Boolean> reading =
          onSourceThread(
              () -> {
                try {
                  PrivateSink.guard(
                      fields,
                      writer.sink(),
                      context.progress(),
                      sink -> source.read(asked, write.saved(), sink));
                  return true;
                } finally {
                  writer.sourceEnded();
                }
              });
      try {
        writer.commitAll();
        Threads.resultOf(reading);
        return writer.toRepeat();
      } finally {
        reading.cancel(true);
      }
    }
  }

  private List<OfferedStream> discover() {
    Future<List<OfferedStream>> discovery = onSourceThread(source::discover);
    try {
      return Threads.resultOf(discovery);
    } finally {
      discovery.cancel(true);
    }
  }

  /** A source gets a thread of its own, since one that waits on a pipe takes no interrupt. */
  private static <T> Future<T> onSourceThread(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    Threads.daemons("headwater-source").newThread(task).start();
    return task;
  }
}
