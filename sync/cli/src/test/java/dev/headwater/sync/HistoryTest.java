package dev.headwater.sync;

import static dev.headwater.sync.testing.ScriptedSource.full;
import static dev.headwater.sync.testing.ScriptedSource.incremental;
import static dev.headwater.sync.testing.ScriptedSource.keyed;
import static dev.headwater.sync.testing.ScriptedSource.row;
import static dev.headwater.sync.testing.ScriptedSource.state;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.testing.Engine;
import dev.headwater.sync.testing.OnBothDatabases;
import dev.headwater.sync.testing.Result;
import dev.headwater.sync.testing.ScriptedSource;
import dev.headwater.sync.testing.Shop;
import dev.headwater.sync.testing.Warehouse;
import dev.headwater.value.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class HistoryTest {
  @TempDir Path folder;

  @OnBothDatabases
  void namesAndStatesThatLookLikeSqlStayText(Engine engine) {
    String odd = "a?'{fn b}%s$1\\";
    String state = "{\"at\":\"?'\\u0000\\ud83d\\\\\"}";
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, keyed(Json.print(odd)));
    source.sends(
        row(odd, 1, 1, "old"),
        row(odd, 1, 2, "new"),
        state(Json.print(odd), "at: 1").replace("{\"at\":1}", state));
    warehouse.sync(source.options(odd), "--schema", odd).succeeds();
    warehouse.sync(source.options(odd), "--schema", odd).succeeds();

    assertThat(source.givenState()).containsIgnoringCase(state);
    assertThat(warehouse.runs().succeeds().out()).contains(odd);
    warehouse.runs("--forget", odd).succeeds();
  }

  @OnBothDatabases
  void aDoubtIsShownRecordedAndFailsTheCheckUntilACleanRun(Engine engine) throws IOException {
    Warehouse warehouse = new Warehouse(engine, folder);
    try (Shop shop = new Shop().stock(5)) {
      List<Object> source = items(shop);
      shop.complainAt(request -> true);
      Result doubted = warehouse.sync(source);

      assertThat(doubted.exit()).isZero();
      assertThat(doubted.err())
          .startsWith("warning: ")
          .contains("(error-in-answer)")
          .hasLineCount(1);
      assertThat(doubted.out()).contains("? error-in-answer");
      assertThat(warehouse.runs().succeeds().out()).contains("? error-in-answer");
      Result check = warehouse.runs("--check");
      assertThat(check.exit()).isEqualTo(1);
      assertThat(check.err())
          .contains("run 1: ", "manifest.yaml:", "error-in-answer", "shard down");

      shop.complainAt(request -> false);
      warehouse.sync(source).succeeds();
      warehouse.runs("--check").succeeds();
    }
  }

  @Test
  @Tag("full")
  void aDoubtOutlivesARunThatCouldNotRecordItsEnd() throws IOException {
    Warehouse warehouse = new Warehouse(Engine.POSTGRES, folder);
    try (Shop shop = new Shop().stock(45)) {
      List<Object> source = items(shop);
      shop.complainAt("/items"::equals);
      shop.onRequest(
          request -> {
            if (request.endsWith("=30")) {
              while (warehouse.rows("SELECT 1 FROM _airbyte_tmp_items").size() < 20) {
                Thread.onSpinWait();
              }
              warehouse.rows(
                  "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE application_name = 'headwater' AND datname = current_database()");
            }
            return true;
          });
      assertThat(warehouse.sync(source).err()).contains("lost the connection");
      assertThat(warehouse.runs("--check").err())
          .contains("run 1 was interrupted", "error-in-answer");

      shop.complainAt(request -> false);
      shop.onRequest(request -> true);
      assertThat(warehouse.sync(source).err())
          .contains("error-in-answer", "from the read that this run resumes");
      assertThat(warehouse.runs("--check").err()).contains("run 2: ", "error-in-answer");
    }
  }

  @Test
  void aReadThatStartsOverDropsTheDoubtsOfTheEarlierOne() throws IOException {
    Warehouse warehouse = new Warehouse(Engine.DUCKDB, folder);
    try (Shop shop = new Shop().stock(45)) {
      List<Object> source = items(shop);
      shop.complainAt("/items"::equals);
      shop.onRequest(request -> !request.endsWith("=30"));
      assertThat(warehouse.sync(source).exit()).isEqualTo(1);

      shop.complainAt(request -> false);
      shop.onRequest(request -> true);
      shop.rows.remove(0);
      assertThat(warehouse.sync(source).exit()).isZero();
      warehouse.runs("--check").succeeds();
    }
  }

  @Test
  @Tag("full")
  void theCheckJudgesTheLastRunThatHasEnded() throws InterruptedException {
    Warehouse warehouse = new Warehouse(Engine.POSTGRES, folder);
    ScriptedSource source = new ScriptedSource(folder, incremental("s"));
    warehouse.runs("--check").fails("error: no sync has run here");
    warehouse.sync(source.sends(row("s", 1, 1, "a"))).succeeds();
    warehouse.runs("--check").succeeds();
    warehouse.sync(source.sends()).succeeds();
    String flag = "error: test in public: run 2: s: dropped to zero";
    warehouse.runs("--check").fails(flag);

    source.then("touch waiting; until [ -e go ]; do sleep 0.05; done; exit 3");
    CompletableFuture<Result> run = CompletableFuture.supplyAsync(() -> warehouse.sync(source));
    while (!Files.exists(folder.resolve("waiting")) && !run.isDone()) {
      Thread.sleep(20);
    }
    warehouse.runs("--check").fails(flag);
    warehouse.runs("--forget", "test").ends(75, "error: another sync of test is running");
    source.write("go", "");
    run.join();
    warehouse
        .runs("--check")
        .fails("error: test in public: run 3 failed: the source ended with status 3");
  }

  @OnBothDatabases
  void aRunThatFailsOnItsInputsRegistersNothing(Engine engine) throws IOException {
    Warehouse warehouse = new Warehouse(engine, folder);
    try (Shop shop = new Shop().stock(5)) {
      List<Object> source = shop.options(folder, 1);
      Path broken = Files.writeString(folder.resolve("broken.yaml"), "streams: [");
      Path foreign = Files.writeString(folder.resolve("foreign"), "streams: [{stream: {name: x}}]");
      List<Result> mistakes =
          List.of(
              warehouse.sync(List.of("--manifest", folder.resolve("shpo/manifest.yaml"))),
              warehouse.sync(List.of("--manifest", broken)),
              warehouse.sync(source.subList(0, 4), "--config", broken),
              warehouse.sync(source, "--config-env", "url=UNSET"),
              warehouse.sync(source, "--stream", "itmes"),
              warehouse.sync(source, "--refresh", "itmes"),
              warehouse.sync(source, "--catalog", foreign),
              warehouse.sync(List.of("--name", "x", "--source-command", folder + "/missing")));

      assertThat(mistakes)
          .allSatisfy(
              mistake -> {
                assertThat(mistake.exit()).isEqualTo(1);
                assertThat(mistake.err()).startsWith("error: ").hasLineCount(1);
              });
      assertThat(folder).isDirectoryNotContaining("glob:**.duckdb*");
      assertThat(warehouse.columns("_headwater_runs")).isEmpty();

      warehouse.sync(source).succeeds();
      assertThat(warehouse.sync(source.subList(2, 6), "--name", "shpo").err())
          .contains("belongs to the connection \"shop\"");
      warehouse.runs("--check").succeeds();
      assertThat(warehouse.sync(source, "--stream", "itmes").exit()).isEqualTo(1);
      assertThat(warehouse.runs("--check").err())
          .contains("run 2 failed: --stream")
          .hasLineCount(1);
    }
  }

  @Test
  void aMistypedDestinationConfigMakesNoStateFolder() {
    Path state = folder.resolve("state");
    List<Object> arguments =
        new ArrayList<>(List.of("sync", "--destination-command", "cat", "--state-dir", state));
    arguments.addAll(List.of("--destination-config", folder.resolve("nowhere")));
    arguments.addAll(new ScriptedSource(folder, full("s")).sends().options());

    assertThat(Result.of(Map.of(), arguments).err()).contains("the config file does not exist");
    assertThat(state).doesNotExist();
  }

  @OnBothDatabases
  void aForgottenConnectionLeavesItsTablesAndTheOthers(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, incremental("s"));
    source.sends(row("s", 1, 1, "a"), state("s", "at: 1"));
    warehouse.sync(source, "--schema", "a").succeeds();
    warehouse.sync(source, "--schema", "b").succeeds();

    assertThat(warehouse.runs("--forget", "tets").err()).contains("no connection \"tets\"", "test");
    warehouse
        .runs("--forget", "test")
        .fails(
            "error: --forget: the schemas a, b each have a connection \"test\"; choose one with --schema");
    warehouse.runs("--forget", "test", "--schema", "a").succeeds();

    assertThat(warehouse.runs().out()).contains("test in b").doesNotContain("test in a");
    warehouse
        .sync(source, "--schema", "a")
        .fails(
            "error: s: no connection owns the tables s, _airbyte_raw_s, as after runs --forget; rename or drop them, or choose another --schema");
    assertThat(warehouse.rows("SELECT v FROM a.s")).containsExactly("a");
    warehouse.rows("DROP TABLE a.s; DROP TABLE a._airbyte_raw_s");
    warehouse.sync(source, "--schema", "a").succeeds();
    assertThat(source.givenState()).isEqualTo("none");
  }

  private List<Object> items(Shop shop) throws IOException {
    List<Object> source = new ArrayList<>(shop.options(folder, 3));
    source.addAll(List.of("--stream", "items", "--checkpoint-every", "10"));
    return source;
  }
}
