package dev.headwater.template.python;

import java.time.InstantSource;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What one rendering of a template may see and spend. Confined to its thread. */
public final class Evaluation {
  /** Hears which value each filter, method and slice made from which. */
  public interface Steps {
    Steps UNWATCHED = (source, result) -> {};

    void made(@Nullable Object source, @Nullable Object result);
  }

  /** Gives an {@link Undefined} for a name that is not bound. */
  private final Function<String, @Nullable Object> variables;

  private final Steps watcher;
  private final InstantSource clock;
  private final @Nullable Map<String, @Nullable Object> privateCopies;
  private @Nullable OffsetDateTime now;
  private long steps;
  private int callDepth;

  /** A template that changes lists or dicts gets copies of the bound ones. */
  public Evaluation(
      Function<String, @Nullable Object> variables,
      InstantSource clock,
      Steps watcher,
      boolean mutates) {
    this.watcher = watcher;
    this.variables = variables;
    this.clock = clock;
    this.privateCopies = mutates ? new HashMap<>() : null;
  }

  public @Nullable Object variable(String name) {
    if (privateCopies == null) {
      return variables.apply(name);
    }
    if (!privateCopies.containsKey(name)) {
      privateCopies.put(name, PrivateCopies.of(variables.apply(name)));
    }
    return privateCopies.get(name);
  }

  public void checkMayMutate(String method) {
    if (privateCopies == null) {
      throw PythonError.of(method + "() must be called by its name, written out");
    }
  }

  public OffsetDateTime now() {
    if (now == null) {
      now = clock.instant().truncatedTo(ChronoUnit.MICROS).atOffset(ZoneOffset.UTC);
    }
    return now;
  }

  public void spend(long cost) {
    steps += cost;
    if (steps > Limits.STEPS) {
      throw PythonError.of("evaluation takes more than " + Limits.STEPS + " steps");
    }
  }

  /** Charges for building a value, and returns it. */
  public @Nullable Object built(@Nullable Object value) {
    if (value instanceof String text) {
      Limits.checkCharacters(text.length());
    }
    spend(1 + bulk(value) / 16);
    return value;
  }

  /** Tells the watcher where a value came from, and returns it. */
  public @Nullable Object madeFrom(@Nullable Object source, @Nullable Object value) {
    watcher.made(source, value);
    return value;
  }

  /** Charges for an operation that may read all of a value, and returns it. */
  public @Nullable Object read(@Nullable Object value) {
    spend(bulk(value) / 256);
    return value;
  }

  /** Lazy views are left out, because asking for their size would load them. */
  private static long bulk(@Nullable Object value) {
    if (value instanceof String text) {
      return text.length();
    } else if (value instanceof ArrayList || value instanceof Tuple) {
      return 4L * ((List<?>) value).size();
    } else if (value instanceof View view) {
      return 4L * view.items().size();
    }
    return value instanceof HashMap<?, ?> map ? 8L * map.size() : 0;
  }

  public void enterCall() {
    if (++callDepth > Limits.CALL_DEPTH) {
      throw PythonError.of("macros or loops recurse deeper than " + Limits.CALL_DEPTH + " levels");
    }
  }

  public void leaveCall() {
    callDepth--;
  }
}
