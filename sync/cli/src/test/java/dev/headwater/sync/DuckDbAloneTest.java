package dev.headwater.sync;

import static dev.headwater.sync.testing.ScriptedSource.full;
import static dev.headwater.sync.testing.ScriptedSource.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.cli.SyncRunner;
import dev.headwater.sync.sql.TablePreview;
import dev.headwater.sync.store.RunRecord;
import dev.headwater.sync.testing.Engine;
import dev.headwater.sync.testing.ScriptedSource;
import dev.headwater.sync.testing.Warehouse;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the IDE relies on. */
class DuckDbAloneTest {
  @TempDir Path folder;

  private Warehouse warehouse;
  private ScriptedSource source;

  @BeforeEach
  void offerTwoRows() {
    warehouse = new Warehouse(Engine.DUCKDB, folder);
    source = new ScriptedSource(folder, full("s")).sends(row("s", 1, 1, "a"), row("s", 2, 1, "b"));
  }

  @Test
  void aSyncNeedsNoPostgresDriver() throws IOException, InterruptedException {
    String all = System.getProperty("java.class.path");
    String rest =
        Stream.of(all.split(File.pathSeparator))
            .filter(entry -> !entry.matches(".*postgresql-[0-9.]+jar"))
            .collect(joining(File.pathSeparator));
    assertThat(rest).isNotEqualTo(all);
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> line =
        new ArrayList<>(
            List.of(
                java,
                "-cp",
                rest,
                SyncRunner.class.getName(),
                "sync",
                "--to",
                warehouse.address()));
    source.options().forEach(option -> line.add(option.toString()));
    Process process = new ProcessBuilder(line).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);

    assertThat(process.waitFor()).as(output).isZero();
    assertThat(warehouse.rows("SELECT v FROM s")).containsExactlyInAnyOrder("a", "b");
  }

  @Test
  void aPreviewShowsTablesRunsAndTheNewestRows() {
    warehouse.sync(source).succeeds();
    warehouse.rows("CREATE VIEW mine AS SELECT * FROM s");

    TablePreview.Sample sample =
        TablePreview.read(
            Path.of(warehouse.address()),
            preview -> {
              assertThat(preview.tables())
                  .containsExactly(
                      new TablePreview.Table("s", 2), new TablePreview.Table("_airbyte_raw_s", 2));
              assertThat(preview.runs(5))
                  .map(RunRecord::status)
                  .containsExactly(RunRecord.Status.SUCCEEDED);
              assertThat(preview.newestRows("_headwater_streams", 1)).isEmpty();
              return preview.newestRows("s", 1).orElseThrow();
            });

    assertThat(sample.columns()).startsWith(new TablePreview.Column("id", "BIGINT"));
    assertThat(sample.rows()).hasSize(1);
    assertThat(sample.rows().get(0)).startsWith("2", "1", "b");
  }
}
