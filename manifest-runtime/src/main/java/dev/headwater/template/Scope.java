package dev.headwater.template;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.failure.Location;
import dev.headwater.template.python.Callable;
import dev.headwater.template.python.Evaluation;
import dev.headwater.template.python.PythonError;
import dev.headwater.template.python.Undefined;
import dev.headwater.value.Json;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The variables that a template can see. Immutable, and extended without copying. */
public final class Scope {
  /** Hears what the steps of a template make of the config or a token. */
  public interface Derivations {
    void made(Location template, @Nullable Object source, @Nullable Object result);
  }

  private static final String SLICE = "stream_slice";
  private static final List<String> SLICE_ALIASES = List.of("stream_partition", "stream_interval");

  private final Root root;
  private final @Nullable Scope outer;
  private final String name;
  private final @Nullable Object value;

  private Scope(Root root, @Nullable Scope outer, String name, @Nullable Object value) {
    this.root = root;
    this.outer = outer;
    this.name = name;
    this.value = value;
  }

  public static Scope root(InstantSource clock, Consumer<String> warnings) {
    return root(clock, warnings, (template, result) -> {}, (template, source, result) -> {});
  }

  /** As above, and tells {@code results} what each template with any syntax in it gives. */
  public static Scope root(
      InstantSource clock,
      Consumer<String> warnings,
      BiConsumer<Location, @Nullable Object> results,
      Derivations derivations) {
    return new Scope(new Root(clock, warnings, results, derivations, null), null, "", null);
  }

  public Scope with(String name, @Nullable Object value) {
    return new Scope(root, this, canonical(name), value);
  }

  /** These variables, with a clock of their own that shows every template the same instant. */
  public Scope atOneInstant() {
    return withClock(new OneInstantClock(root.clock()));
  }

  /** These variables, at the time that another scope sees. */
  public Scope atTimeOf(Scope other) {
    return withClock(other.clock());
  }

  private Scope withClock(InstantSource clock) {
    return new Scope(
        new Root(clock, root.warnings(), root.results(), root.derivations(), root.owner()),
        outer,
        name,
        value);
  }

  /** These variables, marked with whose they are. Templates do not see the mark. */
  public Scope ownedBy(Object owner) {
    return new Scope(
        new Root(root.clock(), root.warnings(), root.results(), root.derivations(), owner),
        outer,
        name,
        value);
  }

  public @Nullable Object owner() {
    return root.owner();
  }

  /** Adds the function {@code json_loads}, which only a JWT's templates have. */
  public Scope withJsonLoads() {
    Callable loads =
        (arguments, evaluation) -> {
          try {
            return Json.parse(arguments.text(0));
          } catch (JsonProcessingException malformed) {
            throw PythonError.of("json_loads was given text that is not JSON");
          }
        };
    return with("json_loads", loads);
  }

  /** A variable's value, or null if it is not bound. */
  public @Nullable Object valueOf(String variable) {
    Object found = get(variable);
    return found instanceof Undefined ? null : found;
  }

  public void warn(String message) {
    root.warnings().accept(message);
  }

  void report(Location template, @Nullable Object result) {
    root.results().accept(template, result);
  }

  Evaluation.Steps watcherOf(Location template) {
    return (source, result) -> root.derivations().made(template, source, result);
  }

  public InstantSource clock() {
    return root.clock();
  }

  static String canonical(String name) {
    return name.startsWith("stream_") && SLICE_ALIASES.contains(name) ? SLICE : name;
  }

  /** An {@link Undefined} if the name is not bound. */
  @Nullable Object get(String variable) {
    String wanted = canonical(variable);
    for (Scope scope = this; scope.outer != null; scope = scope.outer) {
      if (scope.name.equals(wanted)) {
        return scope.value;
      }
    }
    return Undefined.named(variable);
  }

  Set<String> names() {
    Set<String> names = new HashSet<>();
    for (Scope scope = this; scope.outer != null; scope = scope.outer) {
      names.add(scope.name);
    }
    if (names.contains(SLICE)) {
      names.addAll(SLICE_ALIASES);
    }
    return names;
  }

  private record Root(
      InstantSource clock,
      Consumer<String> warnings,
      BiConsumer<Location, @Nullable Object> results,
      Derivations derivations,
      @Nullable Object owner) {}

  /** A clock that stops when it is first read, so that a wait before that leaves no stale time. */
  private static final class OneInstantClock implements InstantSource {
    private final InstantSource running;
    private @Nullable Instant instant;

    OneInstantClock(InstantSource clock) {
      running = clock instanceof OneInstantClock stopped ? stopped.running : clock;
    }

    @Override
    public synchronized Instant instant() {
      if (instant == null) {
        instant = running.instant();
      }
      return instant;
    }
  }
}
