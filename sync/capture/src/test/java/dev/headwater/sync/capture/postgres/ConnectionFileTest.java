package dev.headwater.sync.capture.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.cli.Shell;
import dev.headwater.sync.capture.testing.Outcome;
import dev.headwater.sync.cli.SyncRunner;
import dev.headwater.sync.report.RunLine;
import dev.headwater.sync.report.RunLines;
import dev.headwater.testkit.PostgresServer;
import dev.headwater.time.Ticker;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A connection's file whose source is PostgreSQL. */
@Tag("full")
@Timeout(300)
class ConnectionFileTest {
  private final Map<String, String> environment =
      new HashMap<>(
          Map.of("SHOP_PASSWORD", PostgresServer.PASSWORD, "KEY", "a-key-for-the-hashed-fields"));

  @TempDir Path folder;
  private PostgresSource source;
  private Path file;

  @BeforeEach
  void openShop() {
    source = new PostgresSource(folder);
    source.run(
        "CREATE TABLE orders (id int PRIMARY KEY, note text)",
        "INSERT INTO orders VALUES (1, 'one'), (2, 'two')");
    file = folder.resolve("shop.connection.yaml");
  }

  @AfterEach
  void closeShop() {
    source.close();
  }

  @Test
  void itSyncsReportsItsBacklogAndDropsItsSlotWithoutOtherSecrets() throws IOException {
    write("{tables: [orders]}", "hash_key: ${KEY}\nstreams: {orders: {hash: [note]}}");
    assertThat(run("sync", "--dry-run").succeeds().out()).contains("orders", "hashes note");
    assertThat(source.slots()).isEmpty();

    Outcome first = run("sync").succeeds();
    assertThat(first.out())
        .containsPattern("Backlog: .+ behind the database's log, of which .+B is retained.\n");
    assertThat(first.err()).doesNotContain("which is more than");

    List<RunLine> lines =
        run("sync", "--refresh", "--format=json")
            .succeeds()
            .out()
            .lines()
            .map(line -> RunLines.read(line).orElseThrow())
            .toList();
    RunLine.Result result = (RunLine.Result) lines.get(lines.size() - 1);
    assertThat(result.records()).isEqualTo(2);
    assertThat(lines)
        .filteredOn(RunLine.Backlog.class::isInstance)
        .last()
        .isEqualTo(result.backlog());

    environment.remove("KEY");
    run("sync").failsSaying("KEY is not set");
    run("sync", "--drop-slot").succeedsSaying("dropped the replication slot");
    assertThat(source.slots()).isEmpty();
  }

  @Test
  void aRunWarnsAboveItsLimitAndForgettingItNamesTheSlot() throws IOException {
    write("{}", "alerts: {max_retained: 0.001kB}");
    run("sync").succeedsSaying("of its log for this connection, which is more than 1 B");

    String said = run("runs", "--forget=shop").succeedsSaying("still holds the source's log").err();
    assertThat(source.slots()).hasSize(1);
    source.run(said.substring(said.indexOf("SELECT")));
    assertThat(source.slots()).isEmpty();
  }

  @Test
  void aDryRunRepeatsTheWarningsThatLaterRunsLeaveOut() throws IOException {
    write("{}", "");
    run("sync").succeedsSaying("max_slot_wal_keep_size");
    assertThat(run("sync").succeeds().err()).doesNotContain("max_slot_wal_keep_size");
    run("sync", "--dry-run").succeedsSaying("max_slot_wal_keep_size");
  }

  @Test
  void aRenamedFileDoesNotPassForHavingDroppedItsSlot() throws IOException {
    write("{}", "");
    run("sync", "--drop-slot").succeedsSaying("has no replication slot");
    run("sync").succeeds();
    file = Files.move(file, folder.resolve("store.connection.yaml"));

    String said = run("sync", "--drop-slot").failsSaying("was renamed").err();
    assertThat(source.slots()).hasSize(1);
    source.run(said.substring(said.indexOf("SELECT")));
    assertThat(source.slots()).isEmpty();
  }

  @Test
  void onlyTheSlotThatWasReadIsDropped() throws IOException {
    write("{slot: of_shop}", "");
    run("sync").succeeds();
    Path original = file;
    file = Files.copy(file, folder.resolve("copy.connection.yaml"));
    run("sync", "--drop-slot").failsSaying("has of_shop, which another connection may need");

    file = original;
    write("{slot: another}", "");
    run("sync", "--drop-slot").failsSaying("has read the replication slot of_shop");

    write("{slot: of_shop}", "");
    Files.writeString(file, Files.readString(file).replaceFirst("(:\\d+)/\\w+", "$1/postgres"));
    run("sync", "--drop-slot").failsSaying("of_shop was made in another database");
    assertThat(source.slots()).containsExactly("of_shop");

    write("{slot: of_shop}", "");
    run("sync", "--drop-slot").succeedsSaying("dropped the replication slot of_shop");
  }

  @Test
  void aMistakeInTheConfigNamesItsLine() throws IOException {
    write("{chunk_rows: many}", "");
    run("sync").failsSaying(file + ":4:24: \"chunk_rows\" takes a number");
    write("{tabels: [orders]}", "");
    run("sync").failsSaying(file + ":4:", "did you mean tables?");
    write("{tables: [order]}", "");
    run("sync").failsSaying(file + ":4:20: \"tables\" names \"order\"");
    run("sync", "--from=2026-01-01").failsSaying(file + ":3:13: only a manifest can be backfilled");
  }

  private void write(String config, String more) throws IOException {
    Files.writeString(
        file,
        "version: 1\nsource:\n  database: %s\n  config: %s\ndestination: {to: shop.duckdb}\n%s\n"
            .formatted(source.url().replace("@", ":${SHOP_PASSWORD}@"), config, more));
  }

  private Outcome run(String command, String... options) {
    List<String> arguments = new ArrayList<>(List.of(command, "--connection=" + file));
    arguments.addAll(List.of(options));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Shell shell =
        new Shell(environment, out, new PrintStream(err, true, UTF_8), false, Ticker.SYSTEM);
    int exit = SyncRunner.run(arguments.toArray(String[]::new), shell);
    assertThat(out.toString(UTF_8) + err.toString(UTF_8)).doesNotContain("s3cr");
    return new Outcome(exit, out.toString(UTF_8), err.toString(UTF_8));
  }
}
