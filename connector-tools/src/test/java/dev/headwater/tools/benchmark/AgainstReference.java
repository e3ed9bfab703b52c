package dev.headwater.tools.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;

/** Times a stream with one Python transformation, in turn with Airbyte's runtime. */
final class AgainstReference {
  static final String WORKLOAD = "python";
  static final int RECORDS = 1_000_000;

  private static final String MANIFEST =
      """
      type: DeclarativeSource
      version: 6.0.0
      check: {type: CheckStream, stream_names: [tickets]}
      spec: {type: Spec, connection_specification: {type: object, properties: {}}}
      streams:
        - type: DeclarativeStream
          name: tickets
          schema_loader: {type: InlineSchemaLoader, schema: {type: object, properties: {}}}
          transformations:
            - type: CustomTransformation
              class_name: source_declarative_manifest.components.Summarize
          retriever:
            type: SimpleRetriever
            requester: {type: HttpRequester, url: "URL"}
            record_selector:
              type: RecordSelector
              extractor: {type: DpathExtractor, field_path: [tickets]}
            paginator:
              type: DefaultPaginator
              page_token_option: {type: RequestOption, inject_into: request_parameter, field_name: from}
              pagination_strategy: {type: CursorPagination, cursor_value: "{{ response.more }}"}
      """;
  private static final String COMPONENTS =
      """
      import logging
      import sys

      from airbyte_cdk.sources.declarative.transformations import RecordTransformation

      logging.getLogger("airbyte").info("interpreter <%s>", sys.executable)


      class Summarize(RecordTransformation):
          def transform(self, record, config=None, stream_state=None, stream_slice=None):
              record["team"] = record["owner"]["team"].upper()
              record["labels"] = ",".join(record.pop("labels"))
              # Airbyte's runtime leaves out a null, and the rows are to be equal.
              record["closed"] = record["closed"] is not None
      """;
  private static final String CATALOG =
      """
      {"streams": [{"sync_mode": "full_refresh", "destination_sync_mode": "append", "stream":
        {"name": "tickets", "json_schema": {}, "supported_sync_modes": ["full_refresh"]}}]}
      """;
  private static final String REFERENCE =
      "from airbyte_cdk.cli.source_declarative_manifest import run; run()";
  private static final Pattern INTERPRETER = Pattern.compile("interpreter <(.+)>");

  private final List<String> headwater;
  private final String api;

  /** The checksum is of the rows in their order. The interpreter is what ran the component. */
  record Reading(double seconds, long records, long checksum, String interpreter) {}

  /** The median of each runtime's runs. */
  record Comparison(Reading headwater, Reading reference) {
    @Override
    public String toString() {
      return String.format(
          Locale.ROOT,
          "%s: %d equal rows in %.2f s, and in %.2f s by Airbyte's runtime: %.1f times as fast",
          WORKLOAD,
          headwater.records(),
          headwater.seconds(),
          reference.seconds(),
          reference.seconds() / headwater.seconds());
    }
  }

  AgainstReference(List<String> headwater, String api) {
    this.headwater = headwater;
    this.api = api;
  }

  Comparison compare(long count, int runs) throws IOException, InterruptedException {
    // This read makes the environment outside the timing, and tells which one both are to use.
    String python = read(headwater, "", 1).interpreter();
    List<Reading> ours = new ArrayList<>();
    List<Reading> theirs = new ArrayList<>();
    for (int run = 0; run < runs; run++) {
      Reading own = read(headwater, "", count);
      Reading other = read(List.of(python, "-c", REFERENCE), "-path", count);
      if (own.checksum() != other.checksum()) {
        throw new IOException("Headwater and Airbyte's runtime gave different rows");
      }
      ours.add(own);
      theirs.add(other);
    }
    return new Comparison(median(ours), median(theirs));
  }

  private static Reading median(List<Reading> runs) {
    runs.sort(Comparator.comparing(Reading::seconds));
    return runs.get(runs.size() / 2);
  }

  /** The suffix is what the runtime's flags add to --manifest and --components. */
  private Reading read(List<String> runtime, String suffix, long count)
      throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("benchmark");
    Map<String, String> files =
        Map.of(
            "manifest.yaml",
            MANIFEST.replace("URL", api + "/tickets/" + count),
            "components.py",
            COMPONENTS,
            "config.json",
            "{}",
            "catalog.json",
            CATALOG);
    List<String> command = new ArrayList<>(runtime);
    command.add("read");
    try {
      for (Map.Entry<String, String> file : files.entrySet()) {
        String name = file.getKey();
        command.add("--" + name.split("\\.", -1)[0] + (name.endsWith(".json") ? "" : suffix));
        command.add(Files.writeString(folder.resolve(name), file.getValue()).toString());
      }
      Reading reading = time(command);
      if (reading.records() != count) {
        throw new IOException(command + " gave " + reading.records() + " records of " + count);
      }
      return reading;
    } finally {
      for (String name : files.keySet()) {
        Files.deleteIfExists(folder.resolve(name));
      }
      Files.delete(folder);
    }
  }

  private static Reading time(List<String> command) throws IOException, InterruptedException {
    long start = System.nanoTime();
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put("AIRBYTE_ENABLE_UNSAFE_CODE", "true");
    Process process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    CRC32C checksum = new CRC32C();
    long records = 0;
    String interpreter = "";
    try (BufferedReader output = process.inputReader(UTF_8)) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        if (line.startsWith("{\"type\":\"RECORD\"")) {
          records++;
          String row = line.substring(line.indexOf("\"data\":"), line.lastIndexOf(",\"emitted_at"));
          checksum.update(row.getBytes(UTF_8));
        } else {
          Matcher named = INTERPRETER.matcher(line);
          interpreter = named.find() ? named.group(1) : interpreter;
        }
      }
    }
    if (process.waitFor() != 0) {
      throw new IOException(command + " ended with status " + process.exitValue());
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    return new Reading(seconds, records, checksum.getValue(), interpreter);
  }
}
