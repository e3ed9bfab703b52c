package dev.headwater.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.headwater.cli.Main;
import dev.headwater.cli.Shell;
import dev.headwater.time.Ticker;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One file under {@code conformance/}, whose README describes the keys. */
record Case(JsonNode json) {
  static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private static final String NOW = "2026-03-01T12:00:00Z";

  /** What a run printed, with the API's address as the case writes it. */
  record Output(boolean succeeded, String out, String err) {}

  static Case read(Path file) throws IOException {
    return new Case(JSON.readTree(file.toFile()));
  }

  String command() {
    return json.path("command").asText("read");
  }

  Output run(ScriptedApi api, Ticker ticker, Path folder) throws IOException {
    List<String> arguments = new ArrayList<>(List.of(command(), "--now", NOW));
    for (String input : List.of("manifest", "config", "catalog", "state")) {
      if (json.has(input)) {
        JsonNode content = json.get(input);
        Path file = folder.resolve(input + (input.equals("manifest") ? ".yaml" : ".json"));
        Files.writeString(
            file, api.withRealHost(content.isTextual() ? content.asText() : content.toString()));
        arguments.addAll(List.of("--" + input, file.toString()));
      }
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Shell shell = new Shell(Map.of(), out, new PrintStream(err, true, UTF_8), false, ticker);
    int exit = Main.run(arguments.toArray(String[]::new), shell);
    return new Output(exit == 0, api.withCaseHost(out.toString(UTF_8)), err.toString(UTF_8));
  }
}
