package dev.headwater.template.builtins;

import dev.headwater.template.python.Arguments;
import dev.headwater.template.python.Callable;
import dev.headwater.template.python.Evaluation;
import dev.headwater.template.python.Signature;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A built-in that checks its arguments and is charged for its work. */
public record CheckedBuiltin(Builtin builtin, Signature signature) {
  public @Nullable Object apply(
      @Nullable Object subject, Arguments arguments, Evaluation evaluation) {
    Object result = builtin.apply(evaluation.read(subject), signature.bind(arguments), evaluation);
    return evaluation.madeFrom(subject, evaluation.built(result));
  }

  Callable boundTo(@Nullable Object subject) {
    return new Bound(this, subject);
  }

  private record Bound(CheckedBuiltin checked, @Nullable Object subject) implements Callable {
    @Override
    public @Nullable Object call(Arguments arguments, Evaluation evaluation) {
      return checked.apply(subject, arguments, evaluation);
    }

    @Override
    public String repr() {
      return "<built-in method " + checked.builtin.name().toLowerCase(Locale.ROOT) + ">";
    }
  }
}
