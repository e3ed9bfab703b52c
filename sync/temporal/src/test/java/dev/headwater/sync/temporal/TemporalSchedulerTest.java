package dev.headwater.sync.temporal;

import static dev.headwater.sync.temporal.TemporalServer.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.document.AtomicFiles;
import dev.headwater.failure.Failure;
import dev.headwater.sync.file.ConnectionDocument;
import dev.headwater.sync.report.RunLine;
import dev.headwater.sync.schedule.ConnectionStatus;
import dev.headwater.sync.schedule.ConnectionStatus.Activity;
import dev.headwater.sync.schedule.ConnectionStatus.Pause;
import dev.headwater.sync.schedule.Run;
import dev.headwater.sync.schedule.RunRequest;
import dev.headwater.sync.schedule.Schedule;
import dev.headwater.sync.schedule.Scheduler;
import dev.headwater.sync.schedule.SchedulerSettings;
import dev.headwater.sync.store.RunRecord.Status;
import dev.headwater.sync.tokens.Seal;
import io.temporal.api.enums.v1.ScheduleOverlapPolicy;
import io.temporal.client.schedules.ScheduleDescription;
import io.temporal.client.schedules.ScheduleException;
import io.temporal.common.WorkflowExecutionHistory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The scheduler and workers against a real Temporal, with scripted syncs. */
@Tag("full")
class TemporalSchedulerTest {
  private static final String SHARED = "destination: {to: 'postgresql://etl@db.invalid/shop'}\n";
  private static final Map<String, String> KEY = Map.of(Report.KEY_VARIABLE, "r".repeat(32));
  private static TemporalServer server;
  private static Cluster cluster;

  private final ScriptedSyncs syncs = new ScriptedSyncs();
  private final List<SyncWorker> workers = new ArrayList<>();
  private final List<String> console = new CopyOnWriteArrayList<>();
  private Path folder;
  private Scheduler scheduler;

  @BeforeAll
  static void startServer(@TempDir Path data) throws IOException {
    server = new TemporalServer(data);
    cluster = server.connect("worker-1");
  }

  @AfterAll
  static void stopServer() {
    if (server != null) {
      cluster.close();
      server.close();
    }
  }

  @AfterEach
  void stop() {
    workers.forEach(worker -> worker.stop(Duration.ZERO));
    if (scheduler != null) {
      scheduler.close();
    }
  }

  @Test
  void schedulesFollowTheFiles(@TempDir Path parent) throws IOException {
    open(parent, "files", Map.of());
    write(SHARED + "schedule: 30 6 1 * mon\ntimezone: Asia/Tokyo");
    await("the schedule", () -> schedule("files") != null);
    Schedule times = Schedule.of(ConnectionDocument.read(file()));
    List<Instant> planned = schedule("files").getInfo().getNextActionTimes();
    assertThat(planned)
        .isNotEmpty()
        .isEqualTo(
            Stream.iterate(times.next(Instant.now()), times::next).limit(planned.size()).toList());
    assertThat(schedule("files").getSchedule().getPolicy().getOverlap())
        .isEqualTo(ScheduleOverlapPolicy.SCHEDULE_OVERLAP_POLICY_SKIP);

    scheduler.pause("shop");
    await("the pause", () -> schedule("files").getSchedule().getState().isPaused());
    write(SHARED + "schedule: every 300d");
    scheduler.resume("shop");
    await("the change", () -> !schedule("files").getSchedule().getSpec().getIntervals().isEmpty());
    assertThat(schedule("files").getSchedule().getState().isPaused()).isFalse();

    await(
        "the listing",
        () ->
            cluster
                .schedules()
                .listSchedules()
                .anyMatch(listed -> listed.getScheduleId().equals("headwater/files/shop")));
    Path namesake = Files.createDirectories(parent.resolve("other/files"));
    assertThatThrownBy(() -> serve(namesake, Map.of()))
        .hasMessageContaining("has schedules of another folder named files");

    Files.delete(file());
    await("the removal", () -> schedule("files") == null);
  }

  @Test
  void codesDecideTheRetriesAndNoTextEntersTheHistory(@TempDir Path parent) throws Exception {
    open(parent, "retries", Map.of());
    write(SHARED + "schedule: every 1s");
    work(null, Map.of());
    for (int i = 0; i < 3; i++) {
      syncs.next().fail(Failure.Kind.CONFIG_ERROR);
    }
    await("the pause", () -> shop().pause() == Pause.BY_FAILURES);
    assertThat(shop().runs()).extracting(Run::attempt).containsOnly(1);
    assertThat(shop().runs().get(shop().runs().size() - 1).result().errors())
        .extracting(RunLine.Message::text)
        .containsExactly(
            "the sync failed with CONFIG_ERROR; the output of the worker worker-1 says more");
    assertThat(console).contains("shop: bad " + ScriptedSyncs.RECORD);

    scheduler.resume("shop");
    ScriptedSyncs.Started fourth = syncs.next();
    scheduler.pause("shop");
    await("the progress", () -> !shop().progress().isEmpty());
    assertThat(shop().progress().get(0).committed()).isEqualTo(7);
    fourth.fail(Failure.Kind.TRANSIENT_ERROR);
    await("the wait", () -> shop().activity() == Activity.RETRYING);

    scheduler.run("shop", RunRequest.refresh(List.of("orders")));
    ScriptedSyncs.Started byHand = syncs.next();
    assertThat(byHand.request().refreshed()).containsExactly("orders");
    byHand.succeed();
    await("the success", () -> shop().lastSuccess() != null);
    assertThat(shop().totals().failed()).isEqualTo(4);
    assertThat(shop().backlog().figures()).isEqualTo(new RunLine.Backlog(4096L, 1500));
    assertThat(TemporalServer.bytesOfHistories(cluster, "retries"))
        .contains("TRANSIENT_ERROR", "more-pages")
        .doesNotContain(ScriptedSyncs.RECORD);
  }

  @Test
  void aRunOutlivesItsServerAndItsWorkerAndCanBeCancelled(@TempDir Path parent) throws Exception {
    open(parent, "handover", KEY);
    write(SHARED + "schedule: every 1s");
    work(null, KEY);
    syncs.next();
    scheduler.pause("shop");
    await("the log", () -> !shop().progress().isEmpty());
    assertThatThrownBy(() -> scheduler.run("shop", RunRequest.SYNC))
        .hasMessageContaining("is already running");

    scheduler.close();
    workers.remove(0).stop(Duration.ZERO);
    work(null, KEY);
    syncs.next().succeed();
    scheduler = serve(folder, KEY);
    await("the end", () -> shop().lastSuccess() != null && shop().activity() == Activity.IDLE);

    scheduler.run("shop", RunRequest.SYNC);
    syncs.next();
    scheduler.cancel("shop");
    await("the cancel", () -> shop().activity() == Activity.IDLE);
    assertThat(shop().runs())
        .extracting(run -> run.result().status())
        .containsExactly(Status.INTERRUPTED, Status.SUCCEEDED, Status.INTERRUPTED);
    assertThat(scheduler.log("shop", 1, 0))
        .extracting(line -> line.message().text())
        .containsExactly("This runs on the worker worker-1.", "read " + ScriptedSyncs.RECORD);
    assertThat(TemporalServer.bytesOfHistories(cluster, "handover"))
        .doesNotContain(ScriptedSyncs.RECORD);
  }

  @Test
  void aFileOnOneMachineNeedsATaskQueue(@TempDir Path parent) throws Exception {
    open(parent, "pinned", Map.of());
    write("destination: {to: shop.duckdb}");
    assertThat(shop().problem())
        .contains("shop.connection.yaml:3:", "a DuckDB file is on one machine", "task_queue: NAME");
    assertThatThrownBy(() -> scheduler.run("shop", RunRequest.SYNC)).hasMessage(shop().problem());
    write("destination: {to: shop.duckdb}\ntask_queue: default");
    assertThat(shop().problem()).contains("a DuckDB file is on one machine");

    write("destination: {to: shop.duckdb}\ntask_queue: laptop");
    work(null, Map.of());
    scheduler.run("shop", RunRequest.SYNC);
    assertThat(shop().activity()).isEqualTo(Activity.QUEUED);
    scheduler.cancel("shop");
    await("the cancel", () -> shop().activity() == Activity.IDLE);
    assertThat(shop().runs()).isEmpty();

    work("laptop", Map.of());
    scheduler.run("shop", RunRequest.SYNC);
    syncs.next().succeed();
    await("the success", () -> shop().lastSuccess() != null);
  }

  @Test
  void connectionsOfOneDuckDbFileTakeTurns(@TempDir Path parent) throws Exception {
    open(parent, "turns", Map.of());
    write("destination: {to: shop.duckdb}\ntask_queue: laptop");
    Files.copy(file(), folder.resolve("crm.connection.yaml"));
    work("laptop", Map.of());
    scheduler.run("shop", RunRequest.SYNC);
    ScriptedSyncs.Started first = syncs.next();

    scheduler.run("crm", RunRequest.SYNC);
    await("the wait", () -> scheduler.connection("crm").activity() == Activity.RUNNING);
    scheduler.cancel("crm");
    await("the cancel", () -> scheduler.connection("crm").activity() == Activity.IDLE);
    assertThat(console)
        .contains("crm: started")
        .doesNotContain("crm: read " + ScriptedSyncs.RECORD);

    scheduler.run("crm", RunRequest.SYNC);
    first.succeed();
    syncs.next().succeed();
    await("the success", () -> scheduler.connection("crm").lastSuccess() != null);
  }

  @Test
  void anUnknownNamespaceIsNamed() {
    Map<String, String> options = Map.of("address", server.address(), "namespace", "etl");
    assertThatThrownBy(() -> new Cluster(options, Map.of(), "test", Duration.ofSeconds(5)))
        .hasMessageEndingWith("has no namespace \"etl\"; create it, or name another");
  }

  /** Adds histories for {@link ReplayTest}: a failure, a handover and a success. */
  @Test
  @EnabledIfSystemProperty(named = "record", matches = ".+")
  void recordHistories(@TempDir Path parent) throws Exception {
    open(parent, "recorded", Map.of());
    write(SHARED + "schedule: every 1s");
    work(null, Map.of());
    ScriptedSyncs.Started first = syncs.next();
    scheduler.pause("shop");
    first.fail(Failure.Kind.TRANSIENT_ERROR);
    syncs.next();
    workers.remove(0).stop(Duration.ZERO);
    work(null, Map.of());
    syncs.next().succeed();
    await("the end", () -> shop().lastSuccess() != null && shop().activity() == Activity.IDLE);
    Path histories = Path.of("src/test/resources/histories", System.getProperty("record"));
    for (String type : List.of(DueWorkflow.TYPE, SyncWorkflow.TYPE)) {
      Files.writeString(
          Files.createDirectories(histories).resolve(type + ".json"),
          TemporalServer.histories(cluster, "recorded", type).get(0).toJson(true) + "\n");
    }
  }

  /** Prints what Temporal adds to a run, for the manual. */
  @Test
  @EnabledIfSystemProperty(named = "overhead", matches = ".*")
  void measureOverhead(@TempDir Path parent) throws Exception {
    open(parent, "overhead", Map.of());
    write(SHARED + "schedule: every 2s");
    work(null, Map.of());
    List<Instant> starts = new ArrayList<>();
    for (int i = 0; i < 25; i++) {
      ScriptedSyncs.Started sync = syncs.next();
      starts.add(sync.at());
      sync.succeed();
    }
    scheduler.pause("shop");
    await("the end", () -> shop().totals().succeeded() >= 25);
    List<WorkflowExecutionHistory> due =
        new ArrayList<>(TemporalServer.histories(cluster, "overhead", DueWorkflow.TYPE));
    due.sort(Comparator.comparing(TemporalSchedulerTest::dueTimeOf));
    List<Long> before = new ArrayList<>();
    List<Long> after = new ArrayList<>();
    for (int i = 5; i < 25; i++) {
      Instant end = Attempts.timeOf(due.get(i).getLastEvent().getEventTime());
      before.add(Duration.between(dueTimeOf(due.get(i)), starts.get(i)).toMillis());
      after.add(Duration.between(starts.get(i), end).toMillis());
    }
    Collections.sort(before);
    Collections.sort(after);
    WorkflowExecutionHistory sync =
        TemporalServer.histories(cluster, "overhead", SyncWorkflow.TYPE).get(5);
    System.out.printf(
        "Due to start: median %d ms, most %d ms. End to closed: median %d ms, most %d ms. %d events, %d bytes.%n",
        before.get(10),
        before.get(19),
        after.get(10),
        after.get(19),
        due.get(5).getEvents().size() + sync.getEvents().size(),
        due.get(5).getHistory().getSerializedSize() + sync.getHistory().getSerializedSize());
  }

  private static Instant dueTimeOf(WorkflowExecutionHistory due) {
    String id = due.getWorkflowExecution().getWorkflowId();
    return Instant.parse(id.substring(id.indexOf('-') + 1));
  }

  private void open(Path parent, String workspace, Map<String, String> environment)
      throws IOException {
    folder = Files.createDirectory(parent.resolve(workspace));
    scheduler = serve(folder, environment);
  }

  private static Scheduler serve(Path workspace, Map<String, String> environment) {
    return new TemporalSchedulerFactory()
        .open(
            new SchedulerSettings(workspace, true, 1, true, environment, System.out::println),
            Map.of("address", server.address()));
  }

  private void work(String queue, Map<String, String> environment) {
    SyncWorker.Settings settings =
        new SyncWorker.Settings(
            folder,
            "worker-1",
            Names.of(folder, null).queue(queue),
            2,
            Seal.of(Report.KEY_VARIABLE, environment),
            environment,
            console::add);
    workers.add(new SyncWorker(cluster, settings, variables -> syncs));
  }

  private void write(String rest) throws IOException {
    AtomicFiles.write(file(), ("version: 1\nsource: {manifest: m.yaml}\n" + rest).getBytes(UTF_8));
  }

  private Path file() {
    return folder.resolve("shop.connection.yaml");
  }

  private ConnectionStatus shop() {
    return scheduler.connection("shop");
  }

  private static ScheduleDescription schedule(String workspace) {
    try {
      return cluster.schedules().getHandle(new Names(workspace).schedule("shop")).describe();
    } catch (ScheduleException refused) {
      assertThat(Cluster.isNotFound(refused)).as(refused.toString()).isTrue();
      return null;
    }
  }
}
