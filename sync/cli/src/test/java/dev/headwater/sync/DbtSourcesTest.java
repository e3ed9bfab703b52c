package dev.headwater.sync;

import static dev.headwater.sync.testing.ScriptedSource.full;
import static dev.headwater.sync.testing.ScriptedSource.keyed;
import static dev.headwater.sync.testing.ScriptedSource.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.sync.testing.Engine;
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
import java.util.Objects;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DbtSourcesTest {
  @TempDir Path folder;
  private Warehouse warehouse;
  private ScriptedSource source;
  private Path out;

  @BeforeEach
  void start() {
    warehouse = new Warehouse(Engine.DUCKDB, folder);
    source = new ScriptedSource(folder, keyed("s"), full("t")).sends(row("s", 1, 1, "a"));
    out = folder.resolve("models/sources.yml");
  }

  @Test
  void freshnessFollowsTheAlertsOrElseTheSchedule() throws IOException {
    warehouse.sync(source).succeeds();
    Map<String, String> expected =
        Map.of(
            "", "{warn_after={count=1, period=day}}",
            "schedule: every 15m\nalerts: {max_age: 90m}",
                "{error_after={count=90, period=minute}}",
            "schedule: every 15m",
                "{warn_after={count=30, period=minute}, error_after={count=1, period=hour}}",
            "schedule: '0 9-17 * * 1-5'",
                "{warn_after={count=128, period=hour}, error_after={count=256, period=hour}}");
    for (Map.Entry<String, String> entry : expected.entrySet()) {
      describe("--connection", connection(entry.getKey())).succeeds();
      assertThat(written("/sources/0/config/freshness")).isEqualTo(entry.getValue());
    }

    Result result = describe("--connection", connection("streams: {t: {}}")).succeeds();
    assertThat(result.out()).isEqualTo("Wrote " + out + ": source test with 1 table\n");
  }

  @Test
  void onlyAFileOfItsOwnIsReplaced() throws IOException {
    warehouse.sync(source, "--no-normalize").succeeds();
    describe("--to", warehouse.address()).succeeds();
    assertThat(written("/sources/0/tables/0/name")).isEqualTo("_airbyte_raw_s");
    String text = Files.readString(out);

    Files.writeString(out, "\uFEFF" + text.replace("\n", "\r\n"));
    describe("--to", warehouse.address()).succeeds();
    assertThat(out).hasContent(text);

    Files.writeString(out, text + "# mine\n");
    describe("--to", warehouse.address())
        .fails(
            "error: "
                + out
                + ": this file has been edited, so it stays; delete it, or choose another path");
    Files.writeString(out, "version: 2\n");
    describe("--to", warehouse.address())
        .fails(
            "error: "
                + out
                + ": dbt-sources did not write this file, so it stays; choose another path");
    assertThat(out).hasContent("version: 2\n");
  }

  @Test
  void theSourceIsTheAnalystsSchemaAndFreshnessIsInTheRawOne() throws IOException {
    warehouse.sync(source, "--schema", "shop", "--raw-schema", "internal").succeeds();

    describe("--to", warehouse.address(), "--schema", "shop").succeeds();

    assertThat(written("/sources/0/schema")).isEqualTo("shop");
    assertThat(warehouse.rows(written("/sources/0/tables/0/config/loaded_at_query")))
        .singleElement()
        .isNotEqualTo("null");
  }

  @Test
  void aMistakeIsNamedAndWritesNothing() {
    describe()
        .ends(
            2,
            "error: name the tables with either --connection or --to; see headwater dbt-sources --help");
    describe("--connection", connection(""))
        .fails("error: no sync of test has made tables here; run one first");
    assertThat(Path.of(warehouse.address())).doesNotExist();
    assertThat(out).doesNotExist();
  }

  private Path connection(String more) {
    return source.write(
        "test.connection.yaml",
        "version: 1\nsource: {command: sh source.sh, config: {token: '${UNSET}'}}\ndestination: {to: %s}\n%s"
            .formatted(Json.print(warehouse.address()), more));
  }

  private Result describe(Object... options) {
    List<Object> arguments = new ArrayList<>(List.of("dbt-sources", "--out", out));
    arguments.addAll(List.of(options));
    return Result.of(Map.of(), arguments);
  }

  private String written(String pointer) throws IOException {
    Node node = Documents.parse(Files.readString(out), "sources.yml").at(pointer);
    return String.valueOf(Objects.requireNonNull(node).value());
  }
}
