package dev.headwater.sync;

import static dev.headwater.sync.testing.ScriptedSource.record;
import static dev.headwater.sync.testing.ScriptedSource.state;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.testing.Engine;
import dev.headwater.sync.testing.OnBothDatabases;
import dev.headwater.sync.testing.Result;
import dev.headwater.sync.testing.ScriptedApi;
import dev.headwater.sync.testing.ScriptedApi.Answer;
import dev.headwater.sync.testing.ScriptedSource;
import dev.headwater.sync.testing.Warehouse;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Every private value here has "secret" in it, or is the number 987654321. */
class PrivacyTest {
  private static final String KEY = "a key for the tests";
  private static final String READING =
      "name: s, supported_sync_modes: [full_refresh, incremental], source_defined_cursor: true,"
          + " default_cursor_field: [at], source_defined_primary_key: [[id]]";
  private static final String PEOPLE =
      READING
          + """
          , json_schema: {definitions: {place: {type: object, properties: {zip: {type: integer}, city: {type: string}}}},
          properties: {id: {type: integer}, at: {type: integer}, email: {type: string}, phone: {type: string},
          home: {$ref: '#/definitions/place'}, work: {$ref: '#/definitions/place'},
          kin: {type: array, items: {type: object, properties: {mail: {type: string}, n: {type: integer}}}}}}""";
  private static final String RULES =
      "--exclude s:phone --hash s:email --hash s:home.zip --hash s:kin.mail";
  private static final String PURGING =
      "s: purging phone, home.zip, kin.mail, email from the stored rows";

  @TempDir Path folder;
  private final Map<String, String> environment = new HashMap<>(Warehouse.ENVIRONMENT);
  private ScriptedSource source;

  @BeforeEach
  void makeSource() {
    environment.put("HEADWATER_HASH_KEY", KEY);
    source = new ScriptedSource(folder, PEOPLE);
  }

  @OnBothDatabases
  void noTableGetsAPrivateValueAndTheSchemaFollows(Engine engine) throws IOException {
    Warehouse warehouse = new Warehouse(engine, folder);
    source.sends(person(1, 1), person(1, 2), state("s", "at: 2"));

    sync(warehouse, RULES + " --nested tables").succeeds();

    assertThat(warehouse.everything()).doesNotContain("secret", "987654321", KEY);
    assertThat(warehouse.columns("s")).contains("email").doesNotContain("phone");
    assertThat(warehouse.rows("SELECT email, home__zip, work__zip + 1 FROM s"))
        .containsExactly(hash("secret1@x") + " " + hash("987654321") + " 6");
    assertThat(Files.readString(folder.resolve("source-catalog"))).contains("phone");

    sync(warehouse, "--nested tables --exclude s:phone --hash s:email --hash s:home.zip")
        .fails(
            "error: s: the field \"kin.mail\" is no longer private; nothing was written. To go on, add --accept-schema-change");
    environment.put("HEADWATER_HASH_KEY", "a second key");
    sync(warehouse, RULES + " --nested tables")
        .fails(
            "error: the hashes in s were made with another key, so nothing was written; restore that key, or change it with --refresh --accept-schema-change");
    assertThat(warehouse.rows("SELECT count(*) FROM _airbyte_raw_s")).containsExactly("2");
  }

  @OnBothDatabases
  void aPurgeGivesOldRowsTheHashesOfNewOnes(Engine engine) {
    purges(engine, "");
  }

  @OnBothDatabases
  @Tag("full")
  void aPurgeReachesChildTablesAndRowsWhoseRawOnesHaveExpired(Engine engine) {
    purges(engine, " --nested tables --expire-raw 1d --raw-schema inner");
  }

  private void purges(Engine engine, String choices) {
    Warehouse warehouse = new Warehouse(engine, folder);
    source.sends(person(1, 1), person(1, 2), person(2, 2), state("s", "at: 2"));
    sync(warehouse, choices).succeeds();
    source.sends(person(3, 3), state("s", "at: 3"));

    sync(warehouse, RULES + choices)
        .fails(
            "error: s: rows from earlier syncs may still hold phone, home.zip, kin.mail, email, and must be purged first; nothing was written. To purge them, add --purge");
    sync(warehouse, RULES + choices + " --purge").succeeds(PURGING);
    source.sends();
    sync(warehouse, RULES + choices + " --purge").succeeds();

    assertThat(warehouse.everything()).doesNotContain("secret", "987654321");
    assertThat(warehouse.columns("s_scd")).doesNotContain("phone");
    String zip = choices.isEmpty() ? "home ->> 'zip'" : "home__zip";
    assertThat(
            warehouse.rows("SELECT email, " + zip + ", kin -> 0 ->> 'mail' FROM s_scd ORDER BY id"))
        .containsExactlyElementsOf(
            List.of(1, 1, 2, 3).stream()
                .map(
                    id ->
                        hash("secret" + id + "@x")
                            + " "
                            + hash("987654321")
                            + " "
                            + hash("secret-kin"))
                .toList());
  }

  @OnBothDatabases
  @Tag("full")
  void aHashedKeyStillFindsItsOldVersions(Engine engine) {
    for (String choices : List.of("", " --expire-raw 1d --no-history")) {
      Warehouse warehouse = new Warehouse(engine, folder);
      String key = "--key s:email --key s:id" + choices;
      source.sends(person(1, 1), person(2, 1));
      sync(warehouse, key).succeeds();
      source.sends(person(1, 2));

      sync(warehouse, key + " --hash s:email --hash s:id --purge")
          .succeeds("s: purging email, id from the stored rows");

      assertThat(warehouse.rows("SELECT id, \"at\" FROM s"))
          .containsExactlyInAnyOrder(hash("1") + " 2", hash("2") + " 1");
      assertThat(warehouse.everything()).doesNotContain("@x");
    }
  }

  @OnBothDatabases
  @Tag("full")
  void aHashThatIsTurnedOffAndOnIsNotAppliedTwice(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    source.sends(person(1, 1));
    sync(warehouse, "--hash email").succeeds();
    source.sends(person(2, 2));
    sync(warehouse, "--accept-schema-change")
        .succeeds("s: the field \"email\" is no longer private (accepted)");
    source.sends();

    sync(warehouse, "--hash email --purge").succeeds("s: purging email from the stored rows");

    assertThat(warehouse.rows("SELECT email FROM s ORDER BY id"))
        .containsExactly(hash("secret1@x"), hash("secret2@x"));
  }

  @OnBothDatabases
  @Tag("full")
  void aPurgeThatIsBlockedChangesNothing(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    source.sends(person(1, 1));
    sync(warehouse, "").succeeds();
    warehouse.rows(
        engine == Engine.POSTGRES
            ? "CREATE VIEW mine AS SELECT phone FROM s_scd"
            : "CREATE INDEX mine ON s_scd (phone)");

    assertThat(sync(warehouse, RULES + " --purge").err())
        .contains("error: the column \"phone\" of s_scd cannot be dropped");

    assertThat(warehouse.rows("SELECT phone, _airbyte_data ->> 'email' FROM s, _airbyte_raw_s"))
        .containsExactly("secret-phone secret1@x");
    warehouse.rows(engine == Engine.POSTGRES ? "DROP VIEW mine" : "DROP INDEX mine");
    sync(warehouse, RULES + " --purge").succeeds(PURGING);
    assertThat(warehouse.everything()).doesNotContain("secret");
  }

  @OnBothDatabases
  @Tag("full")
  void aPurgeCoversInferredColumnsStagedRowsAndAFormerKey(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    source.offers(READING).sends(person(1, 1));
    sync(warehouse, "--infer-columns --key s:phone").succeeds();
    source.sends(person(2, 2), state("s", "at: 2")).then("exit 1");
    assertThat(sync(warehouse, "--infer-columns --key s:phone --refresh").exit()).isEqualTo(1);
    source.sends(person(3, 3));

    sync(warehouse, RULES + " --infer-columns --purge --accept-schema-change")
        .succeeds(PURGING, "s: the key changed from phone to id (accepted)");

    assertThat(warehouse.everything()).doesNotContain("secret", "987654321");
    assertThat(warehouse.rows("SELECT email FROM s ORDER BY id"))
        .containsExactly(hash("secret2@x"), hash("secret3@x"));
  }

  @Test
  void mistakesStopTheSyncBeforeItMakesADatabase() {
    Warehouse warehouse = new Warehouse(Engine.DUCKDB, folder);
    source.sends(person(1, 1));

    sync(warehouse, "--exclude s:kin.mial")
        .fails(
            "error: s has no field \"kin.mial\" to exclude or hash, so nothing was written; did you mean kin.mail?");
    sync(warehouse, "--hash passport")
        .fails(
            "error: this sync has no field \"passport\" to exclude or hash, so nothing was written; if records have it, declare it in the schema or infer columns");
    assertThat(sync(warehouse, "--exclude s:id").err()).contains("\"id\" is in the key of s");
    assertThat(sync(warehouse, "--hash s:at").err()).contains("\"at\" is the cursor of s");
    environment.remove("HEADWATER_HASH_KEY");
    assertThat(sync(warehouse, "--hash s:email").err())
        .contains("hashing email needs a secret key");

    assertThat(Path.of(warehouse.address())).doesNotExist();
  }

  @Test
  void withoutASchemaTheRecordsConfirmAName() {
    Warehouse warehouse = new Warehouse(Engine.DUCKDB, folder);
    source.offers(READING).sends(person(1, 1), state("s", "at: 1"));

    sync(warehouse, "--exclude s:phnoe --infer-columns")
        .fails(
            "error: a record of s has no private field \"phnoe\", and was not written; did you mean phone? If both exist, declare \"phnoe\" in the schema");
    assertThat(warehouse.everything()).doesNotContain("secret");

    sync(warehouse, "--exclude s:phone --exclude s:passport --infer-columns")
        .succeeds(
            "warning: no record of s had the private field \"passport\", so nothing was kept out by that name");
    assertThat(source.givenState()).isEqualTo("none");
  }

  @Test
  void aCommandDestinationGetsNeitherTheValuesNorTheirSchema() throws IOException {
    source.sends(person(1, 1), state("s", "at: 1"));
    Path script =
        source.write(
            "destination.sh",
            "cd '%s'; [ $1 = write ] && cp \"$5\" given-catalog && tee received | grep '\"STATE\"'"
                .formatted(folder));
    List<Object> to =
        List.of(
            "--destination-command",
            "sh '" + script + "'",
            "--destination-config",
            source.write("destination.json", "{}"),
            "--state-dir",
            folder.resolve("state"));
    assertThat(sync(to, "--expire-raw 30d").err()).contains("its rows cannot expire");
    sync(to, "--exclude phone").succeeds();

    sync(to, RULES)
        .succeeds(
            "warning: s: the rows that the destination already has may still hold home.zip, kin.mail, email, and cannot be purged from here; refresh the stream to replace them, or remove the values there");

    assertThat(Files.readString(folder.resolve("received")))
        .contains(hash("secret1@x"))
        .doesNotContain("secret", "987654321");
    assertThat(Files.readString(folder.resolve("given-catalog")))
        .contains("\"zip\":{\"type\":[\"null\",\"string\"]}")
        .doesNotContain("phone");
  }

  @Test
  @Tag("full")
  void aManifestsRecordsAreCoveredToo() throws IOException {
    Warehouse warehouse = new Warehouse(Engine.DUCKDB, folder);
    try (ScriptedApi api = new ScriptedApi(folder, "primary_key: id")) {
      List<Object> manifest = api.answers(query -> Answer.whole("id: 1, phone: secret"));

      assertThat(warehouse.sync(manifest, "--infer-columns", "--exclude", "Phone").err())
          .contains("did you mean phone?");
      assertThat(warehouse.everything()).doesNotContain("secret");
      warehouse.sync(
          manifest, "--infer-columns", "--exclude", "phone", "--accept-schema-change", "--purge");
    }

    assertThat(warehouse.rows("SELECT _airbyte_data FROM _airbyte_raw_s"))
        .containsExactly("{\"id\":1}");
  }

  @OnBothDatabases
  @Tag("full")
  void aPurgeTakesMoreRowsThanOneBatch(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    source.sends(people(5_001));
    sync(warehouse, "").succeeds();
    source.sends();

    sync(warehouse, RULES + " --purge").succeeds(PURGING);

    assertThat(warehouse.everything().contains("secret")).isFalse();
    assertThat(warehouse.rows("SELECT count(DISTINCT email) FROM s")).containsExactly("5001");
  }

  /** A spool has no name once it is open, so it is read through this process's descriptors. */
  @Test
  @Tag("full")
  @EnabledOnOs(OS.LINUX)
  @Timeout(120)
  void aSpoolHoldsNoPrivateValue() throws IOException, InterruptedException {
    Warehouse warehouse = new Warehouse(Engine.DUCKDB, folder);
    source.sends(people(2_000)).then("while [ ! -e go-on ]; do sleep 0.05; done");
    CompletableFuture<Result> run = CompletableFuture.supplyAsync(() -> sync(warehouse, RULES));
    String spooled = "";
    try {
      while (!spooled.contains(hash("secret1000@x")) && !run.isDone()) {
        Thread.sleep(50);
        spooled = spools();
      }
    } finally {
      source.write("go-on", "");
    }

    run.join().succeeds();
    assertThat(spooled).contains(hash("secret1@x")).doesNotContain("secret", "987654321");
  }

  private static String spools() throws IOException {
    StringBuilder content = new StringBuilder();
    try (DirectoryStream<Path> open = Files.newDirectoryStream(Path.of("/proc/self/fd"))) {
      for (Path descriptor : open) {
        try {
          if (Files.readSymbolicLink(descriptor).toString().contains(".records")) {
            content.append(Files.readString(descriptor, ISO_8859_1));
          }
        } catch (NoSuchFileException closedMeanwhile) {
          // It was no spool of the waiting sync.
        }
      }
    }
    return content.toString();
  }

  private static String[] people(int count) {
    return IntStream.rangeClosed(1, count).mapToObj(id -> person(id, 1)).toArray(String[]::new);
  }

  private static String person(int id, int at) {
    return record(
        "s",
        """
        {"id": %1$s, "at": %2$s, "email": "secret%1$s@x", "phone": "secret-phone", \
        "home": {"zip": 987654321, "city": "Ulm"}, "work": {"zip": 5}, "kin": [{"mail": "secret-kin", "n": 1}, {"mail": null}]}"""
            .formatted(id, at));
  }

  private Result sync(Warehouse warehouse, String options) {
    return sync(List.of("--to", warehouse.address()), options);
  }

  private Result sync(List<Object> destination, String options) {
    List<Object> arguments = new ArrayList<>(List.of("sync"));
    arguments.addAll(destination);
    arguments.addAll(source.options());
    if (!options.isEmpty()) {
      arguments.addAll(List.of(options.strip().split(" ")));
    }
    Result result = Result.of(environment, arguments);
    assertThat(result.out() + result.err()).doesNotContain("secret-", "@x", KEY);
    return result;
  }

  private static String hash(String text) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(KEY.getBytes(UTF_8), "HmacSHA256"));
      return HexFormat.of().formatHex(mac.doFinal(text.getBytes(UTF_8)));
    } catch (GeneralSecurityException impossible) {
      throw new AssertionError(impossible);
    }
  }
}
