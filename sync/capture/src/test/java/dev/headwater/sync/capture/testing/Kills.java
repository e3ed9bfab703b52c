package dev.headwater.sync.capture.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.time.Ticker;
import java.time.Duration;
import java.util.List;
import java.util.Random;

/**
 * Kills a sync into PostgreSQL at 15 seeded points, each some commits and some milliseconds into a
 * run. The first seven fall into the snapshot, which must have at least 40 rounds for that, and the
 * others into the log. The source restarts twice, once in each part.
 */
public final class Kills {
  public static final long SEED = Long.getLong("seed", 17);

  private static final int IN_SNAPSHOT = 7;
  private static final int IN_LOG = 8;

  private Kills() {}

  /**
   * Leaves the writer running, so the caller closes that, syncs once more and compares.
   *
   * @param table the largest, which is shown only once its snapshot has settled
   */
  public static void inflict(
      Pipeline pipeline, String table, Writer writer, Runnable restartSource) {
    Random random = new Random(SEED);
    for (int kill = 0; kill < IN_SNAPSHOT + IN_LOG; kill++) {
      boolean inSnapshot = kill < IN_SNAPSHOT;
      try (RunningSync sync = pipeline.start("--follow", "--checkpoint-every", "100ms")) {
        if (!inSnapshot) {
          sync.await("the snapshot's end", () -> isShown(pipeline, table));
        }
        for (int commits = 1 + random.nextInt(2); commits > 0; commits--) {
          List<String> before = committed(pipeline);
          sync.await("a commit", () -> !committed(pipeline).equals(before));
        }
        Ticker.SYSTEM.sleep(Duration.ofMillis(random.nextInt(inSnapshot ? 40 : 300)));
        if (kill == IN_SNAPSHOT + 2) {
          writer.between(restartSource);
          sync.await("the lost session", () -> sync.output().contains("trying again"));
          List<String> before = committed(pipeline);
          sync.await("a commit after the restart", () -> !committed(pipeline).equals(before));
        }
      }
      if (kill == 0) {
        assertThat(isShown(pipeline, table)).as("the first kill came after the snapshot").isFalse();
      } else if (kill == 2) {
        writer.between(restartSource);
      }
    }
  }

  private static List<String> committed(Pipeline pipeline) {
    return pipeline.rowsSoFar(
        "SELECT sum(records) FROM _headwater_run_streams HAVING sum(records) > 0");
  }

  private static boolean isShown(Pipeline pipeline, String table) {
    return !pipeline.rowsSoFar("SELECT 1 FROM " + table + " LIMIT 1").isEmpty();
  }
}
