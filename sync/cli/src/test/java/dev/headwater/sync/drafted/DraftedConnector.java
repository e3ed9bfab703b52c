package dev.headwater.sync.drafted;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.cli.Shell;
import dev.headwater.sync.testing.Engine;
import dev.headwater.sync.testing.Warehouse;
import dev.headwater.time.Ticker;
import dev.headwater.tools.Tools;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** What {@code draft} wrote, used without any edit, and a database that it is synced into. */
final class DraftedConnector {
  private final Path folder;
  private final Warehouse warehouse;
  private final List<String> files;
  private final String report;
  private Path lastOutput;

  /** The folder's name is that of the example in manifests/. Lint must find nothing. */
  DraftedConnector(Path folder, String... source) {
    this.folder = folder;
    report = run(List.of("draft", "--out=" + folder), source);
    files =
        List.of(
            "--manifest=" + folder.resolve("manifest.yaml"),
            "--config=" + folder.resolve("secrets/config.json"));
    warehouse = new Warehouse(Engine.DUCKDB, folder);
    assertThat(run(List.of("lint", folder + "/manifest.yaml"))).isEqualTo("No findings.\n");
  }

  String report() {
    return report;
  }

  /** Syncs without a warning, and returns the rows of a query. */
  List<String> syncAndSelect(String sql) {
    warehouse.sync(files).succeeds();
    return warehouse.rows(sql);
  }

  /** Records a read as a test that passes, from the last one's state, and counts its records. */
  long record(String test) throws IOException {
    List<String> read = new ArrayList<>(List.of("read", "--record=" + folder + "/tests/" + test));
    read.addAll(files);
    if (lastOutput != null) {
      read.add("--state=" + lastOutput);
    }
    String output = run(read);
    assertThat(output).doesNotContain("\"WARN\"");
    lastOutput = Files.writeString(folder.resolve(test + ".jsonl"), output);
    run(List.of("test", "--strict", folder.toString()));
    return output.lines().filter(line -> line.startsWith("{\"type\":\"RECORD\"")).count();
  }

  /**
   * With -Dregenerate, becomes an example, whose address is the one that the server usually has.
   */
  void ship(String server, String url, String usualUrl) throws IOException {
    if (System.getProperty("regenerate") == null) {
      return;
    }
    Path example = Path.of("../../manifests").resolve(folder.getFileName());
    if (Files.exists(example)) {
      PathUtils.deleteDirectory(example);
    }
    try (Stream<Path> tests = Files.walk(folder.resolve("tests"))) {
      for (Path file :
          Stream.concat(Stream.of(folder.resolve("manifest.yaml")), tests)
              .filter(Files::isRegularFile)
              .toList()) {
        Path copy = example.resolve(folder.relativize(file));
        Files.createDirectories(copy.getParent());
        Files.writeString(
            copy,
            Files.readString(file)
                .replace("Recorded from 127.0.0.1.", "Recorded from a real " + server + ".")
                .replace("Reads 127.0.0.1.", "Reads " + server + ". It is an unedited draft.")
                .replace(url, usualUrl));
      }
    }
  }

  private static String run(List<String> first, String... more) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Shell shell = new Shell(Map.of(), out, new PrintStream(err, true, UTF_8), false, Ticker.SYSTEM);
    int exit =
        Tools.run(Stream.concat(first.stream(), Stream.of(more)).toArray(String[]::new), shell);
    assertThat(exit).as(() -> err.toString(UTF_8) + out.toString(UTF_8)).isZero();
    return out.toString(UTF_8);
  }
}
