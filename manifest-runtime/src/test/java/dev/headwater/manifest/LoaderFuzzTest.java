package dev.headwater.manifest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.document.Documents;
import dev.headwater.engine.Connector;
import dev.headwater.engine.Manifest;
import dev.headwater.failure.Failure;
import dev.headwater.http.Transport;
import dev.headwater.testing.FakeTicker;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Whatever is done to a manifest, the result is a catalog or an error that names a line. */
class LoaderFuzzTest {
  private static final int SEEDS = Integer.getInteger("seeds", 1500);
  private static final String MANIFEST =
      """
      version: 6.0.0
      definitions:
        requester: &requester
          url_base: "{{ config.base }}"
          authenticator: {type: BearerAuthenticator, api_token: "{{ config.token }}"}
          error_handler:
            response_filters: [{action: IGNORE, http_codes: [404]}]
      streams:
        - name: items
          primary_key: [[id]]
          $parameters: {path: items, page_size: 010}
          retriever:
            requester: {<<: *requester, request_body_json: {a: [1, 2.5]}}
            record_selector: {extractor: {field_path: [data]}, schema_normalization: Default}
            paginator:
              type: DefaultPaginator
              pagination_strategy: {type: PageIncrement, start_from_page: 1}
          incremental_sync:
            type: DatetimeBasedCursor
            cursor_field: at
            datetime_format: "%s"
            start_datetime: "0"
            lookback_window: PT1H
          schema_loader: {type: InlineSchemaLoader, schema: {type: object}}
        - $ref: "#/streams/0"
          name: again
      """;
  private static final List<String> PIECES =
      List.of(
          "[",
          "]",
          "{",
          "}",
          ": ",
          ", ",
          "\n",
          "  ",
          "\t",
          "- ",
          "? ",
          "&x ",
          "*x",
          "*requester",
          "!!int ",
          "!!float ",
          "!x ",
          "<<: ",
          "\"",
          "'",
          "#/",
          "'#/'",
          "$ref: ",
          "$parameters: ",
          "null",
          "[]",
          "{}",
          "0x",
          "1e999",
          "1.0e+999999999",
          "99999999999999999999",
          "-1",
          "---\n",
          "|\n",
          "%",
          "\\",
          "\0",
          "é",
          "😀",
          "type: ",
          "{{");

  @Test
  void anyEditGivesAResultOrALocatedError() {
    int loaded = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      String text = mutate(new Random(seed));
      try {
        discover(text);
        loaded++;
      } catch (Failure refused) {
        assertThat(refused.location()).as("seed %s: %s", seed, refused).isNotNull();
        assertThat(refused.location().line()).as("seed %s: %s", seed, refused).isPositive();
      } catch (RuntimeException | StackOverflowError crash) {
        throw new AssertionError("seed " + seed + " crashed on:\n" + text, crash);
      }
    }
    assertThat(loaded).isBetween(SEEDS / 20, SEEDS * 19 / 20);
  }

  private static void discover(String text) {
    Transport offline =
        request -> {
          throw new AssertionError("discover sent " + request);
        };
    Manifest manifest = Manifest.load(Documents.parse(text, "m.yaml"));
    try (Connector connector =
        Connector.builder(manifest).ticker(new FakeTicker()).transport(offline).build()) {
      connector.discover();
    }
  }

  private static String mutate(Random random) {
    StringBuilder text = new StringBuilder(MANIFEST);
    for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
      int at = random.nextInt(text.length());
      String piece = PIECES.get(random.nextInt(PIECES.size()));
      int value = text.indexOf(": ", at) + 2;
      int lineEnd = text.indexOf("\n", value);
      if (random.nextBoolean() && value > 1 && lineEnd > 0) {
        text.replace(value, lineEnd, piece);
      } else {
        text.replace(
            at,
            Math.min(text.length(), at + random.nextInt(6)),
            random.nextInt(4) == 0 ? "" : piece);
      }
    }
    return text.toString();
  }
}
