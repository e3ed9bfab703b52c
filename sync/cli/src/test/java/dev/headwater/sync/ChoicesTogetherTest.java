package dev.headwater.sync;

import static dev.headwater.sync.testing.ScriptedSource.keyed;
import static dev.headwater.sync.testing.ScriptedSource.record;
import static dev.headwater.sync.testing.ScriptedSource.row;
import static dev.headwater.sync.testing.ScriptedSource.state;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.testing.Engine;
import dev.headwater.sync.testing.OnBothDatabases;
import dev.headwater.sync.testing.Result;
import dev.headwater.sync.testing.ScriptedSource;
import dev.headwater.sync.testing.Warehouse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where the choices of columns, child tables, privacy and housekeeping meet. */
class ChoicesTogetherTest {
  private static final String STREAM =
      """
      name: MyPeople, supported_sync_modes: [full_refresh, incremental], source_defined_cursor: true,
      default_cursor_field: [at], source_defined_primary_key: [[id]], json_schema: {properties: {
      id: {type: integer}, at: {type: integer}, eMail: {type: string}, rate: {type: number}, any: {},
      _ab_cdc_deleted_at: {type: string},
      home: {type: object, properties: {zipCode: {type: integer}, city: {type: string}}},
      kin: {type: array, items: {type: object, properties: {pin: {type: integer}, n: {type: integer}}}}}}""";
  private static final List<String> SHAPES =
      List.of("--infer-columns", "--nested tables", "--names snake_case", "--numbers double");
  private static final List<String> UPKEEP = List.of("--no-history", "--raw-schema inner");
  private static final List<String> PRIVATE =
      List.of(
          "--hash eMail",
          "--hash id",
          "--hash kin.pin",
          "--exclude kin.n",
          "--exclude home.zipCode",
          "--hash home",
          "--hash more.code",
          "--hash more",
          "--exclude any.x");

  @TempDir Path folder;

  @OnBothDatabases
  @Tag("full")
  void theOrderOfChoicesLeavesNoTrace(Engine engine) {
    for (int seed = 0; seed < Integer.getInteger("seeds", 2); seed++) {
      play(engine, new Random(seed * 7919L), seed % 2 == 1);
    }
  }

  @OnBothDatabases
  @Tag("full")
  void aPurgeWithoutNewRecordsLeavesEveryTableFull(Engine engine) {
    ScriptedSource source = new ScriptedSource(folder, STREAM);
    Warehouse warehouse = new Warehouse(engine, folder);
    String choices = "--infer-columns --nested tables";
    sync(warehouse, source.sends(person(1, 1, false)), choices).succeeds();

    Result purge = sync(warehouse, source.sends(), choices + " --exclude any.x --hash more");

    purge.succeeds("MyPeople: purging any.x, more from the stored rows");
    assertThat(warehouse.rows("SELECT y FROM \"MyPeople__any\"")).containsExactly("1");
    assertThat(warehouse.rows("SELECT length(more) FROM \"MyPeople\"")).containsExactly("64");
  }

  @OnBothDatabases
  @Tag("full")
  void aHistoryThatIsLeftFromAnotherModeHoldsAPurgeBack(Engine engine) {
    ScriptedSource source = new ScriptedSource(folder, STREAM);
    Warehouse warehouse = new Warehouse(engine, folder);
    sync(warehouse, source.sends(person(1, 1, false)), "--infer-columns").succeeds();
    warehouse.rows("CREATE VIEW mine AS SELECT id FROM \"MyPeople_scd\"");
    String choices = "--infer-columns --mode append --nested columns";
    assertThat(sync(warehouse, source.sends(), choices).exit()).isZero();

    assertThat(sync(warehouse, source, choices + " --exclude more.code").err())
        .contains("error: MyPeople_scd is left from an earlier mode and cannot be purged");

    warehouse.rows("DELETE FROM \"MyPeople_scd\"");
    assertThat(sync(warehouse, source, choices + " --exclude more.code").exit()).isZero();
    assertThat(warehouse.everything()).doesNotContain("secret-more.code");
  }

  @Test
  @Tag("full")
  void aPurgeThatChangesKeysNeedsTheRawRows() {
    ScriptedSource source = new ScriptedSource(folder, STREAM);
    Warehouse warehouse = new Warehouse(Engine.DUCKDB, folder);
    String choices = "--infer-columns --key MyPeople:home --expire-raw 1d";
    sync(warehouse, source.sends(person(1, 1, false)), choices).succeeds();

    assertThat(sync(warehouse, source.sends(), choices + " --hash home.city").err())
        .contains("the purge changes the keys of MyPeople, which takes raw rows that have expired");

    assertThat(warehouse.rows("SELECT id FROM \"MyPeople\"")).containsExactly("1");
  }

  @OnBothDatabases
  @Tag("full")
  void expirySaysWhatOnlyTheRawRowsHad(Engine engine) {
    ScriptedSource source = new ScriptedSource(folder, keyed("s"));
    Warehouse warehouse = new Warehouse(engine, folder);
    warehouse.sync(source.sends(record("s", "{\"id\": 1, \"at\": \"x\", \"extra\": 1}")));

    sync(warehouse, source.sends(), "--expire-raw 1d")
        .succeeds(
            "warning: s: raw rows have expired with the only copy of fields that have no column: extra",
            "warning: s: raw rows have expired with the only exact copy of values that are null or rounded in 1 row; _airbyte_meta names their columns");

    source.sends(row("s", 1, 2, "a"));
    assertThat(sync(warehouse, source, "--key s:v --refresh").err())
        .contains("the history is rebuilt without 1 row whose raw rows have expired");
  }

  @Test
  @Tag("full")
  void aColumnsNameDoesNotPassForItsFields() {
    ScriptedSource source =
        new ScriptedSource(
            folder, "name: s, supported_sync_modes: [incremental], source_defined_cursor: true");
    Warehouse warehouse = new Warehouse(Engine.DUCKDB, folder);
    String choices = "--infer-columns --nested tables --names snake_case";
    source.sends(record("s", "{\"a\": {\"b\": [{\"zipCode\": 1}]}}"));
    sync(warehouse, source, choices).succeeds();
    choices += " --exclude a__b__zip_code";

    assertThat(sync(warehouse, source.sends(), choices).err())
        .contains("\"a.b.zipCode\" is not purged; did you mean that?");

    source.sends(record("s", "{\"a\": {\"b\": [{\"zipCode\": \"secret\"}]}}"));
    assertThat(sync(warehouse, source, choices).err()).contains("did you mean a.b.zipCode?");
    assertThat(warehouse.everything()).doesNotContain("secret");
  }

  @Test
  @Tag("full")
  void aRefreshThatGivesUpExpiredRowsCanBeResumed() {
    ScriptedSource source = new ScriptedSource(folder, keyed("s"));
    Warehouse warehouse = new Warehouse(Engine.DUCKDB, folder);
    sync(warehouse, source.sends(row("s", 1, 1, "a")), "--expire-raw 1d").succeeds();
    source.sends(row("s", 1, 2, "b"), state("s", "at: 2")).then("exit 1");
    assertThat(sync(warehouse, source, "--nested tables --refresh").exit()).isOne();

    source.sends(row("s", 2, 3, "c"));
    assertThat(sync(warehouse, source, "--nested tables").exit()).isZero();

    assertThat(source.givenState()).contains("{\"at\":2}");
    assertThat(warehouse.rows("SELECT v FROM s ORDER BY id")).containsExactly("b", "c");
  }

  private void play(Engine engine, Random random, boolean expires) {
    ScriptedSource source = new ScriptedSource(folder, STREAM);
    Warehouse changed = new Warehouse(engine, folder);
    Set<String> choices = new TreeSet<>();
    List<String> all = new ArrayList<>();
    StringBuilder story = new StringBuilder();
    choices.add("--nested tables");
    if (expires) {
      choices.add("--expire-raw 1d");
    }
    for (int run = 0; run < 4; run++) {
      for (String choice : run > 0 && expires ? List.<String>of() : SHAPES) {
        toggle(choices, choice, random.nextInt(run == 0 ? 2 : 5) == 0);
      }
      UPKEEP.forEach(choice -> toggle(choices, choice, random.nextInt(3) == 0));
      PRIVATE.stream()
          .filter(choice -> !choice.contains("more") || choices.contains("--infer-columns"))
          // A flattened object cannot be hashed without its raw row.
          .filter(choice -> !(expires && choice.matches("--hash (home|more)")))
          .filter(choice -> !story.isEmpty() && random.nextInt(6) == 0)
          .forEach(choices::add);
      if (choices.stream().anyMatch(choice -> choice.contains("more"))) {
        choices.add("--infer-columns");
      }
      List<String> records = new ArrayList<>();
      for (int left = run == 0 ? 4 : random.nextInt(2) * 2; left > 0; left--) {
        boolean deleted = run > 0 && random.nextInt(5) == 0;
        records.add(person(1 + random.nextInt(4), all.size() + records.size(), deleted));
      }
      all.addAll(records);
      story.append("%n%s records with %s".formatted(records.size(), choices));
      sync(changed, source.sends(records.toArray(String[]::new)), choices, story);
    }
    Warehouse fresh = new Warehouse(engine, folder);
    sync(fresh, source.sends(all.toArray(String[]::new)), choices, story);

    assertThat(contentOf(changed, expires)).as("%s", story).isEqualTo(contentOf(fresh, expires));
    for (String value : List.of("eMail", "kin.pin", "more.code", "any.x")) {
      if (choices.stream().anyMatch(choice -> choice.endsWith(" " + value))) {
        assertThat(changed.everything())
            .as("%s", story)
            .doesNotContain(value.equals("kin.pin") ? "987654321" : "secret-" + value);
      }
    }
  }

  private static void toggle(Set<String> choices, String choice, boolean does) {
    if (does && !choices.remove(choice)) {
      choices.add(choice);
    }
  }

  private static String person(int id, int at, boolean deleted) {
    return record(
        "MyPeople",
        """
        {"id": %s, "at": %s, "eMail": "secret-eMail", "rate": 1.5, "any": [{"x": "secret-any.x", "y": 1}], \
        "home": {"zipCode": 12, "city": "Ulm"}, "kin": [{"pin": 987654321, "n": %2$s, "tags": ["a"]}], \
        "more": {"code": "secret-more.code", "ids": [%2$s]}, "_ab_cdc_deleted_at": %s}"""
            .formatted(id, at, deleted ? "\"x\"" : null));
  }

  private static void sync(
      Warehouse warehouse, ScriptedSource source, Set<String> choices, CharSequence story) {
    Result result = sync(warehouse, source, String.join(" ", choices));
    assertThat(result.exit()).as("%s%n%s", story, result.err()).isZero();
  }

  private static Result sync(Warehouse warehouse, ScriptedSource source, String choices) {
    List<Object> arguments = new ArrayList<>(List.of("sync", "--to", warehouse.address()));
    arguments.addAll(source.options());
    arguments.addAll(List.of("--purge", "--accept-schema-change"));
    if (!choices.isEmpty()) {
      arguments.addAll(List.of(choices.split(" ")));
    }
    Map<String, String> environment = new HashMap<>(Warehouse.ENVIRONMENT);
    environment.put("HEADWATER_HASH_KEY", "a key for the tests");
    return Result.of(environment, arguments);
  }

  /** Each table's rows. A history cannot go back past expired rows. */
  private static Map<String, List<String>> contentOf(Warehouse warehouse, boolean expires) {
    Map<String, List<String>> content = new TreeMap<>();
    for (String table : warehouse.tables()) {
      if (!table.startsWith("_airbyte") && !(expires && table.endsWith("_scd"))) {
        List<String> columns = new ArrayList<>(new TreeSet<>(warehouse.columns(table)));
        String cells = columns.stream().map("\"%s\""::formatted).collect(joining(", "));
        content.put(
            table + columns,
            warehouse.rows("SELECT %s FROM \"%s\"".formatted(cells, table)).stream()
                .sorted()
                .map(row -> row.replaceAll("([0-9a-f]{6})[0-9a-f]{58}", "#$1"))
                .toList());
      }
    }
    return content;
  }
}
