package dev.headwater.sync;

import static dev.headwater.sync.testing.ScriptedSource.json;
import static dev.headwater.sync.testing.ScriptedSource.keyed;
import static dev.headwater.sync.testing.ScriptedSource.row;
import static dev.headwater.sync.testing.ScriptedSource.state;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.configfile.ConnectorConfig;
import dev.headwater.sync.store.ConfigDigest;
import dev.headwater.sync.testing.Engine;
import dev.headwater.sync.testing.OnBothDatabases;
import dev.headwater.sync.testing.Result;
import dev.headwater.sync.testing.ScriptedSource;
import dev.headwater.sync.testing.Warehouse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TwoConfigsTest {
  @TempDir Path folder;

  @OnBothDatabases
  void aSecondAccountIsRefusedTheFirstOnesState(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = source();
    warehouse.sync(with(source, "eu.json", "account: eu")).succeeds();

    Result second = warehouse.sync(with(source, "us.json", "account: us"));
    assertThat(second.exit()).isEqualTo(1);
    assertThat(second.err()).contains("eu.json", "differs in account", "--name", "--refresh");
    assertThat(warehouse.rows("SELECT count(*) FROM s")).containsExactly("1");

    warehouse.sync(with(source, "us.json", "account: us"), "--accept-config-change").succeeds();
    assertThat(source.givenState()).contains("{\"at\":1}");
    warehouse.sync(with(source, "us.json", "account: us")).succeeds();
    warehouse.sync(with(source, "eu.json", "account: eu"), "--refresh").succeeds();
    assertThat(source.givenState()).isEqualTo("none");
  }

  @Test
  void anEditedConfigGoesOnWithOneWarning() {
    Warehouse warehouse = new Warehouse(Engine.DUCKDB, folder);
    ScriptedSource source = source();
    warehouse.sync(with(source, "c.json", "credentials: {accountId: 1}, brand: a")).succeeds();
    List<Object> edited = with(source, "c.json", "credentials: {accountId: 2}, brand: b");

    Result result = warehouse.sync(edited);
    assertThat(result.exit()).isZero();
    assertThat(result.err())
        .startsWith("warning: the config differs in brand, credentials.accountId");
    warehouse.sync(edited).succeeds();
  }

  @Test
  void secretsDatesAndSizesMayChangeAndLeaveNoTrace() {
    Warehouse warehouse = new Warehouse(Engine.DUCKDB, folder);
    ScriptedSource source = source();
    String config =
        """
        url: 'https://me:pw%1$s@shop.test/v1?sig=%1$s', start_date: '2026-01-0%1$sT00:00:00Z',
        since: '0%1$s/01/2026', page_size: %1$s, account_limit: '%1$s0', step: P%1$sD, api_key: k%1$s,
        credentials: {client_id: c%1$s, refresh_token: r%1$s, login: l%1$s}""";
    warehouse.sync(with(source, "1.json", config.formatted(1))).succeeds();
    warehouse.sync(with(source, "2.json", config.formatted(2) + ", archived: true")).succeeds();

    assertThat(warehouse.rows("SELECT config FROM _headwater_streams").get(0))
        .matches(".*\"checksums\":\\{\"url\":\"[0-9a-f]{4}\"}}");
  }

  @Test
  void aValueThatTheSpecMarksIsLeftOutWhateverItsName() {
    Path file = source().write("marked.yaml", "{account: hush, region: eu}");
    ConnectorConfig config = ConnectorConfig.read(file, List.of(), Map.of(), warning -> {});

    assertThat(ConfigDigest.ofSource(config, text -> text.replace("hush", "****")).checksums())
        .containsOnlyKeys("region");
  }

  @Test
  void streamsThatEachHaveTheirOwnConfigShareNothing() {
    Warehouse warehouse = new Warehouse(Engine.DUCKDB, folder);
    ScriptedSource source = new ScriptedSource(folder, keyed("a"), keyed("b"));
    source.sends(state("a", "at: 1"), state("b", "at: 1"));
    for (String stream : List.of("a", "b", "a")) {
      warehouse
          .sync(with(source, stream + ".json", "host: " + stream), "--stream", stream)
          .succeeds();
    }
  }

  @Test
  void aSecondDestinationIsRefusedTheFirstOnesState() {
    ScriptedSource source = source();
    Path script = source.write("to.sh", "grep '\"STATE\"'");
    List<Result> results = new ArrayList<>();
    for (String bucket : List.of("a", "b")) {
      List<Object> arguments = new ArrayList<>(List.of("sync", "--state-dir", folder));
      arguments.addAll(List.of("--destination-command", "sh '" + script + "'"));
      arguments.addAll(
          List.of("--destination-config", source.write(bucket + ".yaml", "bucket: " + bucket)));
      arguments.addAll(source.options());
      results.add(Result.of(Map.of(), arguments));
    }

    assertThat(results).extracting(Result::exit).containsExactly(0, 1);
    assertThat(results.get(1).err()).contains("differs in the destination's bucket");
  }

  private ScriptedSource source() {
    return new ScriptedSource(folder, keyed("s")).sends(row("s", 1, 1, "a"), state("s", "at: 1"));
  }

  private static List<Object> with(ScriptedSource source, String file, String yaml) {
    List<Object> options = new ArrayList<>(source.options());
    options.set(options.indexOf("--config") + 1, source.write(file, json(yaml)));
    return options;
  }
}
