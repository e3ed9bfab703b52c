package dev.headwater.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.cli.SyncRunner;
import dev.headwater.sync.testing.Engine;
import dev.headwater.sync.testing.Shop;
import dev.headwater.sync.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Kills a real process at seeded points, each some requests and some milliseconds into a run. Each
 * run has another day to read, and the shop changes between rounds, so there is always work to
 * lose.
 */
@Execution(ExecutionMode.CONCURRENT)
@Timeout(1800)
@Tag("full")
class KillTest {
  private static final int ROUNDS = 5;
  private static final int KILLS_PER_ROUND = 5;
  private static final int FEWEST_REQUESTS = 6;
  private static final int KILLED = 128 + 9;

  @TempDir Path folder;

  private final Random random = new Random(Long.getLong("seed", 25));

  @ParameterizedTest
  @EnumSource(Engine.class)
  void killedSyncsEndUpWithAnUndisturbedOnesTables(Engine engine) throws Exception {
    Warehouse disturbed = new Warehouse(engine, folder);
    Warehouse undisturbed = new Warehouse(engine, folder);
    try (Shop shop = new Shop()) {
      for (int round = 1; round <= ROUNDS; round++) {
        trade(shop, round);
        List<Object> source = new ArrayList<>();
        for (int kill = 1; kill <= KILLS_PER_ROUND; kill++) {
          source = new ArrayList<>(shop.options(folder, (round - 1) * KILLS_PER_ROUND + kill));
          source.addAll(List.of("--checkpoint-every", "20"));
          int request = 1 + random.nextInt(FEWEST_REQUESTS);
          int millis = random.nextInt(600);
          // On a fast machine, the run may be over by then.
          while (!kill(shop, disturbed, source, request, millis)) {
            millis /= 2;
          }
        }
        disturbed.sync(source).succeeds();
        undisturbed.sync(source).succeeds();

        for (String query :
            List.of(
                "SELECT id, total, \"at\" FROM orders",
                "SELECT id, total, \"at\", _airbyte_end_at, _airbyte_active_row FROM orders_scd",
                "SELECT id, total, \"at\" FROM items",
                "SELECT _airbyte_data FROM _airbyte_raw_items",
                "SELECT DISTINCT id, total, \"at\" FROM events",
                "SELECT DISTINCT CAST(_airbyte_data AS TEXT) FROM _airbyte_raw_events",
                "SELECT DISTINCT CAST(_airbyte_data AS TEXT) FROM _airbyte_raw_orders")) {
          assertThat(disturbed.rows(query).stream().sorted())
              .as("round %s: %s", round, query)
              .isEqualTo(undisturbed.rows(query).stream().sorted().toList());
        }
        assertThat(disturbed.rows("SELECT id FROM orders")).hasSameSizeAs(shop.rows);
        assertThat(disturbed.rows("SELECT count(*) FROM events"))
            .isEqualTo(
                disturbed.rows(
                    "SELECT sum(records) FROM _headwater_run_streams WHERE stream = 'events'"));
      }
    }
  }

  /** Adds rows in the round's days, and changes some of the older ones. */
  private void trade(Shop shop, int round) {
    int hours = KILLS_PER_ROUND * 24;
    int old = shop.rows.size();
    for (int i = 0; i < 100; i++) {
      int hour = (round - 1) * hours + random.nextInt(hours);
      if (old > 0 && i % 2 == 0) {
        int id = random.nextInt(old);
        shop.rows.set(id, new Shop.Row(id, hour, i + ".50"));
      } else {
        shop.rows.add(new Shop.Row(shop.rows.size(), hour, i + ".25"));
      }
    }
  }

  /** Returns false if the process ended before the signal. */
  private boolean kill(Shop shop, Warehouse warehouse, List<Object> source, int request, int millis)
      throws IOException, InterruptedException {
    CompletableFuture<Boolean> reached = new CompletableFuture<>();
    shop.requests.clear();
    shop.onRequest(
        unused -> {
          if (shop.requests.size() >= request) {
            reached.complete(true);
          }
          return true;
        });
    List<Object> line =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.library.path=" + System.getProperty("java.library.path"),
                "-cp",
                System.getProperty("java.class.path"),
                SyncRunner.class.getName(),
                "sync",
                "--to",
                warehouse.address()));
    line.addAll(source);
    Path log = folder.resolve("log");
    ProcessBuilder builder = new ProcessBuilder(line.stream().map(String::valueOf).toList());
    builder.environment().putAll(Warehouse.ENVIRONMENT);
    Process process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      CompletableFuture.anyOf(reached, process.onExit()).join();
      process.waitFor(millis, TimeUnit.MILLISECONDS);
    } finally {
      process.destroyForcibly();
    }
    assertThat(process.waitFor()).as(Files.readString(log)).isIn(0, KILLED);
    return process.exitValue() == KILLED;
  }
}
