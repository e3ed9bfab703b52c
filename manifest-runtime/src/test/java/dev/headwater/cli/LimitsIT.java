package dev.headwater.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Past each stated limit, a process with a 256 MiB heap refuses with one clear error. */
@Timeout(180)
@Tag("full")
class LimitsIT {
  @AutoClose final Workbench bench = new Workbench();

  @Test
  void fileSize() throws Exception {
    bench.manifest("# padding\n".repeat(1_700_000));
    assertRefused("16 MB");
  }

  @Test
  void keysAndValues() throws Exception {
    bench.manifest("streams: [" + "{a: b},\n".repeat(1_000_000) + "]");
    assertRefused("more than 1000000 keys and values");
  }

  @Test
  void nesting() throws Exception {
    bench.manifest("streams: " + "[".repeat(100_000));
    assertRefused("200");
  }

  @ParameterizedTest
  @CsvSource({"*l%d", "'\"#/l%d\"'"})
  void aliasesAndReferences(String use) throws Exception {
    StringBuilder yaml = new StringBuilder("l0: &l0 [x]\n");
    for (int level = 1; level < 12; level++) {
      yaml.append("l%d: &l%d %s\n".formatted(level, level, copies(9, use.formatted(level - 1))));
    }
    bench.manifest(yaml + "streams: []");
    assertRefused("once its aliases and references are expanded");
  }

  @Test
  void parametersThatFillEachOther() throws Exception {
    bench.stream(
        "error_handler: {type: CompositeErrorHandler}",
        "",
        """
        $parameters:
          error_handlers: %s
          response_filters: %s
          http_codes: %s
        """
            .formatted(
                copies(2000, "{type: DefaultErrorHandler}"),
                copies(2000, "{action: FAIL}"),
                copies(2000, "500")),
        "");
    assertRefused("once its $parameters are filled in");
  }

  @Test
  void aLargeParameterIsNotCopiedIntoEveryComponent() throws Exception {
    bench.api.on("/items", Reply.json("{'data': [{}]}"));
    bench.stream(
        "$parameters: {large: %s}\ntransformations: %s"
            .formatted(
                copies(100_000, "[1]"),
                copies(
                    500,
                    "{type: AddFields, $parameters: {n: 7}, fields: [{path: [n], value: '{{ parameters.n }}'}]}")));
    assertThat(read().succeeded().records()).containsExactly("{'n':7}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          {% for a in 'x' * 9999 %}{% for b in 'x' * 9999 %}{% endfor %}{% endfor %} # steps
          {{ '名' * 1000000000 }}                                                       # text grows beyond
          {% for a in 'x' * 99999 %}{{ '名' * 9999 }}{% endfor %}                      # text grows beyond
          {{ [[1] * 999999] * 999999 }}                                                # grows beyond
          {{ 9 ** 999999999 }}                                                         # an integer grows beyond
          {{ ('a' * 60) | regex_search('(.*a){30}b') }}                                # steps
          """)
  void templates(String template, String reason) throws Exception {
    bench.requester("request_parameters: {q: \"" + template + "\"}");
    assertRefused(reason);
  }

  @Test
  void decompressedSize() throws Exception {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream gzip = new GZIPOutputStream(packed)) {
      for (int i = 0; i < 300; i++) {
        gzip.write(new byte[1 << 20]);
      }
    }
    bench.api.on("/items", new Reply(200, packed.toByteArray()).header("Content-Encoding", "gzip"));
    bench.requester("");
    assertRefused("decompression bomb");
  }

  @Test
  void aRecordLargerThanTheHeap() throws Exception {
    bench.api.on("/items", Reply.json("{'data': [{'text': '" + "x".repeat(140 << 20) + "'}]}"));
    bench.requester("");
    assertRefused("ran out of memory");
  }

  private void assertRefused(String reason) throws Exception {
    Result result = read();
    assertThat(result.errors()).singleElement().asString().contains(reason);
    assertThat(result.all("trace/error/stack_trace")).isEmpty();
    assertThat(result.err()).isEmpty();
    assertThat(result.exit()).isEqualTo(1);
  }

  private Result read() throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-Xmx256m", "-XX:+UseSerialGC", "-jar", "target/runtime.jar"));
    command.addAll(List.of(bench.arguments("read")));
    Path errors = bench.folder.resolve("stderr");
    ProcessBuilder builder = new ProcessBuilder(command).redirectError(errors.toFile());
    builder.environment().clear();
    Process process = builder.start();
    try {
      String out = new String(process.getInputStream().readAllBytes(), UTF_8);
      return new Result(process.waitFor(), out, Files.readString(errors));
    } finally {
      process.destroyForcibly();
    }
  }

  private static String copies(int count, String item) {
    return "[" + String.join(",\n    ", Collections.nCopies(count, item)) + "]";
  }
}
