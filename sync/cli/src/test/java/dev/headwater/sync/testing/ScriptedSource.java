package dev.headwater.sync.testing;

import static java.util.stream.Collectors.joining;

import dev.headwater.document.Documents;
import dev.headwater.protocol.StreamId;
import dev.headwater.value.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** An Airbyte source in a shell script, which prints what a test tells it to. */
public final class ScriptedSource {
  private static long clock = 1_700_000_000_000L;

  private final Path folder;

  /** Each stream is the inside of a YAML object, as discover would describe it. */
  public ScriptedSource(Path folder, String... streams) {
    this.folder = folder;
    write("config.json", "{\"password\": \"hunter2\", \"token\": \"first\"}");
    write(
        "source.sh",
        """
        cd "$(dirname "$0")"
        if [ "$1" = spec ]; then exec cat spec.jsonl; fi
        if [ "$1" = discover ]; then exec cat catalog.jsonl; fi
        if [ "$6" = --state ]; then cp "$7" given-state; else printf none >given-state; fi
        cp "$5" source-catalog
        cat messages.jsonl
        . ./ending.sh
        """);
    offers(streams);
  }

  /** A stream with the key id, a cursor at, and a text v. */
  public static String keyed(String name) {
    return incremental(name) + ", source_defined_primary_key: [[id]]";
  }

  public static String incremental(String name) {
    return full(name)
        + ", supported_sync_modes: [full_refresh, incremental], source_defined_cursor: true, default_cursor_field: [at]";
  }

  public static String full(String name) {
    return "name: %s, json_schema: {properties: {id: {type: integer}, at: {type: integer}, v: {type: string}}}"
        .formatted(name);
  }

  /** Records are emitted in the order in which they are made. */
  public static synchronized String record(String stream, String json) {
    return "{\"type\": \"RECORD\", \"record\": {\"stream\": %s, \"emitted_at\": %s, \"data\": %s}}"
        .formatted(Json.print(stream), ++clock, json);
  }

  public static String row(String stream, int id, int at, String value) {
    return record(stream, "{\"id\": %s, \"at\": %s, \"v\": \"%s\"}".formatted(id, at, value));
  }

  public static String state(String stream, String yaml) {
    return json(
        "type: STATE, state: {type: STREAM, stream: {stream_descriptor: {name: %s}, stream_state: {%s}}}"
            .formatted(stream, yaml));
  }

  public static String globalState(int position) {
    return json(
        "type: STATE, state: {type: GLOBAL, global: {shared_state: {lsn: %s}, stream_states: []}}"
            .formatted(position));
  }

  public static String status(String stream, String status) {
    return status(Map.of("name", stream), status);
  }

  private static String status(Object descriptor, String status) {
    return json(
        "type: TRACE, trace: {type: STREAM_STATUS, stream_status: {stream_descriptor: %s, status: %s}}"
            .formatted(Json.print(descriptor), status));
  }

  /** JSON from the inside of a YAML object. */
  public static String json(String yaml) {
    return Json.print(Documents.parse("{" + yaml + "}", "test.yaml").value());
  }

  public ScriptedSource offers(String... streams) {
    List<String> objects = Stream.of(streams).map(stream -> "{" + stream + "}").toList();
    write("catalog.jsonl", json("type: CATALOG, catalog: {streams: " + objects + "}"));
    write(
        "completions.jsonl",
        objects.stream()
            .map(object -> StreamId.in(Documents.parse(object, "test.yaml").value(), "name"))
            .map(id -> status(id.describe("name"), "COMPLETE") + "\n")
            .collect(joining()));
    return this;
  }

  /** Gives the source a spec with these properties. Until then its {@code spec} fails. */
  public ScriptedSource specifies(String properties) {
    write("spec.jsonl", spec(properties));
    return this;
  }

  public static String spec(String properties) {
    return json(
        "type: SPEC, spec: {connectionSpecification: {properties: {%s}}}".formatted(properties));
  }

  /** Afterwards every stream is reported complete, unless the lines have traces of their own. */
  public ScriptedSource sends(String... lines) {
    write("messages.jsonl", String.join("\n", lines) + "\n");
    return then("grep -q TRACE messages.jsonl || cat completions.jsonl");
  }

  /** What the script does after it has printed. */
  public ScriptedSource then(String shell) {
    write("ending.sh", shell);
    return this;
  }

  /** The last read's {@code --state}, or "none". */
  public String givenState() {
    try {
      return Files.readString(folder.resolve("given-state"));
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  public List<Object> options() {
    return options("test");
  }

  public List<Object> options(String name) {
    return List.of(
        "--name",
        name,
        "--source-command",
        "sh '" + folder.resolve("source.sh") + "'",
        "--config",
        folder.resolve("config.json"));
  }

  /** Writes a configured catalog. Each entry is the inside of a YAML object. */
  public Path catalog(String... entries) {
    return write(
        "catalog.json",
        json("streams: " + Stream.of(entries).map(entry -> "{" + entry + "}").toList()));
  }

  public Path write(String file, String content) {
    try {
      return Files.writeString(folder.resolve(file), content);
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }
}
