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

  static Expression conditional(Expression condition, Expression ifTrue, Expression ifFalse) {
    return frame -> (Python.truthy(condition.evaluate(frame)) ? ifTrue : ifFalse).evaluate(frame);
  }

  /** {@code or} stops at a true operand and {@code and} at a false one; both yield an operand. */
  static Expression shortCircuit(boolean stopsAt, Expression left, Expression right) {
    return frame -> {
      Object first = left.evaluate(frame);
      return Python.truthy(first) == stopsAt ? first : right.evaluate(frame);
    };
  }

  static Expression not(Expression operand) {
    return frame -> !Python.truthy(operand.evaluate(frame));
  }

  /** A chain such as {@code a < b <= c}, with a symbol between each two operands. */
  static Expression comparisons(List<Expression> operands, List<String> symbols) {
    return frame -> {
      Object left = operands.get(0).evaluate(frame);
      for (int i = 0; i < symbols.size(); i++) {
        Object right = frame.evaluation().read(operands.get(i + 1).evaluate(frame));
        if (!Comparisons.holds(symbols.get(i), left, right)) {
          return false;
        }
        left = right;
      }
      return true;
    };
  }

  static Expression binary(Operator operator, Expression left, Expression right) {
    return frame ->
        frame.evaluation().built(operator.apply(left.evaluate(frame), right.evaluate(frame)));
  }

  static Expression concatenation(List<Expression> parts) {
    return frame -> frame.evaluation().built(Texts.join("", Expression.evaluateAll(parts, frame)));
  }

  static Expression sign(boolean negative, Expression operand) {
    return frame -> Operator.sign(negative, operand.evaluate(frame));
  }

  /** A filter or a test. */
  static Expression application(
      CheckedBuiltin builtin, Expression subject, ArgumentList arguments) {
    return frame ->
        builtin.apply(subject.evaluate(frame), arguments.evaluate(frame), frame.evaluation());
  }

  /** A call is taken apart again by the statement {@code call}, which adds an argument to it. */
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
}
