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
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Renders the templates of advanced_auth, which have their own variables and filters. */
public final class ConsentTemplates {
  // The format's schema also shows placeholders that nest: {{ {{id}}:{{key}} | base64Encoder }}.
  private static final Pattern NESTED =
      Pattern.compile(
          "\\{\\{\\s*+((?:[^{}|]*+\\{\\{[^{}]*+}})++[^{}|]*?)\\s*(?:\\|\\s*(\\w+)\\s*)?}}");
  private static final String URL_SAFE =
      " | replace('+', '-') | replace('/', '_') | replace('=', '')";

  private ConsentTemplates() {}

  /** An unknown variable is empty, as on the platform. A failure's message may quote a value. */
  public static String render(String source, Location location, Map<String, String> variables) {
    String flat = NESTED.matcher(source).replaceAll(ConsentTemplates::unnested);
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

  /** The nested form of a challenge has no room for more filters, so it is made fit for PKCE. */
  private static String unnested(MatchResult placeholder) {
    String filter = placeholder.group(2);
    if (filter == null) {
      return "$1";
    }
    String more = filter.equalsIgnoreCase("codeChallengeS256") ? URL_SAFE : "";
    return "{% filter $2" + more + " %}$1{% endfilter %}";
  }
}
