package dev.headwater.sync.temporal;

import static dev.headwater.sync.temporal.TemporalServer.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.document.AtomicFiles;
import dev.headwater.sync.file.ConnectionFile;
import dev.headwater.sync.schedule.ConnectionStatus;
import dev.headwater.sync.schedule.ConnectionStatus.Activity;
import dev.headwater.sync.schedule.RunRequest;
import dev.headwater.sync.schedule.Scheduler;
import dev.headwater.sync.schedule.SchedulerSettings;
import dev.headwater.testkit.PostgresServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real workers, a real Temporal and a real PostgreSQL, with faults at seeded requests. */
@Tag("full")
class FleetTest {
  private static final int SEED = Integer.getInteger("seed", 16);
  private static final String REPORT_KEY = "r".repeat(32);

  private enum Kind {
    KILL,
    FREEZE,
    RESTART_TEMPORAL
  }

  /** It strikes while the shop's sync waits for the answer to a request. */
  private record Fault(Kind kind, AtomicInteger requestsToGo) {}

  private record Frozen(String shop, Process worker, ProcessHandle sync) {}

  @TempDir Path folder;
  private final Random random = new Random(SEED);
  private final Map<String, Fault> faults = new ConcurrentHashMap<>();
  private final List<String> names = IntStream.range(10, 30).mapToObj(n -> "shop" + n).toList();
  private volatile Frozen frozen;
  private TemporalServer temporal;
  private Fleet fleet;
  private String database;

  @Test
  void everyTableEqualsItsApi() throws Exception {
    Path workspace = Files.createDirectory(folder.resolve("fleet"));
    database = PostgresServer.get().createDatabase(folder);
    Map<String, String> secrets =
        Map.of(
            "PGPASSWORD",
            PostgresServer.PASSWORD,
            "SHOP_SECRET",
            Shops.SECRET,
            "HEADWATER_TOKEN_KEY",
            "t".repeat(32),
            "HEADWATER_REPORT_KEY",
            REPORT_KEY);
    try (TemporalServer server = new TemporalServer(folder);
        Shops shops = new Shops(workspace, this::strike);
        Fleet workers = new Fleet(folder, workspace, server.address(), secrets);
        Scheduler scheduler = serve(workspace, server)) {
      temporal = server;
      fleet = workers;
      plan(workspace, shops);

      // Each schedule fires while there is no worker, and so leaves one run to be made up.
      await("the schedules", () -> all(scheduler, shop -> shop.activity() == Activity.QUEUED));
      names.forEach(scheduler::pause);
      for (int i = 0; i < 3; i++) {
        fleet.startWorker();
      }

      // Temporal may restart until the last shop has loaded, and would then refuse a run by hand.
      await(
          fleet,
          () -> all(scheduler, shop -> shop.activity() == Activity.IDLE && !shop.runs().isEmpty()));
      assertThat(faults).as("with seed %d%n%s", SEED, fleet).isEmpty();
      assertThat(frozen.sync().isAlive()).isTrue();
      shops.changeAnOrder(frozen.shop());
      int tokenCalls = Collections.frequency(shops.tokenCalls, frozen.shop());
      scheduler.run(frozen.shop(), RunRequest.SYNC);
      await(fleet, () -> successes(scheduler, frozen.shop()) == 2);
      assertThat(Collections.frequency(shops.tokenCalls, frozen.shop())).isEqualTo(tokenCalls);
      await(fleet, () -> all(scheduler, shop -> shop.activity() == Activity.IDLE));

      // It comes back with the first version of the changed order, and with an older state.
      String committed = committedOf(frozen.shop());
      Fleet.signal(frozen.worker(), "CONT");
      await(fleet, () -> frozen.worker().children().findAny().isEmpty());
      assertThat(committedOf(frozen.shop())).isEqualTo(committed);

      for (String shop : names) {
        assertThat(successes(scheduler, shop))
            .as("%s with seed %d%n%s", shop, SEED, fleet)
            .isEqualTo(shop.equals(frozen.shop()) ? 2 : 1);
        assertThat(rows("SELECT id || ' ' || buyer FROM " + shop + ".orders ORDER BY id"))
            .isEqualTo(
                shops.orders.get(shop).stream()
                    .map(order -> order.id() + " " + order.buyer())
                    .toList());
        assertThat(rows("SELECT sealed FROM " + shop + "._headwater_tokens"))
            .singleElement()
            .asString()
            .doesNotContain(Shops.SECRET);
      }
      assertThat(workspace.resolve(".headwater/tokens")).doesNotExist();
      assertThat(scheduler.connection(frozen.shop()).runs())
          .flatMap(run -> run.result().errors())
          .anyMatch(error -> error.text().startsWith("nothing was heard of the worker"));
      assertHistoriesHoldNothingPrivate();
      assertWorkersStopWhenAsked();
    }
  }

  private void plan(Path workspace, Shops shops) throws IOException {
    List<String> victims = new ArrayList<>(names);
    Collections.shuffle(victims, random);
    for (Kind kind : List.of(Kind.KILL, Kind.KILL, Kind.FREEZE, Kind.RESTART_TEMPORAL)) {
      faults.put(victims.remove(0), new Fault(kind, new AtomicInteger(3 + random.nextInt(8))));
    }
    for (String shop : names) {
      shops.open(shop, random);
      String file =
          """
          version: 1
          source:
            manifest: manifest.yaml
            config:
              shop: %1$s
              client_secret: ${SHOP_SECRET}
              credentials: {refresh_token: "${SHOP_SECRET}-first"}
          destination: {to: "%2$s", schema: %1$s}
          schedule: every 5s
          """
              .formatted(shop, PostgresServer.get().url(database));
      AtomicFiles.write(workspace.resolve(shop + ConnectionFile.SUFFIX), file.getBytes(UTF_8));
    }
  }

  private void strike(String shop) {
    Fault fault = faults.get(shop);
    if (fault != null && fault.requestsToGo().decrementAndGet() <= 0) {
      try {
        strike(shop, fault.kind());
      } catch (IOException failed) {
        throw new UncheckedIOException(failed);
      }
    }
  }

  /** A fault that finds its worker gone or frozen waits for the sync's next attempt. */
  private synchronized void strike(String shop, Kind kind) throws IOException {
    for (Process worker : fleet.workers()) {
      ProcessHandle sync = Fleet.syncOf(worker, shop).orElse(null);
      if (sync == null || (frozen != null && frozen.worker() == worker)) {
        continue;
      } else if (faults.remove(shop) == null) {
        return;
      }
      switch (kind) {
        case KILL -> {
          List<ProcessHandle> syncs = worker.descendants().toList();
          worker.destroyForcibly().onExit().join();
          syncs.forEach(ProcessHandle::destroyForcibly);
          fleet.startWorker();
        }
        case FREEZE -> {
          Fleet.signal(worker, "STOP");
          frozen = new Frozen(shop, worker, sync);
        }
        case RESTART_TEMPORAL -> {
          await(fleet, fleet::hasStarted);
          temporal.restart();
        }
      }
      return;
    }
  }

  private void assertHistoriesHoldNothingPrivate() {
    try (Cluster cluster = temporal.connect("test")) {
      assertThat(TemporalServer.bytesOfHistories(cluster, "fleet"))
          .contains(names)
          .doesNotContain(Shops.SECRET, Shops.BUYER, PostgresServer.PASSWORD, "postgresql://");
    }
  }

  private void assertWorkersStopWhenAsked() {
    List<Process> workers = fleet.workers();
    assertThat(workers).hasSize(3);
    workers.forEach(worker -> worker.toHandle().destroy());
    await(fleet, () -> fleet.workers().isEmpty());
    assertThat(workers).allMatch(worker -> fleet.outputOf(worker).contains("Stopping."));
    assertThat(fleet.toString()).doesNotContain(Shops.SECRET, "\tat ");
  }

  private String committedOf(String shop) throws SQLException {
    List<String> contents = new ArrayList<>();
    for (String table :
        rows("SELECT tablename FROM pg_tables WHERE schemaname = '" + shop + "' ORDER BY 1")) {
      contents.addAll(
          rows("SELECT CAST(t AS TEXT) FROM %s.%s t ORDER BY 1".formatted(shop, table)));
    }
    return String.join("\n", contents);
  }

  private List<String> rows(String sql) throws SQLException {
    try (Connection connection = PostgresServer.get().connect(database);
        Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        rows.add(result.getString(1));
      }
      return rows;
    }
  }

  private static Scheduler serve(Path workspace, TemporalServer server) {
    Map<String, String> environment = Map.of(Report.KEY_VARIABLE, REPORT_KEY);
    return TemporalScheduler.start(
        new SchedulerSettings(workspace, true, 1, true, environment, System.out::println),
        Map.of("address", server.address()),
        12);
  }

  private static long successes(Scheduler scheduler, String shop) {
    return scheduler.connection(shop).totals().succeeded();
  }

  private static boolean all(Scheduler scheduler, Predicate<ConnectionStatus> test) {
    return scheduler.connections().stream().allMatch(test);
  }
}
