package dev.headwater.sync.capture.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.capture.testing.Kills;
import dev.headwater.sync.capture.testing.Pipeline;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("full")
@Timeout(300)
class PostgresTypesTest {
  @TempDir Path folder;

  @Test
  void theSnapshotAndTheLogGiveTheSourcesValues() {
    try (PostgresSource source = new PostgresSource(folder)) {
      EveryType.create(source);
      // Neither kind of session may print values as the database would have it.
      String database = "ALTER DATABASE " + source.run("SELECT current_database()").get(0);
      source.run(
          database + " SET IntervalStyle = 'sql_standard'",
          database + " SET bytea_output = 'escape'",
          database + " SET extra_float_digits = -3",
          database + " SET TimeZone = 'Asia/Kathmandu'");
      Pipeline pipeline = source.toPostgres();
      for (int first : List.of(0, 100)) {
        Random random = new Random(Kills.SEED);
        source.run(
            IntStream.range(first, first + 40)
                .mapToObj(id -> EveryType.insert(id, random))
                .toArray(String[]::new));
        assertThat(pipeline.sync().succeeds().err()).doesNotContain("things");
      }
      EveryType.assertSame(source, pipeline);
      String records =
          "SELECT regexp_replace(_airbyte_data::text, '^..id.:[0-9]+|,._ab_cdc_lsn.*', '', 'g') FROM _airbyte_raw_things WHERE (_airbyte_data ->> 'id')::int %s ORDER BY (_airbyte_data ->> 'id')::int";
      assertThat(pipeline.rows(records.formatted(">= 100")))
          .hasSize(40)
          .isEqualTo(pipeline.rows(records.formatted("< 100")));
    }
  }

  @Test
  void duckDbHasAColumnOfEachType() {
    try (PostgresSource source = new PostgresSource(folder)) {
      EveryType.create(source);
      Random random = new Random(Kills.SEED);
      source.run(
          IntStream.range(0, 40)
              .mapToObj(id -> EveryType.insert(id, random))
              .toArray(String[]::new));
      Pipeline pipeline = source.toDuckDb();
      pipeline.sync().succeeds();
      assertThat(pipeline.rows("SELECT _airbyte_meta FROM things WHERE _airbyte_meta IS NOT NULL"))
          .isEmpty();
      assertThat(pipeline.rows("SELECT column_name, column_type FROM (DESCRIBE things)"))
          .contains(
              "big BIGINT",
              "price DECIMAL(38,18)",
              "huge DECIMAL(38,0)",
              "twice DOUBLE",
              "moment TIMESTAMP",
              "instant TIMESTAMP WITH TIME ZONE",
              "numbers JSON",
              "_ab_cdc_lsn BIGINT");
      assertThat(pipeline.rows("SELECT max(big), max(huge), max(exact), min(twice) FROM things"))
          .containsExactly(
              "9223372036854775807 "
                  + "9".repeat(38)
                  + " 12345678901234567890.123456789012345678 1.0E-300");
    }
  }

  @Test
  void whatNoColumnHoldsIsKeptAndCounted() {
    try (PostgresSource source = new PostgresSource(folder)) {
      source.run(
          "CREATE TABLE odd (id int PRIMARY KEY, ratio float8, until timestamptz)",
          "INSERT INTO odd VALUES (1, 'NaN', 'infinity')");
      Pipeline pipeline = source.toDuckDb();
      pipeline.sync().succeedsSaying("\"ratio\" is null in 1 row", "\"until\" is null in 1 row");
      assertThat(
              pipeline.rows(
                  "SELECT _airbyte_data ->> 'ratio', _airbyte_data ->> 'until' FROM _airbyte_raw_odd"))
          .containsExactly("NaN infinity");
    }
  }
}
