package dev.headwater.sync.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.failure.Failure;
import dev.headwater.protocol.StreamId;
import dev.headwater.sync.catalog.TableOptions;
import dev.headwater.sync.connection.Connection;
import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.tokens.GivenConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectionDocumentTest {
  private static final Path FILE = Path.of("team/shop.connection.yaml");
  private static final String LEAST =
      "version: 1\nsource: {manifest: m.yaml}\ndestination: {to: d.duckdb}\n";

  @TempDir Path folder;

  static String example() throws IOException {
    return Files.readString(Path.of("../../docs/connections.md")).split("```(yaml)?\n", -1)[1];
  }

  @Test
  void theManualsExampleLoadsAndNeedsItsSecretsOnlyToRun() throws IOException {
    ConnectionDocument document = ConnectionDocument.parse(example(), FILE);
    assertThat(document.content().schedule()).isEqualTo("*/15 * * * *");
    assertThat(document.content().alerts())
        .isEqualTo(new ConnectionFile.Alerts("${ALERT_URL}", Duration.ofHours(1), null, null));
    assertThat(document.destination(Map.of()).settings())
        .isEqualTo(Map.of("url", "postgresql://etl@db/warehouse", "schema", "shop"));
    assertThat(document.missingSecrets(Map.of("ALERT_URL", "")))
        .extracting(Failure::getMessage)
        .containsExactly(
            FILE + ":4:23: the environment variable SHOP_TOKEN is not set",
            FILE
                + ":10:39: hashing needs a secret key; put one in the environment variable HEADWATER_HASH_KEY, or name its place as \"hash_key\"",
            FILE + ":11:19: the environment variable ALERT_URL is empty");
    assertThat(
            document.missingSecrets(
                Map.of("SHOP_TOKEN", "a", "ALERT_URL", "b", "HEADWATER_HASH_KEY", "c")))
        .isEmpty();

    Connection connection = document.connection(Map.of("SHOP_TOKEN", "s3cret-token"));
    assertThat(connection.name()).isEqualTo("shop");
    assertThat(connection.source().text("manifest")).isEqualTo("team/shop/manifest.yaml");
    assertThat(connection.choices().onlyThese()).isTrue();
    TableOptions tables = connection.choices().of(StreamId.of("customers")).tables();
    assertThat(List.of(tables.exclude(), tables.hash(), tables.nested()))
        .containsExactly(List.of("phone"), List.of("email"), TableOptions.Nested.TABLES);
    assertThat(connection.toString()).doesNotContain("s3cret");
  }

  @Test
  void aFileFromWindowsReadsTheSame() throws IOException {
    Path saved =
        Files.writeString(
            folder.resolve("shop.connection.yaml"), "\uFEFF" + example().replace("\n", "\r\n"));
    assertThat(ConnectionDocument.read(saved).content())
        .isEqualTo(ConnectionDocument.parse(example(), FILE).content());
  }

  @Test
  void aStreamOverridesTheDefaultsAndAddsToTheirFields() {
    Connection connection =
        ConnectionDocument.parse(
                LEAST
                    + "defaults: {exclude: ssn, history: false, expire_raw: 30d}\nstreams:\n  '*':\n  a: {exclude: [phone], history: true}\n",
                FILE)
            .connection(Map.of());
    TableOptions own = connection.choices().of(StreamId.of("a")).tables();
    assertThat(own.exclude()).containsExactly("ssn", "phone");
    assertThat(own.history()).isTrue();
    assertThat(own.expireRaw()).isEqualTo(Duration.ofDays(30));
    assertThat(connection.choices().of(StreamId.of("b")).tables().history()).isFalse();
    assertThat(connection.choices().onlyThese()).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          alert:~  # when~  max_age: 1h        | 4:1: unknown key "alert"; did you mean alerts?
          streams: {a: {exlude: [b]}}          | 4:15: unknown key "exlude"; did you mean exclude?
          alerts: {slack: x}                   | 4:10: unknown key "slack"; the keys here are max_age, max_lag, max_retained, webhook
          alerts: {max_retained: 5}            | 4:24: "max_retained" takes a size such as 500MB or 5GB
          alerts: {max_retained: 0GB}          | 4:24: "max_retained" takes a size
          alerts: {max_lag: soon}              | 4:19: "max_lag" takes a time
          streams:~  a: {hash: [b]}~  a: {}    | 6:3: duplicate key "a"; merge it with the one on line 5
          defaults: {nested: table}            | 4:20: "nested" takes one of json, columns, tables; did you mean tables?
          defaults: {exclude: [a, no]}         | 4:25: "exclude" takes text; put quotes around a word such as no or on
          defaults: {exclude: [a, null]}       | 4:25: "exclude" takes text, but this is empty
          defaults: {exclude: {a: b}}          | 4:21: "exclude" takes text, but this is an object
          defaults: {history: never}           | 4:21: "history" takes true or false
          defaults: {expire_raw: 30}           | 4:24: "expire_raw" takes a time such as 90m, 12h or 30d
          timezone: Europe/Pari                | 4:11: "timezone" takes a time zone such as Europe/Paris; did you mean Europe/Paris?
          streams: [a, b]                      | 4:10: "streams" takes each stream's name with its choices
          streams: {a: true}                   | 4:14: "a" takes choices such as
          streams: {}                          | 4:10: "streams" names no stream
          streams: {'*': {hash: [a]}}          | 4:16: "*" takes {}
          alerts: hourly                       | 4:9: "alerts" takes keys with values, but this is text
          after: [a, b]                        | 4:8: "after" takes text, but this is a list
          after: ' '                           | 4:8: this text is empty
          hash_key: ${KEY:-x}                  | 4:11: a secret is written ${NAME} or ${file:PATH}
          schedule: */15 * * * *               | 4:12: a schedule that starts with * needs quotes
          alerts: {webhook: ${URL}}            | 4:20: inside {...} or [...], a secret needs quotes
          schedule: ${WHEN}                    | 4:11: ${...} is filled in only in
          """)
  void aMistakeNamesItsLine(String more, String error) {
    assertThatThrownBy(() -> ConnectionDocument.parse(LEAST + more.replace('~', '\n'), FILE))
        .isInstanceOf(Failure.class)
        .hasMessageStartingWith(FILE + ":" + error);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          version: 1       | version: 2~new: key        | 1:10: this file has version 2, and this Headwater knows version 1
          version: 1       | #                          | 2:1: the version is missing
          version: 1       | verson: 1                  | 1:1: the version is missing
          manifest: m.yaml | database: {host: h}        | 2:20: "database" takes text, but this is an object
          manifest: m.yaml | database: 'oracle://h/db'  | 2:20: "database" takes a URL such as
          manifest: m.yaml | database: 'mysql://h/d', python: p | 2:35: "python" goes with "manifest"
          manifest: m.yaml | database: 'mysql://h/d', config: {url: u} | 2:44: the address stands in "database"
          manifest: m.yaml | database: 'mysql://h/d', manifest: m | 2:1: a connection needs a "source" with either
          manifest: m.yaml | command: c, checkpoint_every: 5 | 2:22: "checkpoint_every" goes with "manifest" or "database"
          manifest: m.yaml | manifest: m, command: c    | 2:1: a connection needs a "source" with either
          manifest: m.yaml | manifst: m                 | 2:10: unknown key "manifst"; did you mean manifest?
          manifest: m.yaml | command: c, python: p      | 2:22: "python" goes with "manifest"
          manifest: m.yaml | manifest: m, config: [a]   | 2:31: "config" takes keys with values, or a file's path
          manifest: m.yaml | manifest: m, checkpoint_every: often | 2:41: "checkpoint_every" takes
          to: d.duckdb     | command: c                 | 3:24: this command needs a "state_dir"
          to: d.duckdb     | to: 'mysql://me:pw@h/db'   | 3:19: "to" takes a DuckDB file
          """)
  void aWrongEndNamesItsLine(String right, String wrong, String error) {
    assertThatThrownBy(
            () -> ConnectionDocument.parse(LEAST.replace(right, wrong.replace('~', '\n')), FILE))
        .isInstanceOf(Failure.class)
        .hasMessageStartingWith(FILE + ":" + error);
  }

  @Test
  void aDatabaseTakesReferencesAndItsSlotNeedsNoOtherSecret() {
    ConnectionDocument document =
        ConnectionDocument.parse(
            """
            version: 1
            source:
              database: mysql://reader:${PASSWORD}@db/shop
              config: {tables: [orders]}
              checkpoint_every: 30s
            destination: {command: load, state_dir: state, config: {key: "${LOAD_KEY}"}}
            hash_key: ${KEY}
            """,
            FILE);
    Map<String, String> environment = Map.of("PASSWORD", "p@ss/word");

    Endpoint source = document.toRelease(environment).source();

    assertThat(source.kind()).isEqualTo("database");
    assertThat(source.text("url")).isEqualTo("mysql://reader:p%40ss%2Fword@db/shop");
    assertThat(source.text("checkpoint_every")).isEqualTo("30s");
    assertThat(source.texts(Endpoint.SECRETS)).contains("p@ss/word");
    assertThatThrownBy(() -> document.connection(environment)).hasMessageContaining("LOAD_KEY");
    assertThatThrownBy(() -> document.toRelease(Map.of()))
        .hasMessage(FILE + ":3:13: the environment variable PASSWORD is not set");
  }

  @Test
  void anAddressFromAVariableIsCheckedButNotQuoted() {
    ConnectionDocument document =
        ConnectionDocument.parse(LEAST.replace("manifest: m.yaml", "database: '${URL}'"), FILE);

    assertThatThrownBy(() -> document.connection(Map.of("URL", "me:hunter2@db")))
        .hasMessageStartingWith(FILE + ":2:20: \"database\" takes a URL")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void theFileIsNamedAfterItsConnection() {
    assertThatThrownBy(() -> ConnectionDocument.parse(LEAST, Path.of("shop.yaml")))
        .hasMessageContaining("such as shop.connection.yaml");
  }

  @Test
  void secretsComeFromVariablesAndFilesAndAreTypedByTheSpec() throws IOException {
    Files.writeString(folder.resolve("token"), "from-a-file\r\n");
    String text =
        """
        version: 1
        source:
          manifest: m.yaml
          config: {size: "${N}", id: "${N}", ids: ["${N}"], own: "12", token: "Key ${file:token}", plain: "$${N}"}
        destination: {to: "postgresql://etl:${PASSWORD}@db/shop"}
        """;
    Connection connection =
        ConnectionDocument.parse(text, folder.resolve("a.connection.yaml"))
            .connection(Map.of("N", "12", "PASSWORD", "p@ss/$1 w"));
    Map<String, Object> integer = Map.of("type", "integer");
    GivenConfig config =
        (GivenConfig) Objects.requireNonNull(connection.source().settings().get("config"));

    assertThat(
            config
                .open(Map.of(), warning -> {})
                .resolve(
                    Map.of(
                        "properties",
                        Map.of("size", integer, "own", integer, "ids", Map.of("items", integer))))
                .value())
        .isEqualTo(
            Map.of(
                "size",
                12L,
                "id",
                "12",
                "ids",
                List.of(12L),
                "own",
                "12",
                "token",
                "Key from-a-file",
                "plain",
                "${N}"));
    assertThat(connection.destination().text("url"))
        .isEqualTo("postgresql://etl:p%40ss%2F%241%20w@db/shop");
  }
}
