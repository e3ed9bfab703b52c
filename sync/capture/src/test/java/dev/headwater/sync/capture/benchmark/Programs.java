package dev.headwater.sync.capture.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testkit.PostgresServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The programs that the benchmark times, each as a whole process. */
record Programs(Path folder) {
  private static final Path CHECKOUT = Path.of("../..").toAbsolutePath().normalize();
  private static final List<String> DLT =
      List.of(
          "dlt[duckdb,parquet]==1.31.0",
          "sqlalchemy==2.1.10",
          "psycopg2-binary==2.9.13",
          "duckdb==1.5.6",
          "pyarrow==27.0.0",
          "pandas==3.1.2",
          "numpy==2.4.6");
  private static final String DLT_SNAPSHOT =
      """
      import sys

      import dlt
      from dlt.sources.sql_database import sql_database

      url, table, file = sys.argv[1:]
      source = sql_database(url, table_names=[table], backend="pyarrow", backend_kwargs={"tz": "UTC"})
      pipeline = dlt.pipeline(
          destination=dlt.destinations.duckdb(file), dataset_name="main", pipelines_dir=file + ".work"
      )
      pipeline.run(source)
      """;

  List<String> sync(String source, String destination, String... options) {
    List<String> line = new ArrayList<>(List.of(CHECKOUT.resolve("headwater").toString(), "sync"));
    line.addAll(List.of("--source", source, "--to", destination));
    line.addAll(List.of(options));
    return line;
  }

  /** It installs dlt on first use. */
  List<String> dlt(String source, String table, Path file)
      throws IOException, InterruptedException {
    Path environment = CHECKOUT.resolve("target/benchmark/dlt");
    String python = environment.resolve("bin/python").toString();
    if (Files.notExists(environment)) {
      time(List.of("python3", "-m", "venv", environment.toString()));
    }
    List<String> install =
        new ArrayList<>(
            List.of(python, "-m", "pip", "install", "-q", "--disable-pip-version-check"));
    install.addAll(DLT);
    time(install);
    String url = source.replace("postgresql:", "postgresql+psycopg2:");
    return List.of(python, "-c", DLT_SNAPSHOT, url, table, file.toString());
  }

  Process start(List<String> line) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(line).directory(folder.toFile());
    builder.environment().put("PGPASSWORD", PostgresServer.PASSWORD);
    builder.environment().put("JAVA_OPTS", "-Xmx256m");
    builder.environment().put("RUNTIME__DLTHUB_TELEMETRY", "false");
    return builder.redirectErrorStream(true).redirectOutput(folder.resolve("log").toFile()).start();
  }

  /** In seconds. */
  double time(List<String> line) throws IOException, InterruptedException {
    long start = System.nanoTime();
    int status = start(line).waitFor();
    double seconds = (System.nanoTime() - start) / 1e9;
    assertThat(status).as(Files.readString(folder.resolve("log"))).isZero();
    return seconds;
  }
}
