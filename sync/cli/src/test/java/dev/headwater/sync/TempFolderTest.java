package dev.headwater.sync;

import static dev.headwater.sync.testing.ScriptedSource.full;
import static dev.headwater.sync.testing.ScriptedSource.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.cli.SyncRunner;
import dev.headwater.sync.testing.Engine;
import dev.headwater.sync.testing.OnBothDatabases;
import dev.headwater.sync.testing.ScriptedSource;
import dev.headwater.sync.testing.Warehouse;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TempFolderTest {
  @TempDir Path folder;

  @OnBothDatabases
  void aRecordTooLargeToWaitInMemoryKeepsItsPlace(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, full("s"));
    source.sends(row("s", 1, 1, "a"), row("s", 2, 1, "b".repeat(300_000)), row("s", 3, 1, "c"));
    warehouse.sync(source).succeeds();

    assertThat(warehouse.rows("SELECT id, length(v) FROM s ORDER BY _airbyte_ab_id"))
        .containsExactly("1 1", "2 300000", "3 1");
  }

  @Test
  void aLibraryThatCannotBeUnpackedIsOneLineOfError() throws IOException, InterruptedException {
    Warehouse warehouse = new Warehouse(Engine.DUCKDB, folder);
    warehouse.rows("SELECT 1");
    Path unusable = folder.resolve("missing");
    Process process =
        start("-Djava.io.tmpdir=" + unusable, List.of("runs", "--to", warehouse.address()));
    String errors = new String(process.getErrorStream().readAllBytes(), UTF_8);

    assertThat(errors)
        .contains("error: cannot unpack and load DuckDB's library in " + unusable)
        .doesNotContain("\tat ");
    assertThat(process.waitFor()).isOne();
  }

  @Test
  @Tag("full")
  void aRecordTooLargeForTheHeapFailsTheRunAndLeavesTheTable()
      throws IOException, InterruptedException {
    Warehouse warehouse = new Warehouse(Engine.POSTGRES, folder);
    ScriptedSource source = new ScriptedSource(folder, full("s"));
    warehouse.sync(source.sends(row("s", 1, 1, "a"))).succeeds();

    source.sends(row("s", 2, 1, "b"), row("s", 3, 1, "c".repeat(40_000_000)));
    List<Object> arguments = new ArrayList<>(List.of("sync", "--to", warehouse.address()));
    arguments.addAll(source.options());
    Process process = start("-Xmx32m", arguments);
    String errors = new String(process.getErrorStream().readAllBytes(), UTF_8);

    assertThat(errors).contains("ran out of memory", "-Xmx").doesNotContain("\tat ");
    assertThat(process.waitFor()).isOne();
    assertThat(warehouse.rows("SELECT id FROM s")).containsExactly("1");
    assertThat(warehouse.runs("--check").err()).contains("run 2 failed", "ran out of memory");
  }

  private static Process start(String jvmOption, List<Object> arguments) throws IOException {
    List<String> line =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                jvmOption,
                "-cp",
                System.getProperty("java.class.path"),
                SyncRunner.class.getName()));
    arguments.forEach(argument -> line.add(argument.toString()));
    ProcessBuilder builder = new ProcessBuilder(line).redirectOutput(Redirect.DISCARD);
    builder.environment().putAll(Warehouse.ENVIRONMENT);
    return builder.start();
  }
}
