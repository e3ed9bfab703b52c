package dev.headwater.template.syntax;

import dev.headwater.template.builtins.Builtins;
import dev.headwater.template.python.Evaluation;
import dev.headwater.template.python.Undefined;
import io.pebbletemplates.pebble.template.ScopeChain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The variables that one block sees, and the output it prints to. */
final class Frame {
  private final Evaluation evaluation;
  private final PrintedOutput output;

  /** Outermost first. Kept beside Pebble's chain, a stack, because a macro outlives its block. */
  private final List<Map<String, @Nullable Object>> scopes;

  private final @Nullable ScopeChain chain;

  /** A frame without local variables, which is all that a lone expression needs. */
  Frame(Evaluation evaluation, PrintedOutput output) {
    this.evaluation = evaluation;
    this.output = output;
    this.scopes = List.of();
    this.chain = null;
  }

  private Frame(Frame outer, PrintedOutput output) {
    this.evaluation = outer.evaluation;
    this.output = output;
    this.scopes = new ArrayList<>(outer.scopes);
    scopes.add(new HashMap<>());
    ScopeChain pushed = new ScopeChain();
    for (Map<String, @Nullable Object> scope : scopes) {
      pushed.pushScope(scope);
    }
    this.chain = pushed;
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

  ScopeChain chain() {
    return Objects.requireNonNull(chain);
  }

  @Nullable Object get(String name) {
    if (chain != null && chain.containsKey(name)) {
      return chain.get(name);
    }
    Object bound = evaluation.variable(name);
    return bound instanceof Undefined
        ? Objects.requireNonNullElse(Builtins.global(name), bound)
        : bound;
  }

  void set(String name, @Nullable Object value) {
    chain().put(name, value);
  }
}
