package dev.headwater.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.headwater.inspect.Manifests;
import dev.headwater.inspect.TemplateLanguage;
import dev.headwater.value.Json;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import org.junit.jupiter.api.Test;

/**
 * Fails when a file that derives from the components is stale. {@code -Dregenerate} rewrites it.
 */
class GeneratedFilesTest {
  @Test
  void manifestSchemaIsCurrent() throws IOException {
    StringWriter text = new StringWriter();
    DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withArrayEmptySeparator("")
            .withObjectEmptySeparator("");
    try (JsonGenerator generator = Json.FACTORY.createGenerator(text)) {
      generator.setPrettyPrinter(
          new DefaultPrettyPrinter(separators)
              .withObjectIndenter(indenter)
              .withArrayIndenter(indenter));
      Json.write(generator, Manifests.jsonSchema());
    }
    assertCurrent("schemas/manifest.schema.json", text + "\n");
  }

  @Test
  void componentReferenceIsCurrent() throws IOException {
    assertCurrent("docs/components.md", ComponentReference.of(Manifests.jsonSchema()));
  }

  @Test
  void tableOfVariablesIsCurrent() throws IOException {
    StringBuilder table = new StringBuilder("| Variable | What it holds |\n|---|---|\n");
    for (TemplateLanguage.Word variable : TemplateLanguage.variables()) {
      // Lookups and names with an underscore or a dollar sign are code.
      String description =
          variable.description().replaceAll("\\$\\w+|\\w+[\\[(]\\S*\\]|\\w+_\\w+", "`$0`");
      table.append("| `%s` | %s |\n".formatted(variable.name(), description));
    }
    String page = Files.readString(Path.of("../docs/templates.md"));
    assertCurrent(
        "docs/templates.md",
        page.replaceFirst(
            "\\| Variable \\|.*\n(\\|.*\n)*", Matcher.quoteReplacement(table.toString())));
  }

  private static void assertCurrent(String name, String expected) throws IOException {
    Path file = Path.of("..", name);
    if (System.getProperty("regenerate") != null) {
      Files.writeString(file, expected);
    }
    assertThat(file)
        .as(
            "%s is stale; run ./mvnw test -pl manifest-runtime -Dtest=GeneratedFilesTest -Dregenerate",
            name)
        .hasContent(expected);
  }
}
