package dev.headwater.sync;

import static dev.headwater.sync.testing.ScriptedSource.full;
import static dev.headwater.sync.testing.ScriptedSource.globalState;
import static dev.headwater.sync.testing.ScriptedSource.json;
import static dev.headwater.sync.testing.ScriptedSource.keyed;
import static dev.headwater.sync.testing.ScriptedSource.row;
import static dev.headwater.sync.testing.ScriptedSource.state;
import static dev.headwater.sync.testing.ScriptedSource.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.headwater.sync.testing.Engine;
import dev.headwater.sync.testing.Result;
import dev.headwater.sync.testing.ScriptedSource;
import dev.headwater.sync.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class CommandSourceTest {
  @TempDir Path folder;
  private Warehouse warehouse;

  @BeforeEach
  void makeWarehouse() {
    warehouse = new Warehouse(Engine.DUCKDB, folder);
  }

  @Test
  void secretsAreThoseThatTheSpecMarksAndThoseThatLookLikeOne() {
    ScriptedSource source = new ScriptedSource(folder, keyed("s")).sends();
    source.specifies("login: {oneOf: [{properties: {pin: {airbyte_secret: true}}}]}");
    source.write(
        "config.json",
        json(
            "host: db7, jwt: made-up-1, dbpass: made-up-3, api_tokens: [made-up-2], login: {pin: 918273}"));
    source.then("cat config.json >&2; exit 1");

    warehouse
        .sync(source)
        .fails(
            "error: the source ended with status 1: {\"host\":\"db7\",\"jwt\":\"****\",\"dbpass\":\"****\",\"api_tokens\":[\"****\"],\"login\":{\"pin\":****}}");
    assertThat(warehouse.runs().out()).contains("db7").doesNotContain("made-up", "918273");
  }

  @Test
  void aRotatedValueThatTheSpecMarksIsHiddenAndSoIsTheOldOne() {
    ScriptedSource source = new ScriptedSource(folder, keyed("s"));
    source.specifies("grant: {airbyte_secret: true}").write("config.json", json("grant: grant-1"));
    source.sends(
        json("type: CONTROL, control: {connectorConfig: {config: {grant: grant-2}}}"),
        json("type: LOG, log: {level: WARN, message: grant-1 became grant-2}"));

    warehouse.sync(source).succeeds("warning: source: **** became ****");
  }

  @Test
  void anErrorsInternalMessageAndStackTraceAreShownMasked() {
    ScriptedSource source = new ScriptedSource(folder, keyed("s"));
    String error =
        json(
            "type: TRACE, trace: {type: ERROR, error: {message: Something went wrong, internal_message: hunter2 was refused, stack_trace: \"Traceback\\n  login(hunter2)\\n\"}}");
    String[] shown = {
      "  Traceback", "    login(****)", "error: Something went wrong (**** was refused)"
    };
    warehouse.sync(source.sends(error)).fails(shown);

    source.write("catalog.jsonl", error);
    warehouse.sync(source).fails(shown);
  }

  @Test
  void aSourceIsSentItsOwnSchema() {
    ScriptedSource source = new ScriptedSource(folder, full("s")).sends(row("s", 1, 1, "x"));
    Path catalog =
        source.catalog(
            "stream: {name: s, json_schema: {properties: {id: {type: string}, gone: {}}}}");
    warehouse.sync(source, "--catalog", catalog).succeeds();

    assertThat(folder.resolve("source-catalog"))
        .content()
        .contains("\"id\":{\"type\":\"integer\"}")
        .doesNotContain("gone");
    assertThat(warehouse.rows("SELECT typeof(id) FROM s")).containsExactly("VARCHAR");
  }

  @Test
  void aStreamThatASourceWithStatusesSkipsFailsAndKeepsItsTable() {
    ScriptedSource source = new ScriptedSource(folder, full("a"), full("b"));
    warehouse.sync(source.sends(row("a", 1, 1, "old"), row("b", 1, 1, "old"))).succeeds();
    source.sends(row("a", 1, 1, "new"), status("a", "COMPLETE"));

    warehouse
        .sync(source, "--accept-doubts")
        .fails("error: b: the source skipped this stream; see whether its warnings say why");
    assertThat(warehouse.rows("SELECT v FROM a UNION ALL SELECT v FROM b ORDER BY 1"))
        .containsExactly("new", "old");
  }

  @Test
  void aSourceThatSaysNothingEmptiesATableOnlyWhenThatIsAccepted() {
    ScriptedSource source = new ScriptedSource(folder, full("s"));
    warehouse.sync(source.sends(row("s", 1, 1, "old"))).succeeds();
    Result silent = warehouse.sync(source.sends().then("exit 0"));

    assertThat(silent.exit()).isEqualTo(1);
    assertThat(silent.err())
        .contains(
            "warning: --source-command: s is in doubt (stream-skipped): the source sent no status, record or state for it; see whether its warnings say why");
    assertThat(warehouse.rows("SELECT v FROM s")).containsExactly("old");
    assertThat(warehouse.sync(source, "--accept-doubts").exit()).isZero();
    assertThat(warehouse.rows("SELECT v FROM s")).isEmpty();
  }

  @Test
  void aRefreshThatWasHeldBackDoesNotGoOnFromTheSharedPosition() {
    ScriptedSource source = new ScriptedSource(folder, keyed("a"), keyed("b"));
    source.sends(row("a", 1, 1, "old"), row("b", 1, 1, "old"), globalState(1));
    warehouse.sync(source).succeeds();
    source.sends(row("a", 1, 1, "old"), globalState(2), status("a", "COMPLETE"));
    assertThat(warehouse.sync(source, "--refresh").exit()).isEqualTo(1);

    warehouse
        .sync(source.sends(globalState(3)))
        .fails("error: the source's position has moved on without b; catch up with --refresh");
    assertThat(warehouse.rows("SELECT v FROM b")).containsExactly("old");
    source.sends(row("a", 1, 1, "new"), row("b", 1, 1, "new"), globalState(4));
    warehouse.sync(source, "--refresh").succeeds();
    assertThat(warehouse.rows("SELECT v FROM b")).containsExactly("new");
  }

  @Test
  void aSharedPositionExcusesASilentStreamExceptInAReadFromTheStart() {
    ScriptedSource source = new ScriptedSource(folder, keyed("s"));
    warehouse.sync(source.sends(row("s", 1, 1, "old"), globalState(1))).succeeds();
    warehouse.sync(source.sends(globalState(2)).then("exit 0")).succeeds();
    Result refresh = warehouse.sync(source, "--refresh");

    assertThat(refresh.exit()).isEqualTo(1);
    assertThat(refresh.err()).contains("s is in doubt (stream-skipped)");
    assertThat(warehouse.rows("SELECT v FROM s")).containsExactly("old");
  }

  @Test
  void aSourceThatCanRunOnlyOnceAtATimeIsAskedForItsSpecFirst() {
    ScriptedSource source = new ScriptedSource(folder, keyed("s")).sends(row("s", 1, 1, "a"));
    source.specifies("pin: {airbyte_secret: true}");
    Path alone =
        source.write(
            "alone.sh",
            """
            cd "$(dirname "$0")"
            mkdir running || exit
            sh source.sh "$@"
            sleep 0.2
            rmdir running
            """);
    Path config = folder.resolve("config.json");
    warehouse
        .sync(
            List.of("--name", "test", "--source-command", "sh '" + alone + "'", "--config", config))
        .succeeds();

    assertThat(warehouse.rows("SELECT v FROM s")).containsExactly("a");
  }

  @Test
  void sharedAndOwnStatesGoBackAsTheyCameInEitherOrder() {
    String both =
        "["
            + json("type: GLOBAL, global: {shared_state: {lsn: 2}, stream_states: []}")
            + ","
            + json(
                "type: STREAM, stream: {stream_descriptor: {name: polled}, stream_state: {at: N}}")
            + "]";
    ScriptedSource source = new ScriptedSource(folder, keyed("log"), keyed("polled"));
    warehouse.sync(source.sends(state("polled", "at: 1"), globalState(2))).succeeds();
    warehouse.sync(source.sends(globalState(2), state("polled", "at: 2"))).succeeds();
    assertThat(source.givenState()).isEqualTo(both.replace("\"N\"", "1"));

    warehouse.sync(source.sends(state("polled", "at: 3"))).succeeds();
    assertThat(source.givenState()).isEqualTo(both.replace("\"N\"", "2"));
    warehouse.sync(source.sends()).succeeds();
    assertThat(source.givenState()).isEqualTo(both.replace("\"N\"", "3"));
  }

  @Test
  void aLegacyStateGivesWayToNewerOnesButNotWithinOneRead() {
    ScriptedSource source = new ScriptedSource(folder, keyed("s"));
    warehouse
        .sync(source.sends(json("type: STATE, state: {data: {s: 5}}"), state("s", "at: 1")))
        .fails(
            "error: the source sent both LEGACY and newer states, which no state file can give back to it; make it send one kind");
    warehouse.sync(source.sends(state("s", "at: 6"))).succeeds();
    assertThat(source.givenState()).isEqualTo("{\"s\":5}");

    warehouse.sync(source).succeeds();
    assertThat(source.givenState()).contains("{\"at\":6}");
  }

  /** Entering the folder before changing the user gives the access that a mount of it gives. */
  @Test
  void anotherUserReadsTheFilesThroughAMountAndInNoOtherWay() throws IOException {
    assumeTrue(
        System.getProperty("user.name").equals("root") && Files.exists(Path.of("/usr/bin/setpriv")),
        "changing the user takes root and setpriv");
    ScriptedSource source = new ScriptedSource(folder, keyed("s")).sends();
    source.then(
        """
        other() { setpriv --reuid 1000 --regid 1000 --clear-groups "$@"; }
        (cd "$HEADWATER_FILES" && other cat "${3##*/}" "${5##*/}") >mounted
        other cat "$3" "$5" >unmounted 2>&1
        printf %s "$HEADWATER_FILES" >place
        cat completions.jsonl
        """);
    String command = "MOUNT=\"$HEADWATER_FILES\" sh '" + folder.resolve("source.sh") + "'";
    warehouse
        .sync(
            List.of(
                "--name",
                "test",
                "--source-command",
                command,
                "--config",
                folder.resolve("config.json")))
        .succeeds();

    assertThat(folder.resolve("mounted")).content().contains("hunter2", "json_schema");
    assertThat(Files.readAllLines(folder.resolve("unmounted")))
        .hasSize(2)
        .allMatch(line -> line.startsWith("cat: "));
    assertThat(Path.of(Files.readString(folder.resolve("place"))).getParent()).doesNotExist();
  }
}
