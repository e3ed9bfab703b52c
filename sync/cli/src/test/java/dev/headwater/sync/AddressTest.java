package dev.headwater.sync;

import static dev.headwater.sync.testing.ScriptedSource.full;
import static dev.headwater.sync.testing.ScriptedSource.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.sql.duckdb.DuckDbFile;
import dev.headwater.sync.sql.postgres.PostgresAddress;
import dev.headwater.sync.testing.Engine;
import dev.headwater.sync.testing.Result;
import dev.headwater.sync.testing.ScriptedSource;
import dev.headwater.sync.testing.Warehouse;
import dev.headwater.testkit.PostgresServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AddressTest {
  @TempDir Path folder;

  @Test
  void aNameThatPromisesSomethingElseMakesNoFile(@TempDir Path target) {
    ScriptedSource source = new ScriptedSource(folder, full("s")).sends(row("s", 1, 1, "a"));
    for (String name :
        List.of(
            "x.parquet",
            "x.CSV",
            "x.jsonl.gz",
            "x.xlsx",
            "x.csv\r",
            "x.sqlite",
            "out/",
            "127.0.0.1:5432",
            "etl@db",
            "-")) {
      List<Object> arguments = new ArrayList<>(List.of("sync", "--to", target + "/" + name));
      arguments.addAll(source.options());
      Result result = Result.of(Map.of(), arguments);

      assertThat(result.exit()).as(name).isOne();
      assertThat(result.err()).as(name).contains("DuckDB", "shop.duckdb");
      assertThat(target).isEmptyDirectory();
    }
  }

  @Test
  void aDatabaseThatAlreadyHasSuchANameStillOpens() throws IOException {
    Path file = folder.resolve("x.duckdb");
    new DuckDbFile(file).open(null).close();
    Path renamed = Files.move(file, folder.resolve("x.parquet"));

    try (Database database = new DuckDbFile(renamed).open(null)) {
      assertThat(database.schema()).isEqualTo("main");
    }
  }

  @Test
  void theUrlComesBeforeAServiceAndThatBeforeVariables() throws IOException {
    Map<String, String> variables =
        new HashMap<>(Map.of("PGHOST", "h", "PGPORT", "1", "PGDATABASE", "d", "PGUSER", "u"));
    assertThat(parse("postgresql://", variables)).hasToString("postgresql://u@h:1/d");
    assertThat(parse("postgres://me@a", variables)).hasToString("postgresql://me@a:1/d");
    assertThat(parse("postgres://a:2,[::1],c:3/x", variables))
        .hasToString("postgresql://u@a:2,[::1]:5432,c:3/x");
    assertThat(parse("postgres://a/x?dbname=y&host=b,c", variables))
        .hasToString("postgresql://u@b:1,c:1/y");
    assertThat(parse("postgres://a?hostaddr=127.0.0.2&keepalives_idle=9", variables))
        .hasToString("postgresql://u@127.0.0.2:1/d");

    Path services =
        Files.writeString(
            folder.resolve("services"),
            "[a]\nhost=no\n[b]\n# x\nhost=s\nclient_encoding=UTF8\ndbname=t\n[c]\nport=9");
    variables.putAll(Map.of("PGSERVICE", "b", "PGSERVICEFILE", services.toString()));
    assertThat(parse("postgresql://", variables)).hasToString("postgresql://u@s:1/t");
    assertThat(parse("postgresql:///x", variables)).hasToString("postgresql://u@s:1/x");
  }

  @Test
  void aVariableThatCannotBeHonouredIsRefusedByName() {
    Map.of(
            "PGSSLCRL", "revoked.crl",
            "PGSSLMINPROTOCOLVERSION", "TLSv1.3",
            "PGSSLCERTMODE", "require",
            "PGPORT", "1,2",
            "PGTARGETSESSIONATTRS", "master")
        .forEach(
            (variable, value) ->
                assertThatThrownBy(() -> parse("postgresql://127.0.0.1/d", Map.of(variable, value)))
                    .hasMessageStartingWith(variable + " "));
    assertThatThrownBy(() -> parse("postgresql:///d", Map.of("PGHOST", "/run/postgresql")))
        .hasMessageContaining("Unix socket");
    assertThatThrownBy(
            () -> parse("postgresql://h/d?sslrootcert=system", Map.of("PGSSLMODE", "require")))
        .hasMessageStartingWith("PGSSLMODE must be verify-full");
    assertThatThrownBy(
            () -> parse("postgresql://h/d?sslrootcert=system", Map.of("PGHOSTADDR", "127.0.0.2")))
        .hasMessageStartingWith("PGHOSTADDR cannot stand beside");
  }

  @Test
  @Tag("full")
  void theFirstServerThatAnswersAndIsOfTheWantedKindIsUsed() throws IOException {
    URI server = URI.create(new Warehouse(Engine.POSTGRES, folder).address());
    String database = server.getPath().substring(1);
    Map<String, String> variables =
        Map.of("PGPASSWORD", PostgresServer.PASSWORD, "PGDATABASE", database);
    try (Socket notListening = new Socket()) {
      notListening.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      String url =
          "postgresql://tester@127.0.0.1:%s,127.0.0.1:%s?"
              .formatted(notListening.getLocalPort(), server.getPort());
      for (String kind : List.of("read-write", "primary", "prefer-standby")) {
        try (Database opened = parse(url + "target_session_attrs=" + kind, variables).open(null)) {
          assertThat(opened.texts("SELECT current_database()")).containsExactly(database);
        }
      }
      assertThatThrownBy(() -> parse(url + "target_session_attrs=standby", variables).open(null))
          .hasMessageEndingWith("is not standby, which target_session_attrs asks for");
      assertThatThrownBy(() -> parse(url + "sslrootcert=system", variables).open(null))
          .hasMessageContaining("does not support SSL");
    }
  }

  private static PostgresAddress parse(String url, Map<String, String> variables) {
    return new PostgresAddress(url, variables);
  }
}
