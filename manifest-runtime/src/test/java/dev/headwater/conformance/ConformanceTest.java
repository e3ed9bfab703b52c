package dev.headwater.conformance;

import static dev.headwater.conformance.Facts.canonical;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.headwater.time.Ticker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the cases under {@code conformance/}, or with -Dcases=TEXT those whose path holds it. */
class ConformanceTest {
  private static final Path CASES = Path.of("../conformance");

  /** The real clock, except that a wait is skipped and counted as passed. */
  private static final class SkippingTicker implements Ticker {
    private final AtomicLong skipped = new AtomicLong();

    @Override
    public long nanos() {
      return System.nanoTime() + skipped.get();
    }

    @Override
    public void sleep(Duration duration) {
      skipped.addAndGet(duration.toNanos());
    }
  }

  static List<String> cases() throws IOException {
    try (Stream<Path> files = Files.walk(CASES)) {
      return files
          .map(file -> CASES.relativize(file).toString())
          .filter(name -> name.endsWith(".json") && name.contains(System.getProperty("cases", "")))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void behavesAsTheCaseExpects(String name, @TempDir Path folder) throws IOException {
    Case script = Case.read(CASES.resolve(name));
    Ticker ticker = new SkippingTicker();
    try (ScriptedApi api = new ScriptedApi(script, ticker)) {
      Case.Output output = script.run(api, ticker, folder);
      List<JsonNode> messages = new ArrayList<>();
      for (String line : output.out().lines().toList()) {
        messages.add(Case.JSON.readTree(line));
      }
      ObjectNode facts = Facts.of(messages).put("succeeds", output.succeeded());

      assertThat(messages).isNotEmpty();
      assertThat(output.succeeded() || facts.has("failure_type"))
          .as("a failure has a TRACE")
          .isTrue();
      assertReadKeepsToTheProtocol(messages, output.succeeded());
      script
          .json()
          .get("expect")
          .forEachEntry((key, expected) -> assertFact(key, expected, facts.path(key), output, api));
    }
  }

  private static void assertFact(
      String key, JsonNode expected, JsonNode actual, Case.Output output, ScriptedApi api) {
    String printed = output.out() + output.err();
    switch (key) {
      case "prints" -> expected.forEach(text -> assertThat(printed).contains(text.asText()));
      case "never_prints" ->
          expected.forEach(text -> assertThat(printed).doesNotContain(text.asText()));
      case "max_requests" -> assertThat(api.requests()).hasSizeLessThanOrEqualTo(expected.asInt());
      case "min_seconds" ->
          assertThat(api.secondsFromFirstToLastRequest())
              .isGreaterThanOrEqualTo(expected.asDouble());
      case "requests" ->
          assertThat(api.requests().stream().map(Facts::canonical).collect(toSet()))
              .containsExactlyInAnyOrderElementsOf(
                  expected.valueStream().map(Facts::canonical).toList());
      case "records" ->
          assertThat(Facts.records(actual))
              .containsExactlyInAnyOrderElementsOf(Facts.records(expected));
      case "state" ->
          assertThat(canonical(Facts.steady(actual))).isEqualTo(canonical(Facts.steady(expected)));
      default ->
          assertThat(canonical(actual))
              .as("%s, after%n%s", key, printed)
              .isEqualTo(canonical(expected));
    }
  }

  private static void assertReadKeepsToTheProtocol(List<JsonNode> messages, boolean succeeded) {
    Map<String, String> statuses = new HashMap<>();
    Map<String, Integer> recordsSinceState = new HashMap<>();
    Set<String> withState = new HashSet<>();
    for (JsonNode message : messages) {
      String stream = Facts.streamOf(message);
      switch (Facts.kindOf(message)) {
        case "RECORD" -> {
          assertThat(statuses.get(stream)).isIn("STARTED", "RUNNING");
          assertThat(message.at("/record/emitted_at").isNumber()).isTrue();
          recordsSinceState.merge(stream, 1, Integer::sum);
        }
        case "STATE" -> {
          withState.add(stream);
          assertThat(message.at("/state/sourceStats/recordCount").asInt(-1))
              .isEqualTo(Objects.requireNonNullElse(recordsSinceState.remove(stream), 0));
        }
        case "STREAM_STATUS" ->
            statuses.put(stream, message.at("/trace/stream_status/status").asText());
        default -> {}
      }
    }
    if (succeeded) {
      assertThat(recordsSinceState).as("records after the last STATE").isEmpty();
      statuses.values().removeIf(status -> !status.equals("COMPLETE"));
      assertThat(withState).containsAll(statuses.keySet());
    }
  }
}
