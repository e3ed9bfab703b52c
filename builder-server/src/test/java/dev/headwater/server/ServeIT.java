package dev.headwater.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.server.testing.Ide;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A real {@code serve} with real syncs. */
@Tag("full")
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ServeIT {
  private static final String SECRET = "the-shops-secret-token";
  private static final String MANIFEST =
      """
      version: 6.0.0
      type: DeclarativeSource
      check: {type: CheckStream, stream_names: [orders]}
      concurrency_level: {type: ConcurrencyLevel, default_concurrency: 1}
      spec:
        type: Spec
        connection_specification:
          type: object
          properties: {token: {type: string, airbyte_secret: true}}
      streams:
        - type: DeclarativeStream
          name: orders
          primary_key: id
          schema_loader:
            type: InlineSchemaLoader
            schema: {type: object, properties: {id: {type: integer}, day: {type: string}}}
          retriever:
            type: SimpleRetriever
            requester:
              type: HttpRequester
              url: API/orders
              request_parameters: {token: "{{ config.token }}"}
            record_selector:
              type: RecordSelector
              extractor: {type: DpathExtractor, field_path: []}
          incremental_sync:
            type: DatetimeBasedCursor
            cursor_field: day
            datetime_format: "%Y-%m-%d"
            start_datetime: "2026-01-01"
            end_datetime: "2026-01-05"
            step: P1D
            cursor_granularity: P1D
            start_time_option: {type: RequestOption, inject_into: request_parameter, field_name: from}
            end_time_option: {type: RequestOption, inject_into: request_parameter, field_name: to}
      """;

  @TempDir Path temp;
  private final MockApi api = new MockApi();
  private final CountDownLatch released = new CountDownLatch(1);
  private final List<Process> servers = new ArrayList<>();

  @AfterEach
  void stop() {
    released.countDown();
    servers.forEach(Process::destroyForcibly);
    api.close();
  }

  @Test
  void aServerThatIsKilledInMidSyncTakesItsSyncAlongAndFinishesItLater() throws Exception {
    CountDownLatch midway = new CountDownLatch(1);
    api.on(
        "/orders",
        call -> {
          Reply day = Reply.json(orders(call.query("from"), call.query("to")));
          if (!"2026-01-04".equals(call.query("from"))) {
            return day;
          }
          midway.countDown();
          return day.after(released);
        });
    Path folder = Files.createDirectories(temp.resolve("work space"));
    Files.writeString(folder.resolve("shop.yaml"), MANIFEST.replace("API", api.url()));
    define(folder, "every 1s");

    Process first = serve(folder);
    assertThat(first.inputReader().readLine()).startsWith("Headwater IDE: ");
    midway.await();
    List<ProcessHandle> syncs = first.children().toList();
    // From here on no fire comes, so only the unfinished run can start another.
    define(folder, "0 0 29 2 *");
    first.destroyForcibly().waitFor();
    assertThat(syncs).hasSize(1);
    while (syncs.get(0).info().command().isPresent()) {
      Thread.sleep(50);
    }
    released.countDown();

    Process second = serve(folder);
    String url = second.inputReader().readLine().replaceAll(".* ", "") + "q/metrics";
    assertThat(second.errorReader().lines().filter(line -> line.contains("shop: ")).limit(2))
        .satisfiesExactly(
            line -> assertThat(line).contains("run 1 interrupted"),
            line -> assertThat(line).contains("run 2 succeeded"));

    assertThat(get(url, "wrong").statusCode()).isEqualTo(401);
    assertThat(get(url, Ide.TOKEN).body())
        .contains("headwater_runs_succeeded_total{connection=\"shop\"} 1.0");
    assertThat(ids(folder)).containsExactlyElementsOf(IntStream.range(100, 600).boxed().toList());
    try (Stream<Path> files = Files.list(folder.resolve(".headwater/schedule"))) {
      assertThat(files).allSatisfy(file -> assertThat(file).content().doesNotContain(SECRET));
    }

    Process third = serve(folder);
    assertThat(third.waitFor()).isEqualTo(1);
    assertThat(third.errorReader().readLine()).startsWith("another server already runs");
  }

  /** Each day has a hundred, whose ids begin with its number. */
  private static String orders(String from, String to) {
    int first = Integer.parseInt(from.substring(8));
    int last = Integer.parseInt(to.substring(8));
    return IntStream.range(100 * first, 100 * (last + 1))
        .mapToObj(id -> "{\"id\": " + id + ", \"day\": \"2026-01-0" + id / 100 + "\"}")
        .collect(Collectors.joining(",", "[", "]"));
  }

  private static void define(Path folder, String schedule) throws IOException {
    Files.writeString(
        folder.resolve("shop.connection.yaml"),
        """
        version: 1
        source: {manifest: shop.yaml, config: {token: "${SHOP_TOKEN}"}}
        destination: {to: shop.duckdb}
        schedule: %s
        """
            .formatted(schedule));
  }

  private Process serve(Path folder) throws IOException {
    Path launcher = temp.resolve("launcher");
    if (!Files.exists(launcher)) {
      Files.writeString(launcher, "#!/bin/sh\nexec \"$JAVA\" -jar \"$JAR\" \"$@\"\n");
      assertThat(launcher.toFile().setExecutable(true)).isTrue();
    }
    Map<String, String> environment =
        Map.of(
            "HEADWATER_LAUNCHER", launcher.toString(),
            "JAVA", Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "JAR", Path.of("../sync/cli/target/sync.jar").toAbsolutePath().toString(),
            "HEADWATER_TOKEN", Ide.TOKEN,
            "SHOP_TOKEN", SECRET);
    ProcessBuilder command = Ide.command(environment, List.of(folder.toString(), "--port", "0"));
    command.command().set(command.command().indexOf("ide"), "serve");
    Process server = command.start();
    servers.add(server);
    return server;
  }

  private static HttpResponse<String> get(String url, String token) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url)).header("Authorization", "Bearer " + token).build();
    return HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
  }

  private static List<Integer> ids(Path folder) throws SQLException {
    List<Integer> ids = new ArrayList<>();
    try (Connection database =
            DriverManager.getConnection("jdbc:duckdb:" + folder.resolve("shop.duckdb"));
        ResultSet rows =
            database.createStatement().executeQuery("SELECT id FROM orders ORDER BY 1")) {
      while (rows.next()) {
        ids.add(rows.getInt(1));
      }
    }
    return ids;
  }
}
