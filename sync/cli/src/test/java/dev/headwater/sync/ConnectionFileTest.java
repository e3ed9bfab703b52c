package dev.headwater.sync;

import static dev.headwater.sync.testing.ScriptedSource.keyed;
import static dev.headwater.sync.testing.ScriptedSource.row;
import static dev.headwater.sync.testing.ScriptedSource.state;
import static dev.headwater.sync.testing.ScriptedSource.status;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.report.RunLine;
import dev.headwater.sync.report.RunLines;
import dev.headwater.sync.store.RunRecord.Status;
import dev.headwater.sync.testing.Engine;
import dev.headwater.sync.testing.OnBothDatabases;
import dev.headwater.sync.testing.Result;
import dev.headwater.sync.testing.ScriptedApi;
import dev.headwater.sync.testing.ScriptedSource;
import dev.headwater.sync.testing.Shop;
import dev.headwater.sync.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConnectionFileTest {
  private static final String SCRIPT = "{command: sh source.sh, config: config.json}";

  @TempDir Path folder;
  private final Map<String, String> environment = new HashMap<>(Warehouse.ENVIRONMENT);

  @Test
  void aSyncByFlagsMovesOverWithItsState() throws IOException {
    Warehouse warehouse = new Warehouse(Engine.DUCKDB, folder);
    try (Shop shop = new Shop().stock(48)) {
      List<Object> flags = shop.options(folder, 2);
      warehouse.sync(flags, "--stream", "orders").succeeds();
      environment.put("URL", Files.readString(folder.resolve("config.json")).split("\"", -1)[3]);
      write(
          "{manifest: manifest.yaml, config: {url: '${URL}', end: '2026-01-02T23:59:59Z'}}",
          warehouse.address(),
          "streams: {orders: {}}");
      shop.requests.clear();

      assertThat(run("sync").succeeds().out())
          .contains("Run 2 of shop succeeded")
          .doesNotContain("items");
      assertThat(shop.requests).isNotEmpty().noneMatch(request -> request.contains("2026-01-01"));
      assertThat(
              run("sync", "--from", "2026-01-01", "--until", "2026-01-01T05:00:00Z")
                  .succeeds()
                  .out())
          .contains("Run 3");
      warehouse.sync(flags, "--stream", "orders").succeeds();
      assertThat(warehouse.rows("SELECT count(*) FROM orders")).containsExactly("48");
    }
  }

  @OnBothDatabases
  void aDryRunPrintsThePlanAndLeavesNoTrace(Engine engine) throws IOException {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = source();
    write(SCRIPT, warehouse.address(), "after: touch ran");

    assertThat(run("sync", "--dry-run").succeeds().out())
        .containsPattern("s +s +deduplicate +id +at +the beginning");
    assertThat(folder).isDirectoryNotContaining("glob:**{.duckdb,ran,.headwater,given-state}");
    assertThat(
            warehouse.rows(
                "SELECT table_name FROM information_schema.tables WHERE table_schema = current_schema()"))
        .isEmpty();

    run("sync").succeeds();
    List<String> before = warehouse.rows("SELECT * FROM _headwater_streams");
    assertThat(run("sync", "--dry-run").succeeds().out()).contains("the saved state");
    assertThat(lines(run("sync", "--dry-run", "--refresh", "--format", "json")))
        .contains(
            new RunLine.Plan(
                List.of(
                    new RunLine.Planned(
                        "s",
                        "s",
                        "deduplicate",
                        List.of("id"),
                        "at",
                        RunLine.Start.BEGINNING,
                        List.of(),
                        List.of())),
                true));
    source.offers(keyed("s").replace(", v: {type: string}", ""));
    run("sync", "--dry-run")
        .fails(
            "error: s: the field \"v\" was removed; nothing was written. To go on, add --accept-schema-change");
    run("sync", "--dry-run", "--accept-schema-change")
        .succeeds("s: the field \"v\" was removed (accepted)");
    assertThat(warehouse.rows("SELECT * FROM _headwater_streams")).isEqualTo(before);
    assertThat(warehouse.rows("SELECT count(*) FROM _headwater_runs")).containsExactly("1");
  }

  @Test
  void theResultCarriesFlagsAndSchemaChangesAndSoDoesTheHistory() throws IOException {
    ScriptedSource source = source();
    write(SCRIPT, "d.duckdb", "");
    run("runs", "--format", "json").succeeds();
    RunLine.Result first = result();
    assertThat(first.status()).isEqualTo(Status.SUCCEEDED);
    assertThat(first.records()).isEqualTo(1);

    source.sends(status("s", "COMPLETE"));
    assertThat(result().flags()).containsExactly(new RunLine.Flag("s", "dropped to zero"));

    source.offers(keyed("s").replace(", v: {type: string}", ""));
    RunLine.Result stopped = result();
    assertThat(stopped.retryable()).isFalse();
    assertThat(stopped.schemaChanges())
        .containsExactly(new RunLine.SchemaChange("s", List.of("the field \"v\" was removed")));
    assertThat(stopped.errors())
        .singleElement()
        .matches(error -> "SCHEMA_CHANGED".equals(error.code()) && !error.text().contains("--"));

    assertThat(lines(run("runs", "--format", "json").succeeds()))
        .map(RunLine.Result.class::cast)
        .map(run -> run.run() + " " + run.status() + " " + run.flags().size())
        .containsExactly("1 SUCCEEDED 0", "2 SUCCEEDED 1", "3 FAILED 0");
  }

  @Test
  void theResultCarriesDoubts() throws IOException {
    try (ScriptedApi api = new ScriptedApi(folder)) {
      api.answers(ScriptedApi.Answer.cutShort("id: 1"));
      write("{manifest: manifest.yaml}", "d.duckdb", "");
      assertThat(result().doubts()).extracting(RunLine.Doubt::code).containsExactly("more-pages");
    }
  }

  @Test
  void everyMissingSecretIsNamedBeforeAnythingRuns() throws IOException {
    Path file =
        write(
            "{command: touch ran, config: {a: '${A}', b: '${file:b.txt}'}}",
            "d.duckdb",
            "alerts: {webhook: '${HOOK}'}");

    assertThat(run("sync").err().lines())
        .satisfiesExactly(
            line ->
                assertThat(line)
                    .isEqualTo("error: " + file + ":2:42: the environment variable A is not set"),
            line -> assertThat(line).contains(":2:53: ", "b.txt"),
            line -> assertThat(line).contains(":4:19: ", "HOOK"));
    assertThat(result().errors())
        .extracting(RunLine.Message::code)
        .containsOnly("SECRET_MISSING")
        .hasSize(3);
    assertThat(folder).isDirectoryNotContaining("glob:**{.duckdb,ran}");
  }

  @Test
  void theCommandAfterRunsInTheFolderWithItsOutputMaskedAndItsFailureCoded() throws IOException {
    ScriptedSource source = source();
    environment.put("PLAIN", "of-the-environment");
    write(
        "{command: sh source.sh, config: {plain: '${PLAIN}', password: hunter2}}",
        "d.duckdb",
        "after: cat; ls d.duckdb; echo $PLAIN hunter2 >&2; exit 3");

    Result run = run("sync", "--format", "json").fails();
    assertThat(run.out()).doesNotContain("of-the-environment", "hunter2");
    assertThat(lines(run))
        .filteredOn(RunLine.Message.class::isInstance)
        .extracting("text")
        .startsWith("d.duckdb", "**** ****");
    RunLine.Result result = last(run);
    assertThat(result.status()).isEqualTo(Status.FAILED);
    assertThat(result.retryable()).isFalse();
    assertThat(result.records()).isEqualTo(1);
    assertThat(result.errors())
        .singleElement()
        .matches(
            error ->
                "AFTER_FAILED".equals(error.code())
                    && error.text().endsWith("status 3: **** ****"));

    source.then("exit 1");
    assertThat(result().errors())
        .extracting(RunLine.Message::code)
        .isNotEmpty()
        .doesNotContain("AFTER_FAILED");
  }

  @OnBothDatabases
  void aFailedCommandAfterFailsTheRunInTheHistory(Engine engine) throws IOException {
    source();
    write(SCRIPT, new Warehouse(engine, folder).address(), "after: test -f mended");
    assertThat(run("sync").exit()).isEqualTo(1);
    assertThat(run("runs", "--check").err())
        .contains("run 1 failed", "the command after the sync ended with status 1");

    Files.createFile(folder.resolve("mended"));
    run("sync").succeeds();
    run("runs", "--check").succeeds();
  }

  @Test
  void onlyAWholeSyncIsNotedForTheServer() throws IOException {
    source();
    write(SCRIPT, "d.duckdb", "");
    Path mark =
        Files.createDirectories(folder.resolve(".headwater/schedule")).resolve("shop.synced");
    run("sync", "--dry-run").succeeds();
    run("sync", "--stream", "s").succeeds();
    assertThat(mark).doesNotExist();
    run("sync").succeeds();
    assertThat(mark).exists();
  }

  @Test
  void aDryRunRefusesAScheduleThatTheSchedulerWould() throws IOException {
    Path file = write(SCRIPT, "d.duckdb", "schedule: 0 25 * * *");
    assertThat(run("sync", "--dry-run").err()).contains(file + ":4:11: ", "is no schedule");
  }

  @Test
  void aMisspeltStreamNeverLetsItsFieldsThrough() throws IOException {
    source().offers(keyed("customers"));
    Path file = write(SCRIPT, "d.duckdb", "streams:\n  '*': {}\n  custmers:\n    exclude: [v]");
    run("sync")
        .fails(
            "error: "
                + file
                + ":6:3: this sync has no stream \"custmers\"; did you mean customers?");
    assertThat(folder.resolve("d.duckdb")).doesNotExist();
  }

  @Test
  void aFileAndFlagsChooseAlike() throws IOException {
    ScriptedSource source = source();
    write(
        SCRIPT,
        "d.duckdb",
        "defaults: {exclude: [v]}\nstreams: {s: {mode: append, key: [id, at]}}");
    Result byFlags =
        new Warehouse(Engine.DUCKDB, folder)
            .sync(
                source,
                "--dry-run",
                "--exclude",
                "v",
                "--mode",
                "s:append",
                "--key",
                "s:id",
                "--key",
                "s:at");
    assertThat(run("sync", "--dry-run").out())
        .isEqualTo(byFlags.out())
        .containsPattern("append +id, at +at +the beginning +excludes v");
    assertThat(run("sync", "--hash", "v").err()).contains("--hash does not go with --connection");
    assertThat(new Warehouse(Engine.DUCKDB, folder).sync(source, "--exclude", "s:").exit())
        .isEqualTo(2);
    assertThat(run("sync", "--python", "p").exit()).isEqualTo(2);
  }

  @Test
  void aModeThatTheStreamCannotHaveNamesItsLine() throws IOException {
    source().offers(ScriptedSource.full("s"));
    Path file = write(SCRIPT, "d.duckdb", "streams: {s: {mode: append}}");
    run("sync")
        .fails(
            "error: "
                + file
                + ":4:11: s cannot be read incrementally; choose the mode overwrite or full_append");
  }

  @Test
  void aDestinationsCommandGetsItsSecretsTyped() throws IOException {
    ScriptedSource source = source();
    source.write("port.jsonl", ScriptedSource.spec("port: {type: integer}") + "\n");
    source.write(
        "load.sh", "[ $1 = spec ] && exec cat port.jsonl; cp $3 load-config; grep '\"STATE\"'");
    source.write(
        "shop.connection.yaml",
        "version: 1\nsource: %s\ndestination: {command: sh load.sh, config: {port: '${PORT}'}, state_dir: state}"
            .formatted(SCRIPT));
    environment.put("PORT", "5432");

    run("sync", "--dry-run").succeeds();
    assertThat(folder.resolve("state")).doesNotExist();
    run("sync").succeeds();
    assertThat(folder.resolve("load-config")).hasContent("{\"port\":5432}");
    assertThat(run("runs").succeeds().out()).contains("succeeded");
  }

  private ScriptedSource source() {
    return new ScriptedSource(folder, keyed("s"))
        .sends(row("s", 1, 1, "a"), state("s", "at: 1"), status("s", "COMPLETE"));
  }

  private Path write(String source, String to, String more) throws IOException {
    return Files.writeString(
        folder.resolve("shop.connection.yaml"),
        "version: 1\nsource: %s\ndestination: {to: '%s'}\n%s\n".formatted(source, to, more));
  }

  private Result run(String command, String... flags) {
    List<Object> arguments =
        new ArrayList<>(List.of(command, "--connection", folder.resolve("shop.connection.yaml")));
    arguments.addAll(List.of(flags));
    return Result.of(environment, arguments);
  }

  private RunLine.Result result() {
    return last(run("sync", "--format", "json"));
  }

  private static RunLine.Result last(Result run) {
    List<RunLine> lines = lines(run);
    return (RunLine.Result) lines.get(lines.size() - 1);
  }

  private static List<RunLine> lines(Result run) {
    assertThat(run.err()).isEmpty();
    return run.out().lines().map(line -> RunLines.read(line).orElseThrow()).toList();
  }
}
