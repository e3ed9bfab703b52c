package dev.headwater.template.syntax;

import dev.headwater.template.builtins.CheckedBuiltin;
import dev.headwater.template.python.Arguments;
import dev.headwater.template.python.Callable;
import dev.headwater.template.python.Comparisons;
import dev.headwater.template.python.Operator;
import dev.headwater.template.python.PythonError;
import dev.headwater.template.python.Texts;
import dev.headwater.template.python.Undefined;
import dev.headwater.value.Python;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The expressions that compute a value from others. */
final class Operations {
  private Operations() {}

  record Conditional(Expression condition, Expression ifTrue, Expression ifFalse)
      implements Expression {
    @Override
    public @Nullable Object evaluate(Frame frame) {
      return (Python.truthy(condition.evaluate(frame)) ? ifTrue : ifFalse).evaluate(frame);
    }
  }

  /** {@code or} stops at a true operand and {@code and} at a false one; both yield an operand. */
  record ShortCircuit(boolean stopsAt, Expression left, Expression right) implements Expression {
    @Override
    public @Nullable Object evaluate(Frame frame) {
      Object first = left.evaluate(frame);
      return Python.truthy(first) == stopsAt ? first : right.evaluate(frame);
    }
  }

  record Not(Expression operand) implements Expression {
    @Override
    public Object evaluate(Frame frame) {
      return !Python.truthy(operand.evaluate(frame));
    }
  }

  /** A chain such as {@code a < b <= c}, with a symbol between each two operands. */
  record ComparisonChain(List<Expression> operands, List<String> symbols) implements Expression {
    @Override
    public Object evaluate(Frame frame) {
      Object left = operands.get(0).evaluate(frame);
      for (int i = 0; i < symbols.size(); i++) {
        Object right = frame.evaluation().read(operands.get(i + 1).evaluate(frame));
        if (!Comparisons.holds(symbols.get(i), left, right)) {
          return false;
        }
        left = right;
      }
      return true;
    }
  }

  record Binary(Operator operator, Expression left, Expression right) implements Expression {
    @Override
    public @Nullable Object evaluate(Frame frame) {
      return frame.evaluation().built(operator.apply(left.evaluate(frame), right.evaluate(frame)));
    }
  }

  record Concatenation(List<Expression> parts) implements Expression {
    @Override
    public @Nullable Object evaluate(Frame frame) {
      return frame.evaluation().built(Texts.join("", Expression.evaluateAll(parts, frame)));
    }
  }

  record Sign(boolean negative, Expression operand) implements Expression {
    @Override
    public Object evaluate(Frame frame) {
      return Operator.sign(negative, operand.evaluate(frame));
    }
  }

  record Invocation(Expression target, ArgumentList arguments) implements Expression {
    @Override
    public @Nullable Object evaluate(Frame frame) {
      Object function = target.evaluate(frame);
      Arguments values = arguments.evaluate(frame);
      if (Undefined.refuse(function) instanceof Callable callable) {
        return callable.call(values, frame.evaluation());
      }
      throw PythonError.expected("a function to call", function);
    }
  }

  /** A filter or a test. */
  record Application(CheckedBuiltin builtin, Expression subject, ArgumentList arguments)
      implements Expression {
    @Override
    public @Nullable Object evaluate(Frame frame) {
      return builtin.apply(subject.evaluate(frame), arguments.evaluate(frame), frame.evaluation());
    }
  }

  record Failing(PythonError error) implements Expression {
    @Override
    public Object evaluate(Frame frame) {
      throw error;
    }
  }
}
