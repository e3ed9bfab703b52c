package dev.headwater.sync.capture.cli;

import static dev.headwater.failure.Failure.Kind.CONFIG_ERROR;
import static dev.headwater.failure.Failure.Kind.TRANSIENT_ERROR;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.cli.Shell;
import dev.headwater.protocol.Checkpoint;
import dev.headwater.protocol.Message;
import dev.headwater.protocol.Message.CatalogMessage;
import dev.headwater.protocol.Message.ConnectionStatusMessage;
import dev.headwater.protocol.Message.RecordMessage;
import dev.headwater.protocol.Message.StateMessage;
import dev.headwater.protocol.StreamId;
import dev.headwater.sync.capture.postgres.PostgresSource;
import dev.headwater.sync.capture.read.LogState;
import dev.headwater.sync.capture.testing.Patience;
import dev.headwater.sync.capture.testing.Pipeline;
import dev.headwater.sync.cli.SyncRunner;
import dev.headwater.testkit.PostgresServer;
import dev.headwater.time.Ticker;
import dev.headwater.value.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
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
import org.junit.jupiter.api.io.TempDir;

/** Runs the source as Airbyte's platform does, against a real PostgreSQL. */
@Tag("full")
class PlainSourceTest {
  private final Map<String, Object> config = new HashMap<>();

  @TempDir Path folder;
  private PostgresSource source;

  @BeforeEach
  void makeTables() {
    source = new PostgresSource(folder);
    source.run(
        "CREATE TABLE orders (id int PRIMARY KEY, note text)",
        "CREATE SCHEMA shop",
        "CREATE TABLE shop.people (id int PRIMARY KEY, note text)",
        "INSERT INTO orders VALUES (1, 'new'), (2, 'new')",
        "INSERT INTO shop.people VALUES (1, 'Ada')");
    config.put("url", source.url());
    config.put("password", PostgresServer.PASSWORD);
  }

  @AfterEach
  void dropSlots() {
    source.close();
  }

  @Test
  void aSecondReadGivesTheChangesSinceTheFirst() {
    Printed first = run("read").succeeds();
    assertThat(first.records())
        .containsExactlyInAnyOrder("orders 1 new", "orders 2 new", "people 1 Ada");
    assertThat(first.statuses("orders")).containsExactly("STARTED", "RUNNING", "COMPLETE");
    assertThat(first.state().kind()).isEqualTo(Checkpoint.Kind.GLOBAL);
    assertStatesCountTheirRecords(first);

    source.run("UPDATE orders SET note = 'paid' WHERE id = 1", "DELETE FROM orders WHERE id = 2");
    Printed second = run("read", "--state=" + write(first.out())).succeeds();
    assertThat(second.records()).containsExactly("orders 1 paid", "orders 2 deleted");
    assertThat(second.statuses("people")).containsExactly("STARTED", "COMPLETE");
    assertThat(second.logs()).anyMatch(log -> log.matches("INFO .* keeps \\d+ bytes of log.*"));
    assertStatesCountTheirRecords(second);
    assertThat(readFrom(second.state()).succeeds().records()).isEmpty();
  }

  @Test
  void theSlotMovesOnlyToTheStateThatWasGiven() {
    Checkpoint first = run("read").succeeds().state();
    assertThat(confirmed()).isLessThan(placeOf(first));

    source.run("DELETE FROM orders WHERE id = 2");
    Checkpoint second = readFrom(first).succeeds().state();
    assertThat(confirmed()).isEqualTo(placeOf(first)).isLessThan(placeOf(second));
    assertThat(readFrom(first).succeeds().records()).containsExactly("orders 2 deleted");
    assertThat(confirmed()).isEqualTo(placeOf(first));

    readFrom(second).succeeds();
    assertThat(confirmed()).isEqualTo(placeOf(second));
    Printed behind =
        readFrom(first).fails(CONFIG_ERROR, "ahead of the saved", "Refresh the whole connection");
    assertThat(behind.statuses("orders")).containsExactly("STARTED", "INCOMPLETE");
    assertThat(behind.all(StateMessage.class)).isEmpty();
  }

  @Test
  void aClearedStreamAloneGetsASnapshot() {
    Checkpoint first = run("read").succeeds().state();
    source.run("INSERT INTO shop.people VALUES (2, 'Grace')");
    assertThat(readFrom(without("orders", first)).succeeds().records())
        .containsExactlyInAnyOrder("orders 1 new", "orders 2 new", "people 2 Grace");
  }

  @Test
  void truncateStopsTheReadUntilTheStreamIsRefreshed() {
    Checkpoint first = run("read").succeeds().state();
    source.run("TRUNCATE orders", "INSERT INTO orders VALUES (3, 'new')");
    Printed stopped =
        readFrom(first).fails(CONFIG_ERROR, "orders", "truncated", "Refresh this stream");
    Checkpoint last = readFrom(stopped.state()).fails(CONFIG_ERROR, "orders", "truncated").state();
    assertThat(readFrom(without("orders", last)).succeeds().records())
        .containsExactly("orders 3 new");
  }

  @Test
  void aTableThatChangesInMidReadAsksForAnotherAttempt() {
    ByteArrayOutputStream out =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void flush() {
            if (toString(UTF_8).contains("\"STATE\"")) {
              source.run("ALTER TABLE orders ADD IF NOT EXISTS total int");
            }
          }
        };
    Printed cut =
        Printed.by(out, Map.of(), "read", "--config=" + write(Json.print(config)))
            .fails(TRANSIENT_ERROR, "read again from the last state");
    List<String> records = new ArrayList<>(cut.records());
    records.addAll(readFrom(cut.state()).succeeds().records());
    assertThat(records).contains("orders 1 new", "orders 2 new", "people 1 Ada");
  }

  @Test
  void aCatalogChoosesStreamsAndModes() {
    String catalog =
        write(
            """
            {"streams": [
              {"stream": {"name": "orders"}, "sync_mode": "incremental"},
              {"stream": {"name": "people", "namespace": "shop"}, "sync_mode": "full_refresh", "destination_sync_mode": "append_dedup"},
              {"stream": {"name": "gone"}}]}""");
    Printed first = run("read", "--catalog=" + catalog).succeeds();
    assertThat(first.statuses("gone")).containsExactly("INCOMPLETE");
    assertStatesCountTheirRecords(first);
    assertThat(run("read", "--catalog=" + catalog, "--state=" + write(first.out())).records())
        .containsExactly("people 1 Ada");

    run("read", "--catalog=" + write("{\"streams\": [{\"stream\": {\"name\": \"order\"}}]}"))
        .fails(CONFIG_ERROR, "offers no stream order; did you mean orders?");
  }

  @Test
  void withoutTheLogEachStreamHasItsOwnState() {
    config.put("log", false);
    String catalog =
        write("{\"streams\": [{\"stream\": {\"name\": \"orders\"}, \"cursor_field\": [\"id\"]}]}");
    Printed first = run("read", "--catalog=" + catalog).succeeds();
    assertThat(first.state().kind()).isEqualTo(Checkpoint.Kind.STREAM);
    assertStatesCountTheirRecords(first);
    source.run("INSERT INTO orders VALUES (3, 'new')");
    assertThat(run("read", "--catalog=" + catalog, "--state=" + write(first.out())).records())
        .contains("orders 3 new")
        .doesNotContain("orders 1 new");
    assertThat(source.slots()).isEmpty();
  }

  @Test
  void checkAndDiscoverChangeNothing() {
    Printed checked = run("check").succeeds();
    assertThat(checked.all(ConnectionStatusMessage.class))
        .containsExactly(new ConnectionStatusMessage(true, ""));
    assertThat(checked.logs()).anyMatch(log -> log.startsWith("WARN max_slot_wal_keep_size"));
    assertThat(run("discover").succeeds().all(CatalogMessage.class).get(0).streams())
        .extracting(stream -> stream.id().toString())
        .containsExactly("orders", "shop.people");
    assertThat(source.slots()).isEmpty();
    assertThat(source.run("SELECT pubname FROM pg_publication")).isEmpty();
  }

  @Test
  void checkNamesAllThatIsMissing() {
    source.run("CREATE ROLE plain_reader LOGIN PASSWORD 'plain-secret'");
    config.put("url", source.url().replace("tester@", "plain_reader@"));
    config.put("password", "plain-secret");
    ConnectionStatusMessage status =
        run("check").succeeds().all(ConnectionStatusMessage.class).get(0);
    assertThat(status.succeeded()).isFalse();
    assertThat(status.message()).contains("REPLICATION", "GRANT SELECT");
    run("read").fails(CONFIG_ERROR, "Fix: ");
  }

  @Test
  void aPasswordIsMaskedWhereTheServerRepeatsIt() {
    config.put("url", source.url().replace("tester@", "same-as-password@"));
    config.put("password", "same-as-password");
    assertThat(run("check").out()).contains("FAILED", "****").doesNotContain("same-as-password");
    assertThat(run("read").out()).contains("ERROR", "****").doesNotContain("same-as-password");
  }

  @Test
  void syncRunsItAsAnySourceCommand() {
    Pipeline pipeline = source.toDuckDb();
    syncByCommand(pipeline);
    source.run("UPDATE orders SET id = 5 WHERE id = 1", "DELETE FROM orders WHERE id = 2");
    syncByCommand(pipeline);
    assertThat(pipeline.rows("SELECT id, note FROM orders")).containsExactly("5 new");
  }

  private void syncByCommand(Pipeline pipeline) {
    String command =
        "'%s/bin/java' -XX:TieredStopAtLevel=1 @'%s' %s source-database"
            .formatted(
                System.getProperty("java.home"),
                write("-cp \"" + System.getProperty("java.class.path") + "\""),
                SourceRunner.class.getName());
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    String[] arguments = {
      "sync",
      "--name=shop",
      "--source-command=" + command,
      "--config=" + write(Json.print(config)),
      "--to=" + pipeline.destination()
    };
    Shell shell =
        new Shell(System.getenv(), out, new PrintStream(out, true, UTF_8), false, Ticker.SYSTEM);
    int exit = SyncRunner.run(arguments, shell);
    assertThat(exit).as(out.toString(UTF_8)).isZero();
  }

  private static void assertStatesCountTheirRecords(Printed printed) {
    long records = 0;
    for (Message message : printed.messages()) {
      if (message instanceof RecordMessage) {
        records++;
      } else if (message instanceof StateMessage state) {
        assertThat(state.recordCount()).isEqualTo(records);
        records = 0;
      }
    }
    assertThat(records).isZero();
  }

  private static Checkpoint without(String stream, Checkpoint state) {
    Map<StreamId, Object> streams = new HashMap<>(state.streams());
    streams.put(StreamId.of(stream), null);
    return new Checkpoint(state.kind(), state.shared(), streams);
  }

  private static long placeOf(Checkpoint state) {
    return LogState.positionIn(state.shared()).order();
  }

  private long confirmed() {
    String sql =
        "SELECT confirmed_flush_lsn - '0/0' FROM pg_replication_slots WHERE database = current_database() AND NOT active";
    Patience.until(() -> "the slot to be free", () -> !source.run(sql).isEmpty());
    return Long.parseLong(source.run(sql).get(0));
  }

  private Printed readFrom(Checkpoint state) {
    return run("read", "--state=" + write(Json.print(state.asStateFile())));
  }

  private Printed run(String... arguments) {
    List<String> line = new ArrayList<>(List.of(arguments));
    line.add("--config=" + write(Json.print(config)));
    return Printed.by(Map.of(), line.toArray(String[]::new));
  }

  private String write(String text) {
    try {
      return Files.writeString(Files.createTempFile(folder, "input", ".json"), text).toString();
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }
}
