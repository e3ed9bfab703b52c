package dev.headwater.template.python;

import dev.headwater.value.Python;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Python's binary arithmetic operators, on every type that has them. */
public enum Operator {
  ADD("+"),
  SUBTRACT("-"),
  MULTIPLY("*"),
  DIVIDE("/"),
  FLOOR_DIVIDE("//"),
  MODULO("%"),
  POWER("**");

  private final String symbol;

  Operator(String symbol) {
    this.symbol = symbol;
  }

  public String symbol() {
    return symbol;
  }

  public Object apply(@Nullable Object left, @Nullable Object right) {
    if (left != null && right != null && Numbers.isNumber(left) && Numbers.isNumber(right)) {
      return Arithmetic.apply(this, left, right);
    } else if (this == MODULO && left instanceof String format) {
      return new PercentFormat(right).fill(format);
    }
    Undefined.refuse(left);
    Undefined.refuse(right);
    Object result =
        this == ADD ? concatenate(left, right) : this == MULTIPLY ? repeat(left, right) : null;
    if (result == null) {
      result = DateArithmetic.apply(this, left, right);
    }
    if (result == null) {
      throw PythonError.type(
          symbol
              + " does not apply to "
              + Python.typeName(left)
              + " and "
              + Python.typeName(right));
    }
    return result;
  }

  /** Unary minus or plus. */
  public static Object sign(boolean negative, @Nullable Object value) {
    if (value instanceof TimeDelta delta) {
      return negative ? delta.negated() : delta;
    } else if (Numbers.isInteger(value)) {
      BigInteger integer = Numbers.toInteger(value);
      return Numbers.narrow(negative ? integer.negate() : integer);
    }
    return negative ? -Numbers.toDouble(value) : Numbers.toDouble(value);
  }

  private static @Nullable Object concatenate(@Nullable Object left, @Nullable Object right) {
    if (left instanceof String first && right instanceof String second) {
      Limits.checkCharacters((long) first.length() + second.length());
      return first + second;
    } else if (left instanceof List<?> first
        && right instanceof List<?> second
        && (left instanceof Tuple) == (right instanceof Tuple)) {
      Limits.checkItems((long) first.size() + second.size());
      List<@Nullable Object> both = new ArrayList<>(first);
      both.addAll(second);
      return Sequences.like(left, both);
    }
    return null;
  }

  private static @Nullable Object repeat(@Nullable Object left, @Nullable Object right) {
    Object sequence = Numbers.isInteger(left) ? right : left;
    Object times = Numbers.isInteger(left) ? left : right;
    if (!Numbers.isInteger(times)) {
      return null;
    }
    long count = Numbers.index(times);
    if (sequence instanceof String text) {
      return Texts.repeat(text, count);
    } else if (sequence instanceof List<?> items) {
      Limits.checkItems(count * items.size());
      List<@Nullable Object> repeated = new ArrayList<>();
      while (repeated.size() < count * items.size()) {
        repeated.addAll(items);
      }
      return Sequences.like(sequence, repeated);
    }
    return null;
  }
}
