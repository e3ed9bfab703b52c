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
  private Operands() {}

  record Constant(@Nullable Object value) implements Expression {
    static final Constant NONE = new Constant(null);

    @Override
    public @Nullable Object evaluate(Frame frame) {
      return value;
    }
  }

  record Variable(String name) implements Expression {
    @Override
    public @Nullable Object evaluate(Frame frame) {
      return frame.get(name);
    }
  }

  record Attribute(Expression owner, String name) implements Expression {
    @Override
    public @Nullable Object evaluate(Frame frame) {
      return Members.attribute(owner.evaluate(frame), name);
    }
  }

  record Item(Expression owner, Expression key) implements Expression {
    @Override
    public @Nullable Object evaluate(Frame frame) {
      return Members.item(owner.evaluate(frame), key.evaluate(frame));
    }
  }

  record Subsequence(Expression owner, Expression start, Expression stop, Expression step)
      implements Expression {
    @Override
    public @Nullable Object evaluate(Frame frame) {
      Object whole = owner.evaluate(frame);
      Object part =
          Sequences.slice(whole, start.evaluate(frame), stop.evaluate(frame), step.evaluate(frame));
      return frame.evaluation().madeFrom(whole, frame.evaluation().built(part));
    }
  }

  record Sequence(List<Expression> items, boolean isTuple) implements Expression {
    @Override
    public Object evaluate(Frame frame) {
      List<@Nullable Object> values = Expression.evaluateAll(items, frame);
      return isTuple ? new Tuple(values) : values;
    }
  }

  record Dict(List<Expression> keysAndValues) implements Expression {
    @Override
    public Object evaluate(Frame frame) {
      List<@Nullable Object> values = Expression.evaluateAll(keysAndValues, frame);
      Map<@Nullable Object, @Nullable Object> dict = new LinkedHashMap<>();
      for (int i = 0; i < values.size(); i += 2) {
        dict.put(Dicts.key(values.get(i)), values.get(i + 1));
      }
      return dict;
    }
  }
}
