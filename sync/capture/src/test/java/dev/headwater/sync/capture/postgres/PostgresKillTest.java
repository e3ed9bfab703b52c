package dev.headwater.sync.capture.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.capture.testing.Kills;
import dev.headwater.sync.capture.testing.Pipeline;
import dev.headwater.sync.capture.testing.Writer;
import dev.headwater.testkit.PostgresServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("full")
@Timeout(900)
class PostgresKillTest {
  private static final int ROWS = 3000;

  @TempDir Path folder;

  @Test
  void theDestinationEndsEqualToTheSource() {
    PostgresServer server = PostgresSource.newServer();
    try (PostgresSource source = new PostgresSource(server, folder)) {
      EveryType.create(source);
      Random seeded = new Random(Kills.SEED);
      source.run(
          IntStream.range(0, ROWS)
              .mapToObj(id -> EveryType.insert(2 * id, seeded))
              .toArray(String[]::new));
      Pipeline pipeline = source.toPostgres().with("chunk_rows", 5L).with("parallel_reads", 2L);
      try (Writer writer =
          new Writer(Kills.SEED, Duration.ofMillis(20), random -> write(source, random))) {
        Kills.inflict(pipeline, "things", writer, server::crashAndRestart);
      }
      pipeline.sync().succeeds();
      EveryType.assertSame(source, pipeline);
      assertThat(
              pipeline.rows(
                  "SELECT count(*) = count(DISTINCT _airbyte_data ->> 'id') FROM _airbyte_raw_things"
                      + " WHERE (_airbyte_data ->> '_ab_cdc_cursor')::bigint = (SELECT min(_ab_cdc_cursor) FROM things_scd)"))
          .as("the snapshot was resumed, and repeated no row")
          .containsExactly("t");
    }
  }

  private static void write(PostgresSource source, Random random) {
    List<String> statements = new ArrayList<>(List.of("BEGIN"));
    int id = random.nextInt(2 * ROWS);
    for (int count = 1 + random.nextInt(6); count > 0; count--) {
      // Changes to one row in one transaction are the hardest to keep in order.
      id = random.nextBoolean() ? id : random.nextInt(2 * ROWS);
      int other = random.nextInt(2 * ROWS);
      statements.add(
          switch (random.nextInt(6)) {
            case 0, 1 -> EveryType.insert(id, random);
            case 2, 3 -> EveryType.update(id, random);
            case 4 -> "DELETE FROM things WHERE id = " + id;
            default ->
                "UPDATE things SET id = %2$s WHERE id = %1$s AND NOT EXISTS (SELECT FROM things WHERE id = %2$s)"
                    .formatted(id, other);
          });
    }
    statements.add(random.nextInt(5) == 0 ? "ROLLBACK" : "COMMIT");
    source.run(statements.toArray(String[]::new));
  }
}
