package dev.headwater.template;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.failure.Suggestions;
import dev.headwater.template.builtins.Builtins;
import dev.headwater.template.python.Evaluation;
import dev.headwater.template.python.PythonError;
import dev.headwater.template.python.Texts;
import dev.headwater.template.python.Undefined;
import dev.headwater.template.python.View;
import dev.headwater.template.syntax.Lookup;
import dev.headwater.template.syntax.PrintedOutput;
import dev.headwater.template.syntax.Program;
import dev.headwater.value.Python;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A string from a manifest that may hold Jinja. Thread-safe; it compiles on first use. */
public final class Template {

  /** The ways to read what a template printed. */
  private enum Conversion {
    TEXT,
    URL,
    VALUE,
    VALUE_OR_NULL,
    TEXT_OR_LIST,
    EVALUATED,
    CONDITION,
    STRICT_CONDITION
  }

  private final String source;
  private final Location location;
  private final Map<String, @Nullable Object> parameters;
  private final @Nullable String constant;
  private final AtomicBoolean warned = new AtomicBoolean();
  private volatile @Nullable Program program;

  public Template(String source, Location location, Map<String, @Nullable Object> parameters) {
    this.source = source;
    this.location = location;
    this.parameters = parameters;
    boolean hasSyntax = source.contains("{{") || source.contains("{%") || source.contains("{#");
    this.constant = hasSyntax ? null : Texts.asTemplateText(source);
  }

  /** The value that the text spells as a Python literal, or else the text. */
  public static @Nullable Object literal(String text) {
    return Retyping.value(text);
  }

  /** The rendered text as it is, except that the {@code string} filter's quotes come off. */
  public String text(Scope scope) {
    return Python.str(read(scope, Conversion.TEXT));
  }

  /** As {@link #text}, but a # in a printed value is escaped, since it would end the URL. */
  public String urlText(Scope scope) {
    return Python.str(read(scope, Conversion.URL));
  }

  /** As {@link #text}, but empty if the template goes on from something missing. */
  public String textOrEmpty(Scope scope) {
    return Python.str(readOr("", scope, Conversion.TEXT));
  }

  /** The rendered text, read as by {@link #literal}. The result shares nothing with the scope. */
  public @Nullable Object value(Scope scope) {
    return read(scope, Conversion.VALUE);
  }

  /** As {@link #value}, but null if the text is empty or goes on from something missing. */
  public @Nullable Object valueOrNull(Scope scope) {
    return readOr(null, scope, Conversion.VALUE_OR_NULL);
  }

  /**
   * A query or form value: a list to repeat the parameter for, text, or null to leave it out. A
   * list that holds a dict is one JSON value, and stays text.
   */
  public @Nullable Object textOrList(Scope scope) {
    return readOr(null, scope, Conversion.TEXT_OR_LIST);
  }

  /** The value of the one expression printed, with its own type; otherwise as {@link #value}. */
  public @Nullable Object evaluated(Scope scope) {
    return read(scope, Conversion.EVALUATED);
  }

  /**
   * For a condition that must not be true by mistake. Unlike in {@link #test}, None and words such
   * as "no" are false, while a type error or stray text fails.
   */
  public boolean holds(Scope scope) {
    return Python.truthy(readOr(false, scope, Conversion.STRICT_CONDITION));
  }

  /** A type error counts as true, because published connectors stop paging that way. */
  public boolean test(Scope scope) {
    return test(scope, true);
  }

  /** None and a type error count as the given answer, and the error draws one warning. */
  public boolean test(Scope scope, boolean inDoubt) {
    try {
      return inDoubt ? Python.truthy(readOr(false, scope, Conversion.CONDITION)) : holds(scope);
    } catch (TemplateException failure) {
      if (!failure.isTypeError()) {
        throw failure;
      }
      if (!warned.getAndSet(true)) {
        scope.warn(failure.getMessage() + "; the condition counts as " + inDoubt);
      }
      return inDoubt;
    }
  }

  /** What the template reads, macros included. Fails if it is malformed. */
  public List<Lookup> lookups() {
    try {
      return constant == null ? Lookup.allIn(source) : List.of();
    } catch (PythonError malformed) {
      throw failure(malformed.getMessage(), malformed.kind());
    }
  }

  public boolean isConstant() {
    return constant != null;
  }

  /** Another template at the same place, with the same parameters. */
  public Template withSource(String other) {
    return new Template(other, location, parameters);
  }

  public String source() {
    return source;
  }

  public Location location() {
    return location;
  }

  /** Whether the template reads the variable or an alias of it. A malformed one reads nothing. */
  public boolean mentions(String variable) {
    String wanted = Scope.canonical(variable);
    try {
      return constant == null
          && program().variables().stream().map(Scope::canonical).anyMatch(wanted::equals);
    } catch (PythonError | StackOverflowError malformed) {
      return false;
    }
  }

  @Override
  public String toString() {
    return source;
  }

  private @Nullable Object readOr(
      @Nullable Object ifUndefined, Scope scope, Conversion conversion) {
    try {
      return read(scope, conversion);
    } catch (TemplateException failure) {
      if (failure.isUndefined()) {
        return ifUndefined;
      }
      throw failure;
    }
  }

  private @Nullable Object read(Scope scope, Conversion conversion) {
    try {
      if (constant != null) {
        return readText(constant, conversion);
      }
      Object result = readOutput(run(scope, conversion), conversion);
      scope.report(location, result);
      return result;
    } catch (PythonError error) {
      throw failure(error.getMessage(), error.kind());
    } catch (ArithmeticException error) {
      throw failure(
          "a date or duration is out of range, or divided by zero", PythonError.Kind.OTHER);
    } catch (DateTimeException error) {
      throw failure(error.getMessage(), PythonError.Kind.OTHER);
    } catch (StackOverflowError error) {
      // The limits bound each kind of nesting, but not their product, nor java.util.regex.
      throw failure("evaluation nests too deeply", PythonError.Kind.OTHER);
    }
  }

  private TemplateException failure(@Nullable String problem, PythonError.Kind kind) {
    return new TemplateException(
        Failure.Kind.SYSTEM_ERROR, location, "template error: " + problem, kind);
  }

  private Program program() {
    Program compiled = program;
    if (compiled == null) {
      compiled = new Program(source);
      program = compiled;
    }
    return compiled;
  }

  private PrintedOutput run(Scope scope, Conversion conversion) {
    Program compiled = program();
    Scope bound = scope.with("parameters", parameters);
    if (compiled.variables().contains("stream_state")) {
      throw new TemplateException(
          Failure.Kind.CONFIG_ERROR,
          location,
          "templates cannot read stream_state; use stream_interval",
          PythonError.Kind.OTHER);
    }
    for (String name : compiled.variables()) {
      if (bound.get(name) instanceof Undefined && Builtins.global(name) == null) {
        throw unknownVariable(name, bound);
      }
    }
    Evaluation.Steps watcher =
        compiled.mayMakeCredentials() ? scope.watcherOf(location) : Evaluation.Steps.UNWATCHED;
    PrintedOutput.Escape escape =
        conversion == Conversion.URL ? this::escapeHashes : PrintedOutput.Escape.NONE;
    return compiled.run(bound::get, scope.clock(), watcher, escape);
  }

  /** In a link that is only copied, such as a download's, a # does start the fragment. */
  private String escapeHashes(String printed, boolean leading) {
    int hash = printed.indexOf('#');
    if (hash < 0) {
      return printed;
    }
    boolean absolute = printed.startsWith("http://") || printed.startsWith("https://");
    boolean isLink = absolute ? leading : printed.substring(0, hash).matches("[^?]*\\?[^=]*=.*");
    return isLink && !program().joinsText() ? printed : printed.replace("#", "%23");
  }

  private static PythonError unknownVariable(String name, Scope scope) {
    List<String> variables = scope.names().stream().sorted().toList();
    List<String> known = new ArrayList<>(variables);
    known.addAll(Builtins.macros().names());
    String suggestion = Suggestions.didYouMean(name, known);
    return PythonError.of(
        "unknown variable \""
            + name
            + "\""
            + (suggestion.isEmpty()
                ? "; here there are " + String.join(", ", variables)
                : suggestion));
  }

  /** Goes from a printed value straight to the result where its text would add nothing. */
  private static @Nullable Object readOutput(PrintedOutput output, Conversion conversion) {
    Object value = output.value();
    if (conversion == Conversion.EVALUATED && output.isOneValue()) {
      return value instanceof String text ? Retyping.unwrap(text) : PlainData.copy(value);
    } else if (conversion == Conversion.VALUE || conversion == Conversion.VALUE_OR_NULL) {
      boolean whole = value instanceof Number ? output.isOneValue() : output.isExactlyOneValue();
      if (whole && !(value instanceof String) && PlainData.survivesPrinting(value)) {
        return PlainData.copy(value);
      }
    } else if (conversion == Conversion.STRICT_CONDITION && output.isOneValue()) {
      return StrictConditions.isTrueValue(output.text());
    } else if (conversion == Conversion.CONDITION && output.isExactlyOneValue()) {
      if (value instanceof Boolean || value instanceof Iterable || value instanceof Map) {
        return value instanceof View || Python.truthy(value);
      }
    }
    return readText(output.text(), conversion);
  }

  private static @Nullable Object readText(String text, Conversion conversion) {
    return switch (conversion) {
      case TEXT, URL -> Retyping.unwrap(text);
      case VALUE, EVALUATED -> Retyping.value(text);
      case VALUE_OR_NULL -> text.isEmpty() ? null : Retyping.value(text);
      case TEXT_OR_LIST -> text.isEmpty() ? null : Retyping.textOrList(text);
      case CONDITION -> Retyping.isTrue(text);
      case STRICT_CONDITION -> StrictConditions.isTrueText(text);
    };
  }
}
