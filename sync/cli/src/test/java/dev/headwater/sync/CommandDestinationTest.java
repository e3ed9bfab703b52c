package dev.headwater.sync;

import static dev.headwater.sync.testing.ScriptedSource.full;
import static dev.headwater.sync.testing.ScriptedSource.globalState;
import static dev.headwater.sync.testing.ScriptedSource.json;
import static dev.headwater.sync.testing.ScriptedSource.keyed;
import static dev.headwater.sync.testing.ScriptedSource.row;
import static dev.headwater.sync.testing.ScriptedSource.spec;
import static dev.headwater.sync.testing.ScriptedSource.state;
import static dev.headwater.sync.testing.ScriptedSource.status;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.failure.Location;
import dev.headwater.run.Doubt;
import dev.headwater.sync.cli.SyncRunner;
import dev.headwater.sync.testing.Result;
import dev.headwater.sync.testing.ScriptedSource;
import dev.headwater.sync.testing.Shop;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A sync that replaces rows waits for the next second, so the rarer cases are tagged "full". */
@Timeout(300)
class CommandDestinationTest {
  private static final String ECHOES = "tee received | grep '\"STATE\"'; touch saw-the-end";
  private static final String HELD_BACK =
      "error: s: the read is in doubt, so the destination was stopped before it could replace the old rows. To go on, add --accept-doubts";

  @TempDir Path folder;

  @Test
  void stateIsSavedOnlyWhenTheDestinationEchoesIt() throws IOException {
    ScriptedSource source = new ScriptedSource(folder, keyed("s"));
    source.sends(
        row("s", 1, 1, "a"), state("s", "at: 1"), row("s", 2, 2, "b"), state("s", "at: 2"));

    sync(source, "cat >received; echo '" + state("s", "at: 99") + "'")
        .fails("error: the destination ended without echoing the last STATE, so that is not saved");
    Result halfway =
        sync(
            source,
            "cat >received; echo '" + state("s", "at: 1") + "'; echo disk full >&2; exit 4");
    halfway.fails("error: the destination ended with status 4: disk full");
    assertThat(source.givenState()).isEqualTo("none");
    assertThat(halfway.out()).contains("1 record committed");

    assertThat(sync(source, ECHOES).succeeds().out()).contains("2 records committed");
    assertThat(source.givenState()).contains("{\"at\":1}");
    assertThat(Files.readString(folder.resolve("received")))
        .contains("\"data\":{\"id\":2,\"at\":2,\"v\":\"b\"}", "\"COMPLETE\"");
    sync(source.sends(), ECHOES).succeeds();
    assertThat(source.givenState()).contains("{\"at\":2}");
    assertThat(
            Result.of(
                    Map.of(),
                    List.of("runs", "--state-dir", folder.resolve("state"), "--max-age", "1h"))
                .succeeds()
                .out())
        .contains("ended with status 4", "succeeded");
  }

  @Test
  void halfAnOverwriteIsNeverPassedOffAsWhole() throws IOException {
    ScriptedSource source = new ScriptedSource(folder, full("s") + ", is_resumable: true");
    source.sends(row("s", 1, 1, "a"), state("s", "page: 1")).then("exit 1");
    sync(source, ECHOES).fails("error: the source ended with status 1");
    assertThat(folder.resolve("saw-the-end")).doesNotExist();

    sync(source.then("exit 0"), ECHOES).succeeds();
    assertThat(source.givenState()).isEqualTo("none");
    assertThat(Files.readString(folder.resolve("given-catalog")))
        .contains("\"destination_sync_mode\":\"overwrite\"")
        .containsPattern("\"generation_id\":(\\d+),\"minimum_generation_id\":\\1,\"sync_id\":2");
  }

  @Test
  @Tag("full")
  void aDestinationThatDoesNotReadHoldsTheSourceBackAndOneThatDiesEndsIt() {
    ScriptedSource source = new ScriptedSource(folder, keyed("s")).sends();
    source.write("one", row("s", 1, 1, "x".repeat(1000)));
    source.then("yes \"$(cat one)\" | head -n 5000 && touch all-sent; sleep 600");

    sync(source, "head -n 1 >received; sleep 2; exit 5")
        .fails("error: the destination ended with status 5");
    assertThat(folder.resolve("all-sent")).doesNotExist();
  }

  @Test
  @Tag("full")
  void aKilledSyncEndsTheDestinationBeforeItsInputAndLeavesNoConfig()
      throws IOException, InterruptedException {
    ScriptedSource source = new ScriptedSource(folder, full("s"));
    source.sends(row("s", 1, 1, "a"), state("s", "page: 1"));
    Path temp = Files.createDirectory(folder.resolve("temp"));
    source.then("while sleep 0.1; do echo waiting; done");
    String destination =
        "exec 2>errors; trap 'touch stopped; exit' TERM; read -r line; touch reading; cat >received; touch saw-the-end";
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + temp,
                "-cp",
                System.getProperty("java.class.path"),
                SyncRunner.class.getName()));
    arguments(source, destination, "state").forEach(word -> command.add(word.toString()));
    Process sync = new ProcessBuilder(command).start();
    try {
      while (!Files.exists(folder.resolve("reading")) && sync.isAlive()) {
        Thread.sleep(20);
      }
      assertThat(sync.isAlive()).isTrue();
      assertThat(inputFolders(temp)).hasSize(2);
    } finally {
      sync.destroyForcibly();
    }
    while (!Files.exists(folder.resolve("stopped"))
        && !Files.exists(folder.resolve("saw-the-end"))) {
      Thread.sleep(20);
    }
    while (!inputFolders(temp).isEmpty()) {
      Thread.sleep(20);
    }

    assertThat(folder.resolve("saw-the-end")).doesNotExist();
  }

  @Test
  @Tag("full")
  void generationsRiseWithTheClockAlsoInANewStateFolder() throws IOException {
    ScriptedSource source = new ScriptedSource(folder, full("s")).sends(row("s", 1, 1, "a"));
    long before = Instant.now().getEpochSecond();
    for (int run = 0; run < 3; run++) {
      sync(source, ECHOES).succeeds();
    }
    long first = generation();
    Result.of(Map.of(), arguments(source, ECHOES, "another")).succeeds();

    assertThat(first).isGreaterThanOrEqualTo(before);
    assertThat(generation())
        .isGreaterThan(first)
        .isLessThanOrEqualTo(Instant.now().getEpochSecond());
  }

  @Test
  @Tag("full")
  void aResumedRefreshKeepsItsGeneration() throws IOException {
    ScriptedSource source = new ScriptedSource(folder, keyed("s"));
    source.sends(row("s", 1, 1, "a"), state("s", "at: 1"));
    source.then("until [ -e echoed ]; do sleep 0.05; done; exit 1");
    sync(source, "grep -m 1 '\"STATE\"'; touch echoed; cat", "--refresh")
        .fails("error: the source ended with status 1");
    long first = generation();
    sync(source.sends(row("s", 2, 2, "b")), ECHOES).succeeds();

    assertThat(source.givenState()).contains("{\"at\":1}");
    assertThat(entries().get(0))
        .containsEntry("generation_id", first)
        .containsEntry("minimum_generation_id", first);
  }

  @Test
  void aFailedStreamGetsNoStatusAndTheOthersFinish() {
    ScriptedSource source = new ScriptedSource(folder, full("good"), keyed("bad"));
    source.sends(row("good", 1, 1, "a"), status("good", "COMPLETE"), status("bad", "INCOMPLETE"));

    Result result = sync(source, ECHOES).fails("error: the source did not complete bad");
    assertThat(result.out()).containsPattern("good +1 record .* succeeded");
    assertThat(folder.resolve("received")).content().contains("\"COMPLETE\"").doesNotContain("bad");
    assertThat(folder.resolve("saw-the-end")).exists();
  }

  @Test
  @Tag("full")
  void healthyStreamsAreSentAgainWhenAFailedOverwriteStopsTheDestination() throws IOException {
    ScriptedSource source = new ScriptedSource(folder, full("good"), full("bad"));
    source.sends(
        row("good", 1, 1, "a"),
        state("good", "done: true"),
        status("good", "COMPLETE"),
        row("bad", 1, 1, "half"),
        status("bad", "INCOMPLETE"));
    String swapsAtTheEnd =
        "tee received | grep --line-buffered '\"STATE\"'; grep RECORD received >>swapped";

    Result result =
        sync(source, swapsAtTheEnd)
            .fails(
                "good: sent again, without the streams that failed",
                "error: the source did not complete bad");
    assertThat(result.out()).containsPattern("good +1 record .* succeeded");
    assertThat(Files.readAllLines(folder.resolve("swapped")))
        .singleElement()
        .asString()
        .contains("good");
    assertThat(entries()).hasSize(1);
  }

  @Test
  @Tag("full")
  void healthyStreamsAreSentAgainToADestinationThatWantsAStatusForEach() {
    ScriptedSource source = new ScriptedSource(folder, keyed("good"), keyed("bad"));
    source.sends(
        row("good", 1, 1, "a"),
        state("good", "at: 1"),
        status("good", "COMPLETE"),
        status("bad", "INCOMPLETE"));
    String strict = "cat >received; ! grep -q bad given-catalog && grep '\"STATE\"' received";

    assertThat(
            sync(source, strict)
                .fails(
                    "error: the destination ended with status 1",
                    "good: sent again, without the streams that failed")
                .out())
        .containsPattern("good +1 record .* succeeded");
    sync(source.sends(), ECHOES).succeeds();
    assertThat(source.givenState()).contains("{\"at\":1}");
  }

  @Test
  @Tag("full")
  void aSharedPositionStaysWhileOtherStreamsAreSentAgain() {
    ScriptedSource source = new ScriptedSource(folder, keyed("log"), full("good"), full("bad"));
    sync(source.sends(globalState(1)), ECHOES).succeeds();
    source.sends(globalState(2), status("good", "COMPLETE"), status("bad", "INCOMPLETE"));
    String echoesAtTheEnd = "cat >received; grep '\"STATE\"' received";
    assertThat(sync(source, echoesAtTheEnd).out()).containsPattern("good .* succeeded");

    sync(source.sends(), ECHOES).succeeds();
    assertThat(source.givenState()).contains("{\"lsn\":1}");
  }

  @Test
  @Tag("full")
  void theEchoOfAStreamsStateConfirmsNoSharedPosition() {
    ScriptedSource source = new ScriptedSource(folder, keyed("log"), keyed("polled"));
    source.sends(row("log", 1, 1, "a"), globalState(1), state("polled", "at: 1"));
    sync(source, "grep '\"STREAM\"'")
        .fails("error: the destination ended without echoing the last STATE, so that is not saved");

    sync(source.sends(), ECHOES).succeeds();
    assertThat(source.givenState()).contains("polled").doesNotContain("lsn");
  }

  @Test
  @Tag("full")
  void aRefreshInDoubtReplacesNothingUntilThatIsAccepted() {
    ScriptedSource source = new ScriptedSource(folder, keyed("s"));
    Doubt doubt =
        new Doubt("s", Doubt.Code.MORE_PAGES, new Location("m.yaml", 4, 2), "a link", "follow it");
    source.sends(
        row("s", 1, 1, "a"),
        json("type: LOG, log: {level: WARN, message: %s}".formatted(Json.print(doubt.message()))),
        state("s", "at: 1"));
    String warning = "warning: " + doubt.message();
    String echoesAtOnce = "grep --line-buffered '\"STATE\"'; touch saw-the-end";

    sync(source, echoesAtOnce, "--refresh").fails(warning, HELD_BACK);
    sync(source, echoesAtOnce).fails(warning, HELD_BACK);
    assertThat(source.givenState()).isEqualTo("none");
    assertThat(folder.resolve("saw-the-end")).doesNotExist();

    sync(source, echoesAtOnce, "--accept-doubts").succeeds(warning);
    assertThat(folder.resolve("saw-the-end")).exists();
    sync(source, echoesAtOnce).succeeds(warning);
  }

  @Test
  @Tag("full")
  void aManifestsDoubtHoldsBackItsOverwriteAndNoOtherStream() throws IOException {
    Path destination =
        Files.writeString(
            folder.resolve("destination.sh"),
            "cd \"$(dirname \"$0\")\"; tee received | grep '\"STATE\"'; cat received >>finished");
    try (Shop shop = new Shop().stock(5)) {
      shop.complainAt(request -> request.startsWith("/items"));
      List<Object> arguments = new ArrayList<>(List.of("sync", "--state-dir", folder));
      arguments.addAll(List.of("--destination-command", "sh '" + destination + "'"));
      arguments.addAll(shop.options(folder, 1));
      Result result = Result.of(Map.of(), arguments);

      assertThat(result.exit()).isEqualTo(1);
      assertThat(result.err()).contains("items is in doubt (error-in-answer)", "--accept-doubts");
      assertThat(result.out()).containsPattern("orders +5 records .* succeeded");
    }
    assertThat(folder.resolve("finished")).content().contains("orders").doesNotContain("items");
  }

  @Test
  @Tag("full")
  void aStreamOfWhichTheSourceSaysNothingIsNotReplaced() {
    ScriptedSource source = new ScriptedSource(folder, full("s")).sends().then("exit 0");
    Result result = sync(source, ECHOES);

    assertThat(result.err()).contains("s is in doubt (stream-skipped)", HELD_BACK);
    assertThat(folder.resolve("saw-the-end")).doesNotExist();
  }

  @Test
  @Tag("full")
  void aDoubtHoldsNothingBackWhileTheLastOverwriteLeftNoRows() {
    ScriptedSource source = new ScriptedSource(folder, full("s"));
    sync(source.sends(row("s", 1, 1, "a")), ECHOES).succeeds();
    source.sends().then("exit 0");
    assertThat(sync(source, ECHOES).err()).contains(HELD_BACK);
    assertThat(sync(source, ECHOES, "--accept-doubts").exit()).isZero();
    Result stillEmpty = sync(source, ECHOES);

    assertThat(stillEmpty.exit()).isZero();
    assertThat(stillEmpty.err()).contains("s is in doubt (stream-skipped)");
  }

  @Test
  void deduplicationNeedsTheKeyAndTheCursorInTheSchema() throws IOException {
    String unknownKey = keyed("s").replace("[[id]]", "[[uuid]]");
    ScriptedSource source = new ScriptedSource(folder, unknownKey).sends();
    sync(source, ECHOES)
        .succeeds(
            "warning: s: the schema lacks uuid, so the destination appends and does not deduplicate; declare the key and the cursor in the source's schema or the catalog's json_schema");
    assertThat(entries().get(0)).containsEntry("destination_sync_mode", "append");

    Path catalog =
        source.catalog("stream: {name: s, json_schema: {properties: {uuid: {type: string}}}}");
    sync(source, ECHOES, "--catalog", catalog).succeeds("s: the field \"uuid\" is new");
    assertThat(entries().get(0)).containsEntry("destination_sync_mode", "append_dedup");
  }

  @Test
  void filesAreIncludedUnlessTheCatalogSaysOtherwise() throws IOException {
    ScriptedSource source =
        new ScriptedSource(folder, keyed("files") + ", is_file_based: true", keyed("rows")).sends();
    sync(source, ECHOES).succeeds();
    assertThat(entries())
        .extracting(entry -> entry.get("include_files"))
        .containsExactly(true, null);
    assertThat(folder.resolve("source-catalog")).content().contains("\"include_files\":true");

    sync(source, ECHOES, "--catalog", source.catalog("stream: {name: files}, include_files: false"))
        .succeeds();
    assertThat(entries().get(0)).doesNotContainKey("include_files");
  }

  @Test
  void aDestinationsErrorIsShownWholeWithoutTheSecretsThatItsSpecMarks() {
    ScriptedSource source = new ScriptedSource(folder, keyed("s")).sends();
    source.write("destination-spec", spec("path: {airbyte_secret: true}"));
    source.write(
        "error",
        json(
            "type: TRACE, trace: {type: ERROR, error: {message: Something went wrong, internal_message: cannot open /vault/a1, stack_trace: 'at open(/vault/a1)'}}"));

    sync(source, "cat >received; cat error; exit 1")
        .fails(
            "  at open(****)",
            "error: destination: Something went wrong (cannot open ****)",
            "error: the destination ended with status 1");
  }

  @Test
  @Tag("full")
  void aDestinationThatTakesSpecForWriteNeverSeesThatInputEnd() throws IOException {
    ScriptedSource source = new ScriptedSource(folder, full("s")).sends(row("s", 1, 1, "a"));
    List<Object> arguments = arguments(source, "", "state");
    source.write("destination.sh", "cd \"$(dirname \"$0\")\"; grep -c RECORD >>counts; true");
    Result.of(Map.of(), arguments).succeeds();

    assertThat(Files.readAllLines(folder.resolve("counts"))).containsExactly("1");
  }

  private static List<String> inputFolders(Path temp) {
    return Stream.of(temp.toFile().list()).filter(name -> name.matches("headwater\\d+")).toList();
  }

  private long generation() throws IOException {
    return (Long) entries().get(0).get("generation_id");
  }

  private List<Map<String, Object>> entries() throws IOException {
    Object catalog = Json.parse(Files.readString(folder.resolve("given-catalog")));
    return Values.listOrEmpty(Values.objectOrEmpty(catalog).get("streams")).stream()
        .map(Values::objectOrEmpty)
        .toList();
  }

  private Result sync(ScriptedSource source, String script, Object... options) {
    List<Object> arguments = arguments(source, script, "state");
    arguments.addAll(List.of(options));
    return Result.of(Map.of(), arguments);
  }

  private List<Object> arguments(ScriptedSource source, String script, String stateFolder) {
    Path destination =
        source.write(
            "destination.sh",
            """
            cd "$(dirname "$0")"
            if [ "$1" = spec ]; then exec cat destination-spec; fi
            cp "$5" given-catalog
            """
                + script);
    List<Object> arguments =
        new ArrayList<>(List.of("sync", "--destination-command", "sh '" + destination + "'"));
    arguments.addAll(
        List.of(
            "--destination-config",
            source.write("destination.yaml", "path: /vault/a1"),
            "--state-dir",
            folder.resolve(stateFolder)));
    arguments.addAll(source.options());
    return arguments;
  }
}
