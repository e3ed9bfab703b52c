package dev.headwater.sync.plugin;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.failure.Failure;
import dev.headwater.run.Doubt;
import dev.headwater.run.Selection;
import dev.headwater.sync.RunHandle;
import dev.headwater.sync.RunResult;
import dev.headwater.sync.Sync;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.catalog.TableOptions;
import dev.headwater.sync.connection.Connection;
import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.connection.RunOptions;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.plan.Plan;
import dev.headwater.sync.plan.PlannedStream;
import dev.headwater.sync.plan.Planner;
import dev.headwater.sync.plan.StreamSelection;
import dev.headwater.sync.privacy.PrivateFields;
import dev.headwater.sync.progress.RunListener;
import dev.headwater.sync.progress.RunMessage;
import dev.headwater.sync.store.ConfigDigest;
import dev.headwater.sync.store.RunRecord;
import dev.headwater.sync.store.RunRecord.Status;
import dev.headwater.sync.store.SavedState;
import dev.headwater.sync.store.StreamPosition;
import dev.headwater.time.Ticker;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedByInterruptException;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

/** Adds a source and a destination from outside the core's packages, as a plug-in would. */
class PluginTest {
  private static final Endpoint NUMBERS = Endpoint.of("numbers").with("last", 4);

  private final List<String> events = new CopyOnWriteArrayList<>();
  private final Semaphore acknowledgements = new Semaphore(0);
  private final MemoryDestination memory = new MemoryDestination(events);
  private volatile Runnable afterAcknowledgement = acknowledgements::release;
  private final Sync sync =
      new Sync(
          Map.of(),
          Ticker.SYSTEM,
          List.of(new NumberSource(events, () -> afterAcknowledgement.run())),
          List.of(memory));

  @Test
  void aStateIsAcknowledgedAfterItsCommit() {
    RunResult result = newRun(NUMBERS).execute();

    assertThat(result.succeeded()).isTrue();
    assertThat(events)
        .containsExactly(
            "prepare numbers",
            "commit [1, 2]",
            "acknowledge 2",
            "commit [3, 4]",
            "acknowledge 4",
            "close");
    assertThat(memory.runs).extracting(RunRecord::records).containsExactly(4L);
  }

  @Test
  void aStateWhoseCommitFailsIsNeverAcknowledgedAndIsReadAgain() {
    memory.capacity = 3;
    RunResult result = newRun(NUMBERS).execute();

    assertThat(events)
        .containsExactly("prepare numbers", "commit [1, 2]", "acknowledge 2", "close");
    assertThat(result.status()).isEqualTo(Status.FAILED);
    assertThat(result.retryable()).isTrue();

    memory.capacity = 4;
    assertThat(newRun(NUMBERS).execute().succeeded()).isTrue();
    assertThat(memory.rows).containsExactly(1L, 2L, 3L, 4L);
  }

  @Test
  void aBackfillAcknowledgesNothingSinceItSavesNoState() {
    RunOptions backfill = RunOptions.backfill(new Selection.Range(OffsetDateTime.MIN, null));
    sync.newRun(connection(NUMBERS), backfill, message -> {}).execute();

    assertThat(events)
        .containsExactly("prepare numbers", "commit [1, 2]", "commit [3, 4]", "close");
  }

  @Test
  void planningChangesNothing() {
    newRun(NUMBERS).execute();
    StreamPosition before = position(memory.state);
    events.clear();

    Plan plan = planRefresh();

    assertThat(plan.streams())
        .extracting(PlannedStream::start)
        .containsExactly(PlannedStream.Start.NEW_ATTEMPT);
    assertThat(position(plan.state()).state()).isNull();
    assertThat(planRefresh()).isEqualTo(plan);
    assertThat(position(memory.state)).isEqualTo(before);
    assertThat(before.state()).isEqualTo(4L);
    assertThat(events).isEmpty();
  }

  @Test
  void aSchemaChangeHasACodeAndOnlyTheFrontEndsAdvice() {
    newRun(NUMBERS).execute();
    SavedState before = memory.state;
    RunListener advising =
        new RunListener() {
          @Override
          public void message(RunMessage message) {}

          @Override
          public String explain(Failure.Code code, String text) {
            return text + "; see " + code;
          }
        };

    RunResult result =
        sync.newRun(connection(NUMBERS.with("type", "boolean")), RunOptions.SYNC, advising)
            .execute();

    assertThat(result.failedWith(SyncError.SCHEMA_CHANGED)).isTrue();
    assertThat(result.retryable()).isFalse();
    assertThat(memory.runs.get(1).error())
        .isEqualTo(
            "numbers: the field \"n\" changed from integer to boolean; nothing was written; see SCHEMA_CHANGED");
    assertThat(memory.state).isEqualTo(before);
  }

  @Test
  void cancellingEndsARunWhoseSourceNeverWould() throws InterruptedException {
    RunHandle run = newRun(NUMBERS.with("last", 3).with("endless", true));
    CompletableFuture<RunResult> result = CompletableFuture.supplyAsync(run::execute);
    acknowledgements.acquire();
    assertThat(run.progress())
        .extracting(stream -> stream.committed().records())
        .containsExactly(2L);

    run.cancel();

    assertThat(result.join().status()).isEqualTo(Status.INTERRUPTED);
    assertThat(result.join().errors()).isEmpty();
    assertThat(events).endsWith("acknowledge 2", "close");
    assertThat(memory.runs).extracting(RunRecord::status).containsExactly(Status.INTERRUPTED);
  }

  @Test
  void noCommitBeginsAfterCancellingEvenIfTheInterruptIsLost() {
    RunHandle run = newRun(NUMBERS);
    afterAcknowledgement =
        () -> {
          run.cancel();
          Thread.interrupted();
        };

    assertThat(run.execute().status()).isEqualTo(Status.INTERRUPTED);
    assertThat(memory.rows).containsExactly(1L, 2L);
  }

  @Test
  void aRunThatIsCancelledBeforeItExecutesDoesNothing() {
    RunHandle run = newRun(NUMBERS);
    run.cancel();

    assertThat(run.execute()).isEqualTo(new RunResult(Status.INTERRUPTED, null, List.of()));
    assertThat(events).isEmpty();
  }

  @Test
  void aSecretSettingReachesNeitherMessagesNorTheHistory() {
    newRun(NUMBERS).execute();
    Endpoint secret = NUMBERS.with("password", "open-sesame");

    assertThat(newRun(secret).execute().errors())
        .extracting(RunMessage::text)
        .containsExactly("the password **** is wrong");
    assertThat(memory.runs.get(1).error()).isEqualTo("the password **** is wrong");
    assertThat(connection(secret).toString()).doesNotContain("open-sesame");
  }

  @Test
  void aSecretSettingReachesNoDoubtInTheHistory() {
    newRun(NUMBERS.with("password", "open-sesame").with("doubts", true)).execute();

    assertThat(memory.runs.get(0).streams().get(0).doubts())
        .extracting(Doubt::evidence)
        .containsExactly("the server echoed ****");
  }

  @Test
  void aRefreshThatIsCancelledBeforeItsPlanKeepsTheState() {
    newRun(NUMBERS).execute();
    SavedState before = memory.state;
    RunHandle run = sync.newRun(connection(NUMBERS), RunOptions.refresh(List.of()), message -> {});
    memory.onLoad = run::cancel;

    assertThat(run.execute().status()).isEqualTo(Status.INTERRUPTED);
    assertThat(memory.state).isEqualTo(before);
  }

  @Test
  void aCancelledRunIsNotToBeRetriedWhateverItsEndBreaks() {
    RunHandle run = newRun(NUMBERS);
    afterAcknowledgement =
        () -> {
          run.cancel();
          throw new UncheckedIOException(new ClosedByInterruptException());
        };

    RunResult result = run.execute();

    assertThat(result.status()).isEqualTo(Status.INTERRUPTED);
    assertThat(result.retryable()).isFalse();
  }

  @Test
  void aPlugInThatLacksAClassFailsTheRunAndEndsItsEntry() {
    afterAcknowledgement =
        () -> {
          throw new NoClassDefFoundError("org/example/Driver");
        };

    assertThat(newRun(NUMBERS).execute().status()).isEqualTo(Status.FAILED);
    assertThat(memory.runs.get(0).error()).contains("org/example/Driver");
    assertThat(memory.rows).containsExactly(1L, 2L);
  }

  @Test
  void anUnknownKindIsRefusedWithTheKindsThatThereAre() {
    assertThatThrownBy(() -> newRun(Endpoint.of("letters")))
        .hasMessage(
            "there is no source of the kind \"letters\"; the kinds are command, manifest, numbers");
  }

  private RunHandle newRun(Endpoint source) {
    return sync.newRun(connection(source), RunOptions.SYNC, message -> {});
  }

  private Plan planRefresh() {
    ConfiguredStream stream =
        new ConfiguredStream(
            NumberSource.offer("integer"),
            Mode.APPEND,
            List.of(),
            List.of(),
            Map.of(),
            false,
            TableOptions.DEFAULT);
    return new Planner(
            connection(NUMBERS),
            RunOptions.refresh(List.of()),
            memory.load(),
            memory.inventory(),
            false)
        .plan(
            new StreamSelection(
                List.of(stream),
                Set.of(stream.id()),
                new PrivateFields(List.of(), List.of(), List.of(), null, id -> null)),
            ConfigDigest.EMPTY);
  }

  private static StreamPosition position(SavedState state) {
    return requireNonNull(state.streams().get(NumberSource.STREAM)).position();
  }

  private static Connection connection(Endpoint source) {
    Connection.Policies strict = new Connection.Policies(false, false, false);
    return new Connection("test", source, Endpoint.of("memory"), null, List.of(), strict);
  }
}
