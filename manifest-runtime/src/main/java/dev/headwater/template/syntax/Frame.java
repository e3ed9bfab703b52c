package dev.headwater.template.syntax;

import dev.headwater.template.builtins.Builtins;
import dev.headwater.template.python.Evaluation;
import dev.headwater.template.python.Undefined;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The variables that one block sees, and the output it prints to. */
final class Frame {
  private final Evaluation evaluation;
  private final PrintedOutput output;
  private final @Nullable Frame outer;
  private final Map<String, @Nullable Object> locals;

  /** A frame without local variables, which is all that a lone expression needs. */
  Frame(Evaluation evaluation, PrintedOutput output) {
    this.evaluation = evaluation;
    this.output = output;
    this.outer = null;
    this.locals = Map.of();
  }

  private Frame(Frame outer, PrintedOutput output) {
    this.evaluation = outer.evaluation;
    this.output = output;
    this.outer = outer;
    this.locals = new HashMap<>();
  }

  Frame nested() {
    return new Frame(this, output);
  }

  Frame capturing() {
    return new Frame(this, new PrintedOutput(evaluation, PrintedOutput.Escape.NONE));
  }

  Evaluation evaluation() {
    return evaluation;
  }

  PrintedOutput output() {
    return output;
  }

  @Nullable Object get(String name) {
    if (outer != null) {
      return locals.containsKey(name) ? locals.get(name) : outer.get(name);
    }
    Object bound = evaluation.variable(name);
    return bound instanceof Undefined
        ? Objects.requireNonNullElse(Builtins.global(name), bound)
        : bound;
  }

  void set(String name, @Nullable Object value) {
    locals.put(name, value);
  }
}
