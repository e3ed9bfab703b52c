package dev.headwater.sync.capture.benchmark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.capture.postgres.PostgresSource;
import dev.headwater.sync.capture.testing.Patience;
import dev.headwater.sync.capture.testing.Pipeline;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Times PostgreSQL as a source, through the launcher. See docs/performance.md. */
class DatabaseBenchmark {
  private static final double SCALE = Double.parseDouble(System.getProperty("scale", "1"));
  private static final int RUNS = Integer.getInteger("runs", 3);
  private static final int ROWS = (int) (1_000_000 * SCALE);
  private static final int CHANGES = ROWS / 2;
  private static final Duration FOLLOWED = Duration.ofSeconds(Math.max(5, (long) (60 * SCALE)));
  private static final String CHECKSUM =
      "SELECT count(*), sum(id), CAST(sum(total * 100) AS bigint), max(note), CAST(max(ordered_on) AS text) FROM ";

  private static final String ORDERS =
      """
      CREATE TABLE orders AS SELECT n::bigint AS id, n % 50000 AS customer_id,
        (ARRAY['open', 'paid', 'shipped'])[n % 3 + 1] AS status, (n % 100000 / 100.0)::numeric(12, 2) AS total,
        n % 2 = 0 AS paid, md5(n::text) AS note, date '2024-01-01' + n % 700 AS ordered_on,
        timestamptz '2024-01-01 00:00Z' + n * interval '1.001 s' AS updated_at
      FROM generate_series(1, ROWS) n"""
          .replace("ROWS", String.valueOf(ROWS));
  private static final String WIDE_ORDERS =
      """
      CREATE TABLE wide_orders AS SELECT *, 'user' || customer_id || '@example.com' AS email,
        md5(note)::uuid AS reference, (total / 5)::numeric(12, 2) AS tax, (id % 9)::int AS items,
        'EUR'::varchar(3) AS currency, updated_at - interval '1 day' AS created_at,
        CASE WHEN paid THEN updated_at END AS paid_at, id % 977 || ' Station Road' AS street
      FROM orders""";

  @TempDir Path folder;

  @Test
  void measure() throws Exception {
    Programs programs = new Programs(folder);
    try (PostgresSource source = new PostgresSource(folder)) {
      source.run(
          ORDERS,
          WIDE_ORDERS,
          "ALTER TABLE orders ADD PRIMARY KEY (id)",
          "ALTER TABLE wide_orders ADD PRIMARY KEY (id)",
          "VACUUM ANALYZE",
          "CHECKPOINT");
      snapshot(programs, source, "orders");
      snapshot(programs, source, "wide_orders");
      changes(programs, source);
      lag(programs, source);
    }
  }

  private void snapshot(Programs programs, PostgresSource source, String table) throws Exception {
    List<Double> ours = new ArrayList<>();
    List<Double> theirs = new ArrayList<>();
    for (int run = 0; run < RUNS; run++) {
      Pipeline own = source.toDuckDb();
      Pipeline other = source.toDuckDb();
      ours.add(programs.time(programs.sync(source.url(), own.destination(), "--stream", table)));
      theirs.add(programs.time(programs.dlt(source.url(), table, Path.of(other.destination()))));
      assertThat(own.rows(CHECKSUM + table)).isEqualTo(source.run(CHECKSUM + table));
      assertThat(other.rows(CHECKSUM + table)).isEqualTo(source.run(CHECKSUM + table));
      source.dropSlots();
    }
    System.out.printf(
        Locale.ROOT,
        "snapshot of %,d %s: %.1f s, and %.1f s by dlt: %.2f times as fast%n",
        ROWS,
        table,
        at(ours, 0.5),
        at(theirs, 0.5),
        at(theirs, 0.5) / at(ours, 0.5));
  }

  private void changes(Programs programs, PostgresSource source) throws Exception {
    Pipeline pipeline = source.toDuckDb();
    List<String> sync = programs.sync(source.url(), pipeline.destination(), "--stream", "orders");
    programs.time(sync);
    String publication = source.slots().get(0);
    source.run("SELECT pg_create_logical_replication_slot('peer', 'pgoutput')");
    List<Double> ours = new ArrayList<>();
    List<Double> theirs = new ArrayList<>();
    for (int run = 0; run < RUNS; run++) {
      source.run(
          """
          DO $$ BEGIN FOR n IN 0..%s LOOP
            UPDATE orders SET total = total + 1 WHERE id BETWEEN n * 10 + 1 AND n * 10 + 10; COMMIT;
          END LOOP; END $$"""
              .formatted(CHANGES / 10 - 1),
          "VACUUM orders",
          "CHECKPOINT");
      String end = source.run("SELECT pg_current_wal_lsn()").get(0);
      ours.add(programs.time(sync));
      theirs.add(
          programs.time(
              List.of(
                  "pg_recvlogical",
                  "--dbname=" + source.url(),
                  "--slot=peer",
                  "--start",
                  "--no-loop",
                  "--endpos=" + end,
                  "--file=/dev/null",
                  "--fsync-interval=0",
                  "--option=proto_version=1",
                  "--option=publication_names=" + publication)));
      assertThat(pipeline.rows(CHECKSUM + "orders")).isEqualTo(source.run(CHECKSUM + "orders"));
    }
    source.dropSlots();
    System.out.printf(
        Locale.ROOT,
        "%,d updates: %,.0f a second into DuckDB's tables, and %,.0f a second to /dev/null by pg_recvlogical%n",
        CHANGES,
        CHANGES / at(ours, 0.5),
        CHANGES / at(theirs, 0.5));
  }

  /** Each transaction stamps one row, whose age in the destination is the lag. */
  private void lag(Programs programs, PostgresSource source) throws Exception {
    source.run(
        "CREATE TABLE pulse (id int PRIMARY KEY, at timestamptz)",
        "INSERT INTO pulse VALUES (1, now())");
    Pipeline pipeline = source.toPostgres();
    List<String> sync =
        programs.sync(
            source.url(), pipeline.destination(), "--stream", "orders", "--stream", "pulse");
    programs.time(sync);
    pipeline.rows("VACUUM ANALYZE");
    pipeline.rows("CHECKPOINT");
    sync.add("--follow");
    Process following = programs.start(sync);
    try (Connection writing = source.connect();
        Connection reading = pipeline.connect()) {
      source.run("UPDATE pulse SET at = 'epoch'");
      Patience.until(
          () -> "the sync", () -> pipeline.rows("SELECT at = 'epoch' FROM pulse").contains("t"));
      source.run("UPDATE pulse SET at = now()");
      Patience.until(
          () -> "the sync", () -> pipeline.rows("SELECT at = 'epoch' FROM pulse").contains("f"));
      List<Double> lags = new ArrayList<>();
      Random random = new Random(1);
      long start = System.nanoTime();
      int transactions = (int) FOLLOWED.toSeconds() * 100;
      for (int done = 0; done < transactions; done++) {
        TimeUnit.NANOSECONDS.sleep(start + done * 10_000_000L - System.nanoTime());
        String ids = random.ints(9, 1, ROWS).mapToObj(String::valueOf).collect(joining(", "));
        number(
            writing,
            "WITH o AS (UPDATE orders SET total = total + 1 WHERE id IN ("
                + ids
                + ")) UPDATE pulse SET at = now() RETURNING 0");
        if (done % 10 == 0) {
          lags.add(number(reading, "SELECT extract(epoch FROM now() - at) FROM pulse"));
        }
      }
      System.out.printf(
          Locale.ROOT,
          "lag into PostgreSQL at %,.0f changes a second: a median of %.1f s, and at most %.1f s%n",
          transactions * 10 / ((System.nanoTime() - start) / 1e9),
          at(lags, 0.5),
          at(lags, 1));
    } finally {
      following.destroy();
      following.waitFor();
    }
  }

  private static double number(Connection session, String sql) throws SQLException {
    try (Statement statement = session.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      result.next();
      return result.getDouble(1);
    }
  }

  private static double at(List<Double> values, double share) {
    return values.stream().sorted().toList().get((int) Math.round(share * (values.size() - 1)));
  }
}
