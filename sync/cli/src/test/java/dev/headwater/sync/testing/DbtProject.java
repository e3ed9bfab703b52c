package dev.headwater.sync.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testkit.PostgresServer;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A project that real dbt, from PyPI, runs on a warehouse. */
public final class DbtProject {
  private static final Path VENV = Path.of("target/dbt").toAbsolutePath();
  private static final Path REQUIREMENTS =
      Path.of("src/test/resources/dbt/requirements.txt").toAbsolutePath();

  private final Path folder;

  public DbtProject(Path folder, Engine engine, Warehouse warehouse)
      throws IOException, InterruptedException {
    VirtualEnvironment.install(VENV, REQUIREMENTS, "dbt");
    this.folder = folder;
    Files.createDirectories(folder.resolve("models"));
    write("dbt_project.yml", "{name: analytics, profile: analytics}");
    write(
        "profiles.yml",
        "analytics: {target: test, outputs: {test: {%s}}}"
            .formatted(target(engine, warehouse.address())));
  }

  private static String target(Engine engine, String address) {
    if (engine == Engine.DUCKDB) {
      return "type: duckdb, path: " + Json.print(address);
    }
    URI url = URI.create(address);
    return "type: postgres, host: %s, port: %s, user: %s, password: %s, dbname: %s, schema: public"
        .formatted(
            url.getHost(),
            url.getPort(),
            url.getUserInfo(),
            Json.print(PostgresServer.PASSWORD),
            url.getPath().substring(1));
  }

  public void write(String file, String text) throws IOException {
    Files.writeString(folder.resolve(file), text);
  }

  /** Runs a command, and gives each result in its report as a status and an id. */
  public List<String> run(String report, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(VENV + "/bin/dbt"));
    command.addAll(List.of(arguments));
    command.addAll(
        List.of("--no-send-anonymous-usage-stats", "--no-version-check", "--no-use-colors"));
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    builder.environment().putAll(PythonConnectors.ENVIRONMENT);
    builder.environment().put("DBT_PROFILES_DIR", folder.toString());
    builder.environment().remove("PYTHONDONTWRITEBYTECODE");
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isLessThan(2);
    assertThat(output)
        .doesNotContain("Deprecat", "Database Error", "Runtime Error", "Compilation Error");
    Object written = Json.parse(Files.readString(folder.resolve("target").resolve(report)));
    List<String> results = new ArrayList<>();
    for (Object entry : Values.listOrEmpty(Values.objectOrEmpty(written).get("results"))) {
      Map<String, @Nullable Object> result = Values.objectOrEmpty(entry);
      String id =
          String.valueOf(result.get("unique_id"))
              .replaceAll("^\\w+\\.analytics\\.|\\.\\p{XDigit}{10}$", "");
      results.add(result.get("status") + " " + id);
    }
    return results;
  }
}
