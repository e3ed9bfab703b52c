package dev.headwater.sync.capture.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.capture.testing.Kills;
import dev.headwater.sync.capture.testing.Pipeline;
import dev.headwater.sync.capture.testing.Writer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** No change is lost or doubled, wherever the sync is killed. */
@Tag("full")
@Timeout(900)
class MysqlKillsTest {
  private static final int ROWS = 6 << 9;

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void theDestinationEndsEqualToTheSource(Flavour flavour) {
    MysqlSource source = new MysqlSource(flavour, folder);
    EveryType types = new EveryType(flavour);
    source.run(types.create());
    IntStream.range(0, 6).forEach(id -> source.run(EveryType.SESSION, types.insert(id, id)));
    for (int rows = 6; rows < ROWS; rows *= 2) {
      source.run(EveryType.SESSION, types.copy(rows));
    }
    Pipeline pipeline = source.toPostgres().with("chunk_rows", 15L).with("parallel_reads", 2L);
    try (Writer writer =
        new Writer(Kills.SEED, Duration.ofMillis(30), random -> write(source, types, random))) {
      Kills.inflict(pipeline, "things", writer, source.server()::crashAndRestart);
      assertThat(writer.steps()).isPositive();
    }
    pipeline.sync().succeeds();
    types.assertSame(source, pipeline);
  }

  private static void write(MysqlSource source, EveryType types, Random random) {
    List<String> statements = new ArrayList<>(List.of(EveryType.SESSION, "BEGIN"));
    for (int changes = 1 + random.nextInt(4); changes > 0; changes--) {
      int id = random.nextInt(ROWS);
      statements.add(
          switch (random.nextInt(4)) {
            case 0 -> types.insert(id, random.nextInt(6));
            case 1 -> "DELETE FROM things WHERE id = " + id;
            case 2 ->
                "UPDATE IGNORE things SET id = %s WHERE id = %s"
                    .formatted(random.nextInt(2 * ROWS), id);
            default ->
                "UPDATE things SET %s WHERE id BETWEEN %s AND %s"
                    .formatted(types.randomAssignment(random), id, id + 2);
          });
    }
    statements.add(random.nextInt(5) == 0 ? "ROLLBACK" : "COMMIT");
    source.run(statements.toArray(String[]::new));
  }
}
