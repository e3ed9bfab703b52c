package dev.headwater.tools.infer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.config.SchemaValidation;
import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.inspect.Manifests;
import dev.headwater.value.Decimal;
import dev.headwater.value.Values;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** A validator, which shares no code with the comparison, judges what widening leads to. */
class RandomWideningTest {
  private static final String MANIFEST =
      """
      definitions:
        part: &part # one
          type: object
          required:
            - a # two
            - b
          properties: {a: {type: string, format: date}, b: {}} # three
      streams:
        - name: items
          schema_loader:
            type: InlineSchemaLoader
            schema:
              type: object
              properties:
                a: {$ref: "#/definitions/part"} # four
                b:
                  <<: *part
                  description: >-
                    Folded # text
                price:
                  type: integer # five
                  minimum: 5
                  maximum: 6 # six
                "c: #":
                  anyOf:
                  - format: date-time # seven
                    type: string
                  - type: array
                    items: {enum: [1,
                      2]} # eight
      """;
  private static final List<String> KEYS =
      List.of("a", "b", "price", "c: #", "no", "<<", "é\n", "1");
  private static final List<@Nullable Object> SCALARS =
      Arrays.asList(
          null,
          true,
          1L,
          1L << 60,
          new Decimal("1.50"),
          "",
          "#/x",
          "2024-01-01",
          "2024-01-01T00:00:00Z");

  @Test
  void aWidenedSchemaHoldsTheRecordsAndKeepsItsComments() {
    for (int seed = 0; seed < Integer.getInteger("seeds", 25); seed++) {
      Random random = new Random(seed);
      SchemaUpdate update = new SchemaUpdate(Path.of("m.yaml"), MANIFEST);
      for (int read = 0; read < 3; read++) {
        List<@Nullable Object> records = Arrays.asList(object(random, 0), object(random, 0));
        update.widen("items", records);

        String text = update.manifestText();
        String context = "seed %d, %s\n%s".formatted(seed, records, text);
        Node document = Manifests.resolve(Documents.parse(text, "m.yaml"));
        Node schema = Objects.requireNonNull(document.at("/streams/0/schema_loader/schema"));
        assertThat(update.compare("items", records)).as(context).noneMatch(ComparedField::differs);
        assertThat(
                SchemaValidation.allows(
                    records, Values.objectOf("items", schema.value()), schema.location()))
            .as(context)
            .isTrue();
        assertThat(text)
            .as(context)
            .contains(
                "# one", "# two", "# three", "# four", "# five", "# six", "# seven", "# eight")
            .contains("$ref: \"#/definitions/part\"", "<<: *part", "Folded # text\n");
      }
    }
  }

  private static Map<String, @Nullable Object> object(Random random, int depth) {
    Map<String, @Nullable Object> object = new LinkedHashMap<>();
    for (int count = random.nextInt(5); count > 0; count--) {
      object.put(KEYS.get(random.nextInt(KEYS.size())), value(random, depth + 1));
    }
    return object;
  }

  private static @Nullable Object value(Random random, int depth) {
    return switch (random.nextInt(depth > 2 ? 1 : 3)) {
      case 0 -> SCALARS.get(random.nextInt(SCALARS.size()));
      case 1 -> object(random, depth);
      default -> Arrays.asList(value(random, depth + 1), value(random, depth + 1));
    };
  }
}
