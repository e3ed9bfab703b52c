package dev.headwater.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.cli.Main;
import dev.headwater.cli.Shell;
import dev.headwater.document.Documents;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.PythonCode;
import dev.headwater.engine.TestPython;
import dev.headwater.testkit.MockApi;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Runs the real command line in this process, against a {@link MockApi} and on a {@link
 * FakeTicker}. In manifests {@code API} stands for the server's URL, and in the output it does
 * again.
 */
public final class Workbench implements AutoCloseable {
  public static final String NOW = "2026-03-01T12:00:00Z";

  public final MockApi api = new MockApi();
  public final FakeTicker ticker = new FakeTicker();
  public final Map<String, String> environment = new HashMap<>();
  public final Path folder = createFolder();

  private final List<String> options = new ArrayList<>();

  /** Writes m.yaml. */
  public Workbench manifest(String yaml) {
    return option("--manifest", "m.yaml", yaml.replaceAll("\\bAPI\\b", api.url()));
  }

  /**
   * Writes a manifest of one stream, {@code items}, whose records are under {@code data} in {@code
   * API/items}. Each argument is YAML that is added to that part.
   */
  public Workbench stream(String requester, String retriever, String stream, String root) {
    String url = Pattern.compile("(?m)^url").matcher(requester).find() ? "" : "url: API/items\n";
    String selector =
        retriever.contains("record_selector:")
            ? ""
            : "record_selector: {extractor: {field_path: [data]}}\n";
    return manifest(
        "streams:\n- name: items\n  retriever:\n    requester:\n"
            + (url + requester).indent(6)
            + (selector + retriever).indent(4)
            + stream.indent(2)
            + root);
  }

  public Workbench requester(String yaml) {
    return stream(yaml, "", "", "");
  }

  public Workbench retriever(String yaml) {
    return stream("", yaml, "", "");
  }

  public Workbench stream(String yaml) {
    return stream("", "", yaml, "");
  }

  /** Writes components.py, in which API stands for the server's URL too. Tag such a test full. */
  public Workbench components(String python) {
    environment.put(PythonCode.VARIABLE, TestPython.interpreter().toString());
    write(PythonCode.FILE, python.replaceAll("\\bAPI\\b", api.url()).getBytes(UTF_8));
    return this;
  }

  /** Single quotes stand for double ones, here and in {@link #state} and {@link #catalog}. */
  public Workbench config(String json) {
    return option("--config", "config.json", json.replace('\'', '"'));
  }

  public Workbench catalog(String json) {
    return option("--catalog", "catalog.json", json.replace('\'', '"'));
  }

  /** The state of the stream {@code items}. */
  public Workbench state(String json) {
    String messages =
        "[{'type':'STREAM','stream':{'stream_descriptor':{'name':'items'},'stream_state':"
            + json
            + "}}]";
    return option("--state", "state.json", messages.replace('\'', '"'));
  }

  /** Writes a file, and passes it to the commands that follow. */
  public Workbench option(String option, String file, String text) {
    String path = write(file, text.getBytes(UTF_8)).toString();
    if (options.contains(option)) {
      options.set(options.indexOf(option) + 1, path);
    } else {
      options.addAll(List.of(option, path));
    }
    return this;
  }

  public Path write(String file, byte[] content) {
    try {
      Files.createDirectories(folder.resolve(file).getParent());
      return Files.write(folder.resolve(file), content);
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  /** Loads m.yaml, for a test that builds the connector itself. */
  public Manifest load() {
    return Manifest.load(Documents.read(folder.resolve("m.yaml"), "manifest"));
  }

  public Result read(String... more) {
    return run("read", more);
  }

  /** Reads m.yaml with no config, state or clock but the recorded ones. */
  public Result replay(String recording) {
    return execute(
        "read", "--manifest", folder.resolve("m.yaml").toString(), "--replay", recording);
  }

  public Result run(String command, String... more) {
    return execute(arguments(command, more));
  }

  private Result execute(String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int exit =
        Main.run(
            arguments,
            new Shell(environment, out, new PrintStream(err, true, UTF_8), false, ticker));
    String text =
        out.toString(UTF_8)
            .replace(folder + folder.getFileSystem().getSeparator(), "")
            .replace(api.url(), "API");
    return new Result(exit, text, err.toString(UTF_8));
  }

  public String[] arguments(String command, String... more) {
    List<String> arguments = new ArrayList<>(List.of(command));
    arguments.addAll(options);
    arguments.addAll(List.of(more));
    if (!arguments.contains("--now")) {
      arguments.addAll(List.of("--now", NOW));
    }
    return arguments.toArray(String[]::new);
  }

  @Override
  public void close() {
    api.close();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  private static Path createFolder() {
    try {
      return Files.createTempDirectory("headwater-test");
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }
}
