package dev.headwater.template.syntax;

import dev.headwater.template.builtins.Members;
import dev.headwater.template.python.Dicts;
import dev.headwater.template.python.Sequences;
import dev.headwater.template.python.Tuple;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The expressions that name, look up or spell out a value. */
final class Operands {
  static final Expression NONE = constant(null);

  private Operands() {}

  static Expression constant(@Nullable Object value) {
    return frame -> value;
  }

  static Expression variable(String name) {
    return frame -> frame.get(name);
  }

  static Expression attribute(Expression owner, String name) {
    return frame -> Members.attribute(owner.evaluate(frame), name);
  }

  static Expression item(Expression owner, Expression key) {
    return frame -> Members.item(owner.evaluate(frame), key.evaluate(frame));
  }

  static Expression slice(Expression owner, Expression start, Expression stop, Expression step) {
    return frame -> {
      Object whole = owner.evaluate(frame);
      Object part =
          Sequences.slice(whole, start.evaluate(frame), stop.evaluate(frame), step.evaluate(frame));
      return frame.evaluation().madeFrom(whole, frame.evaluation().built(part));
    };
  }

  static Expression list(List<Expression> items) {
    return frame -> Expression.evaluateAll(items, frame);
  }

  static Expression tuple(List<Expression> items) {
    return frame -> new Tuple(Expression.evaluateAll(items, frame));
  }

  static Expression dict(List<Expression> keysAndValues) {
    return frame -> {
      List<@Nullable Object> values = Expression.evaluateAll(keysAndValues, frame);
      Map<@Nullable Object, @Nullable Object> dict = new LinkedHashMap<>();
      for (int i = 0; i < values.size(); i += 2) {
        dict.put(Dicts.key(values.get(i)), values.get(i + 1));
      }
      return dict;
    };
  }
}
