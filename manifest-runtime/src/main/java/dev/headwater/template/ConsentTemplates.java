package dev.headwater.template;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.template.builtins.Builtins;
import dev.headwater.template.python.Evaluation;
import dev.headwater.template.python.PythonError;
import dev.headwater.template.python.Undefined;
import dev.headwater.template.syntax.PrintedOutput;
import dev.headwater.template.syntax.Program;
import java.time.Clock;
import java.time.DateTimeException;
import java.util.Map;
import java.util.regex.Pattern;

/** Renders the templates of advanced_auth, which have their own variables and filters. */
public final class ConsentTemplates {
  // The format's schema also shows placeholders that nest: {{ {{id}}:{{key}} | base64Encoder }}.
  private static final Pattern NESTED =
      Pattern.compile("\\{\\{\\s*+((?:[^{}|]*+\\{\\{[^{}]*+}})++[^{}|]*?)\\s*\\|\\s*(\\w+)\\s*}}");

  private ConsentTemplates() {}

  /** An unknown variable is empty, as on the platform. A failure's message may quote a value. */
  public static String render(String source, Location location, Map<String, String> variables) {
    String flat = NESTED.matcher(source).replaceAll("{% filter $2 %}$1{% endfilter %}");
    try {
      return new Program(flat, Builtins::consentFilters)
          .run(
              name -> variables.containsKey(name) ? variables.get(name) : Undefined.named(name),
              Clock.systemUTC(),
              Evaluation.Steps.UNWATCHED,
              PrintedOutput.Escape.NONE)
          .text();
    } catch (PythonError | ArithmeticException | DateTimeException error) {
      throw Failure.config(location, "template error: " + error.getMessage());
    } catch (StackOverflowError error) {
      throw Failure.config(location, "template error: evaluation nests too deeply");
    }
  }
}
