package dev.headwater.inspect;

import dev.headwater.failure.Location;
import dev.headwater.template.ConsentTemplates;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.template.Variable;
import dev.headwater.template.builtins.BuiltinTable;
import dev.headwater.template.builtins.Builtins;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The names that templates can use, and single templates outside a read. */
public final class TemplateLanguage {
  private static final Map<String, String> DESCRIPTIONS =
      Map.ofEntries(
          Map.entry("now_utc", "The current datetime."),
          Map.entry("today_utc", "The current date."),
          Map.entry("today_with_timezone", "The current date in a time zone."),
          Map.entry("timestamp", "Epoch seconds for a datetime, ISO text or a number."),
          Map.entry("str_to_datetime", "ISO 8601 text as a datetime in UTC."),
          Map.entry("day_delta", "Now plus a number of days, as text."),
          Map.entry("duration", "An ISO 8601 duration, such as P1D, to add to a datetime."),
          Map.entry("format_datetime", "A datetime, printed in a format such as %Y-%m-%d."),
          Map.entry("sanitize_url", "Text encoded for a query."),
          Map.entry("generate_uuid", "A random UUID."),
          Map.entry("default", "The value, or another if it is missing."),
          Map.entry("string", "The value as text that stays text."),
          Map.entry("hash", "A hex digest, by default MD5."),
          Map.entry(
              "hmac",
              "An HMAC, by default SHA-256 in hex. Other hashes and encodings are Headwater's own."),
          Map.entry("base64encode", "Text as base64."),
          Map.entry("base64decode", "Base64 as text."),
          Map.entry("regex_search", "The first group of the first match, or empty text."),
          Map.entry("regex_replace", "The text with every match replaced."));

  /**
   * A variable, a macro or a filter.
   *
   * @param signature the name with its parameters
   * @param description null for most of what Jinja itself defines
   */
  public record Word(String name, String signature, @Nullable String description) {}

  private TemplateLanguage() {}

  /** Every variable. The manifest's JSON Schema says which fields have each. */
  public static List<Word> variables() {
    return Arrays.stream(Variable.values())
        .map(variable -> new Word(variable.toString(), variable.toString(), variable.description()))
        .toList();
  }

  public static List<Word> macros() {
    return wordsOf(Builtins.macros());
  }

  public static List<Word> filters() {
    return wordsOf(Builtins.filters());
  }

  /** The value that a rendered text is read as: the Python literal that it spells, or the text. */
  public static @Nullable Object literal(String text) {
    return Template.literal(text);
  }

  /**
   * Renders a template that sees only the config and parameters. The result is empty if it goes on
   * from a missing value. A failure's message may quote the config.
   */
  public static String render(
      String source,
      Location location,
      Map<String, @Nullable Object> config,
      Map<String, @Nullable Object> parameters) {
    Scope scope = Scope.root(Clock.systemUTC(), warning -> {}).with("config", config);
    return new Template(source, location, parameters).textOrEmpty(scope);
  }

  /** Renders a template of advanced_auth. A failure's message may quote a variable. */
  public static String renderConsent(
      String source, Location location, Map<String, String> variables) {
    return ConsentTemplates.render(source, location, variables);
  }

  private static List<Word> wordsOf(BuiltinTable table) {
    List<Word> words = new ArrayList<>();
    new TreeMap<>(table.parameters())
        .forEach(
            (name, parameters) -> {
              String listed = parameters.replace(" ", ", ").replace("*", "...");
              words.add(new Word(name, name + "(" + listed + ")", DESCRIPTIONS.get(name)));
            });
    return words;
  }
}
