package dev.headwater.sync;

import static dev.headwater.sync.testing.ScriptedSource.full;
import static dev.headwater.sync.testing.ScriptedSource.keyed;
import static dev.headwater.sync.testing.ScriptedSource.row;
import static dev.headwater.sync.testing.ScriptedSource.state;
import static dev.headwater.sync.testing.ScriptedSource.status;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.testing.Engine;
import dev.headwater.sync.testing.PythonConnectors;
import dev.headwater.sync.testing.Result;
import dev.headwater.sync.testing.ScriptedSource;
import dev.headwater.sync.testing.Warehouse;
import dev.headwater.value.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("full")
@Timeout(600)
class PythonConnectorsTest {
  @TempDir Path folder;

  @BeforeAll
  static void install() throws InterruptedException {
    PythonConnectors.install();
  }

  @Test
  void fakerFillsTypedTablesAndResumesFromItsState() throws IOException {
    Warehouse warehouse = new Warehouse(Engine.DUCKDB, folder);
    Path config =
        Files.writeString(
            folder.resolve("faker.json"),
            "{\"count\": 30, \"seed\": 1, \"records_per_slice\": 10, \"parallelism\": 1, \"always_updated\": false}");
    List<Object> arguments =
        List.of(
            "sync",
            "--name",
            "faker",
            "--source-command",
            PythonConnectors.faker(),
            "--config",
            config,
            "--to",
            warehouse.address());

    Result first = Result.of(PythonConnectors.ENVIRONMENT, arguments);
    assertThat(first.exit()).as(first.err()).isZero();
    assertThat(first.err()).doesNotContain("in doubt");
    assertThat(warehouse.rows("SELECT count(*), max(id), typeof(max(updated_at)) FROM users"))
        .containsExactly("30 30 TIMESTAMP WITH TIME ZONE");
    assertThat(warehouse.tables()).contains("products_scd", "purchases_scd");

    assertThat(Result.of(PythonConnectors.ENVIRONMENT, arguments).succeeds().out())
        .contains("0 records committed");
    assertThat(warehouse.rows("SELECT count(*) FROM _airbyte_raw_users")).containsExactly("30");
  }

  @Test
  void aDestinationReplacesRowsFromANewStateFolderAndOutlivesAFailedStream() throws IOException {
    String whole = full("whole") + ", supported_sync_modes: [full_refresh]";
    ScriptedSource source = new ScriptedSource(folder, whole, keyed("growing"));
    source.sends(row("whole", 1, 1, "old"), row("growing", 1, 1, "x"), state("growing", "at: 1"));
    sync(source, folder, "first").succeeds();

    source.sends(
        row("whole", 2, 2, "new"), status("whole", "COMPLETE"), status("growing", "INCOMPLETE"));
    Result result = sync(source, folder, "second");

    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.err()).contains("no status for ['growing']").doesNotContain("unexpected");
    assertThat(Files.readAllLines(folder.resolve("whole.jsonl")))
        .singleElement()
        .asString()
        .contains("new");
    assertThat(Files.readAllLines(folder.resolve("growing.jsonl"))).hasSize(1);
  }

  @Test
  void aDestinationsRealErrorIsShownWithoutItsSecretAndNoStateIsSaved() {
    ScriptedSource source = new ScriptedSource(folder, keyed("s"));
    source.sends(row("s", 1, 1, "x"), state("s", "at: 1"));
    Result result = sync(source, folder.resolve("made-up-secret"), "state");

    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.err())
        .containsPattern("error: destination: .*No such file or directory: '\\*{4}/s.jsonl'")
        .contains("\n  Traceback")
        .doesNotContain("made-up-secret");
    sync(source, folder, "state").succeeds();
    assertThat(source.givenState()).isEqualTo("none");
  }

  private Result sync(ScriptedSource source, Path output, String stateFolder) {
    Path config = source.write("destination.json", Json.print(Map.of("folder", output.toString())));
    List<Object> arguments =
        new ArrayList<>(
            List.of(
                "sync",
                "--destination-command",
                PythonConnectors.destination(),
                "--destination-config",
                config,
                "--state-dir",
                folder.resolve(stateFolder)));
    arguments.addAll(source.options());
    return Result.of(PythonConnectors.ENVIRONMENT, arguments);
  }
}
