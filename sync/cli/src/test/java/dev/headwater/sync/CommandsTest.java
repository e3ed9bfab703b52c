package dev.headwater.sync;

import static dev.headwater.sync.testing.ScriptedSource.full;
import static dev.headwater.sync.testing.ScriptedSource.incremental;
import static dev.headwater.sync.testing.ScriptedSource.keyed;
import static dev.headwater.sync.testing.ScriptedSource.record;
import static dev.headwater.sync.testing.ScriptedSource.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.sql.postgres.PostgresAddress;
import dev.headwater.sync.testing.Engine;
import dev.headwater.sync.testing.OnBothDatabases;
import dev.headwater.sync.testing.Result;
import dev.headwater.sync.testing.ScriptedSource;
import dev.headwater.sync.testing.Warehouse;
import dev.headwater.testkit.PostgresServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandsTest {
  @TempDir Path folder;

  @OnBothDatabases
  void runsFlagsWhatStandsOut(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, incremental("s"));
    for (String record :
        List.of(row("s", 1, 1, "a"), row("s", 2, 2, "b"), "", row("s", 3, 3, "c".repeat(2000)))) {
      warehouse.sync(source.sends(record)).succeeds();
    }
    warehouse.rows("UPDATE _headwater_run_streams SET duration_ms = run * 1000");
    warehouse.rows("UPDATE _headwater_runs SET started_at = '2026-03-01 12:00:00+00'");

    assertThat(warehouse.runs().succeeds().out().replaceFirst(".*\n", ""))
        .isEqualTo(
            """
              Run  Started               Status     Stream  Records   Bytes   Time  Notes
                1  2026-03-01T12:00:00Z  succeeded  s             1    23 B  1.0 s
                2  2026-03-01T12:00:00Z  succeeded  s             1    23 B  2.0 s
                3  2026-03-01T12:00:00Z  succeeded  s             0     0 B  3.0 s  ! dropped to zero
                4  2026-03-01T12:00:00Z  succeeded  s             1  2.0 kB  4.0 s  ! bytes jumped 87x, ! duration climbing
            """);
  }

  @OnBothDatabases
  void maxAgeFailsUnlessASyncSucceededInThatTime(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, full("s")).sends();
    warehouse.sync(source, "--schema", "shop").succeeds();
    warehouse.rows("UPDATE shop._headwater_runs SET ended_at = ended_at - INTERVAL '2 hours'");
    warehouse
        .sync(source.then("exit 1"), "--schema", "shop")
        .fails("error: the source ended with status 1");

    warehouse.runs("--max-age", "3h").succeeds();
    warehouse
        .runs("--max-age", "1h")
        .fails("error: no sync of test in shop succeeded in the last 1h");
    warehouse
        .runs("--max-age", "1d", "--name", "other")
        .fails("error: no sync of other has run here");
  }

  @Test
  @Tag("full")
  void aPasswordInTheUrlWorksAndIsNeverShown() {
    Warehouse warehouse = new Warehouse(Engine.POSTGRES, folder);
    String address = warehouse.address();
    for (String to :
        List.of(
            address.replace("@", ":" + PostgresServer.PASSWORD + "@"),
            address.replace("@", ":s3cr%40t%2Fp%3Ass@"),
            address + "?sslmode=disable&password=" + PostgresServer.PASSWORD)) {
      run("runs", "--to", to).succeeds();
    }
    run("runs", "--to", address.replace("@", ":wrong-one@"))
        .fails(
            "error: cannot connect to "
                + address
                + ": FATAL: password authentication failed for user \"tester\"");
  }

  @Test
  void anAtSignInAParameterDoesNotChangeTheHost() {
    for (String password : List.of("secret", "se@cret", "s@e/c@ret", "se@cr?et")) {
      String url = "postgresql://u:" + password + "@127.0.0.1/d?application_name=me@elsewhere";
      assertThat(new PostgresAddress(url, Map.of())).hasToString("postgresql://u@127.0.0.1:5432/d");
    }
  }

  @Test
  void noMistakeQuotesAPassword() {
    String expected =
        "error: --to takes a DuckDB file such as shop.duckdb, or postgresql://user@host/database";
    for (String to :
        List.of(
            "mysql://u:secret@127.0.0.1/d",
            "postgresql:/u:secret@127.0.0.1",
            "host=127.0.0.1 password=secret")) {
      run("runs", "--to", to).fails(expected);
    }
    run("runs", "--to", "postgresql://u:secret@/d")
        .fails(
            "error: --to is not a URL of the form postgresql://user:password@host:port/database");
    String url = "postgresql://u:secret@127.0.0.1/d";
    run("runs", url).ends(2, "error: an argument follows no option; see headwater runs --help");
    assertThat(run("runs", "--too=" + url).err())
        .startsWith("error: unknown option --too")
        .doesNotContain("secret");
    assertThat(run("runs", "--name", "--to=" + url).err())
        .startsWith("error: Expected parameter")
        .doesNotContain("secret");
  }

  @Test
  void misuseAndWrongFilesAreNamed() throws IOException {
    String help = "; see headwater sync --help";
    run("sync", "--to", "x.duckdb")
        .ends(
            2,
            "error: name the source with one of --manifest, --source and --source-command" + help);
    run("sync", "--manifest", "m.yaml")
        .ends(2, "error: name the destination with either --to or --destination-command" + help);
    run("sync", "--source-command", "x", "--to", "x.duckdb")
        .ends(2, "error: this connection needs a --name, which keys its state" + help);
    run(
            "sync",
            "--manifest",
            "m.yaml",
            "--to",
            "x.duckdb",
            "--from",
            "2026-02-01",
            "--until",
            "2026-01-01")
        .ends(2, "error: --from must be before --until" + help);

    Path missing = folder.resolve("missing.duckdb");
    run("runs", "--to", missing).fails("error: " + missing + ": there is no such database");
    Path split = folder.resolve("a;b.duckdb");
    run("sync", "--manifest", "m.yaml", "--to", split)
        .fails("error: " + split + ": DuckDB cannot open a path that holds a semicolon");
    Path csv = Files.writeString(folder.resolve("orders.csv"), "a,b\n1,2\n");
    run("sync", "--manifest", "m.yaml", "--to", csv)
        .fails("error: " + csv + ": this is not a DuckDB database");
    assertThat(csv).hasContent("a,b\n1,2\n");
  }

  @Test
  void aDatabaseMayHaveAnOddPathOrItsSchemasName() {
    ScriptedSource source = new ScriptedSource(folder, keyed("s")).sends(row("s", 1, 1, "x"));
    for (String file : List.of("shop.duckdb", "it's a?b=c \"d\".duckdb")) {
      List<Object> arguments =
          new ArrayList<>(List.of("sync", "--to", folder.resolve(file), "--schema", "shop"));
      arguments.addAll(source.options());
      Result.of(Map.of(), arguments).succeeds();
      assertThat(folder.resolve(file)).exists();
    }
  }

  private static Result run(Object... arguments) {
    return Result.of(Map.of(), List.of(arguments));
  }
}
