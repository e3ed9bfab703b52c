package dev.headwater.template.builtins;

import dev.headwater.template.python.Arguments;
import dev.headwater.template.python.Callable;
import dev.headwater.template.python.Comparisons;
import dev.headwater.template.python.Evaluation;
import dev.headwater.template.python.Numbers;
import dev.headwater.template.python.Operator;
import dev.headwater.template.python.Sequences;
import dev.headwater.template.python.Texts;
import dev.headwater.template.python.Undefined;
import dev.headwater.template.python.View;
import dev.headwater.value.Python;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What can follow {@code is}. */
enum JinjaTest implements Builtin {
  DEFINED(""),
  UNDEFINED(""),
  NONE(""),
  BOOLEAN(""),
  TRUE(""),
  FALSE(""),
  INTEGER(""),
  FLOAT(""),
  NUMBER(""),
  STRING(""),
  MAPPING(""),
  SEQUENCE(""),
  ITERABLE(""),
  CALLABLE(""),
  ODD(""),
  EVEN(""),
  DIVISIBLEBY("num"),
  LOWER(""),
  UPPER(""),
  ESCAPED(""),
  FILTER(""),
  TEST(""),
  SAMEAS("other"),
  IN("seq"),
  EQ("other"),
  NE("other"),
  LT("other"),
  LE("other"),
  GT("other"),
  GE("other");

  static final BuiltinTable TABLE =
      new BuiltinTable("test", values())
          .alias("eq", "==", "equalto")
          .alias("ne", "!=")
          .alias("lt", "<", "lessthan")
          .alias("le", "<=")
          .alias("gt", ">", "greaterthan")
          .alias("ge", ">=");

  private final String parameters;

  JinjaTest(String parameters) {
    this.parameters = parameters;
  }

  @Override
  public String parameters() {
    return parameters;
  }

  @Override
  public Boolean apply(@Nullable Object subject, Arguments arguments, Evaluation evaluation) {
    Object other = arguments.get(0);
    return switch (this) {
      case DEFINED -> !(subject instanceof Undefined);
      case UNDEFINED -> subject instanceof Undefined;
      case NONE -> subject == null;
      case BOOLEAN -> subject instanceof Boolean;
      case TRUE -> subject instanceof Boolean flag && flag;
      case FALSE -> subject instanceof Boolean flag && !flag;
      case INTEGER -> subject instanceof Number && Numbers.isInteger(subject);
      case FLOAT -> Numbers.isFloat(subject);
      case NUMBER -> Numbers.isNumber(subject);
      case STRING -> subject instanceof String;
      case MAPPING -> subject instanceof Map;
      case SEQUENCE -> Sequences.isIterable(subject) && !(subject instanceof View);
      case ITERABLE -> Sequences.isIterable(subject);
      case CALLABLE -> subject instanceof Callable || subject instanceof Undefined;
      case ODD -> Python.equal(Operator.MODULO.apply(subject, 2L), 1L);
      case EVEN -> Python.equal(Operator.MODULO.apply(subject, 2L), 0L);
      case DIVISIBLEBY -> Python.equal(Operator.MODULO.apply(subject, other), 0L);
      case LOWER -> Letters.isLower(Texts.str(subject));
      case UPPER -> Letters.isUpper(Texts.str(subject));
      case ESCAPED -> false;
      case FILTER -> subject instanceof String name && Builtins.filters().find(name) != null;
      case TEST -> subject instanceof String name && TABLE.find(name) != null;
      case SAMEAS ->
          subject == other
              || (!(subject instanceof Python.Instance
                      || subject instanceof List
                      || subject instanceof Map)
                  && Objects.equals(subject, other));
      case IN -> Sequences.contains(other, subject);
      case EQ -> Comparisons.holds("==", subject, other);
      case NE -> Comparisons.holds("!=", subject, other);
      case LT -> Comparisons.holds("<", subject, other);
      case LE -> Comparisons.holds("<=", subject, other);
      case GT -> Comparisons.holds(">", subject, other);
      case GE -> Comparisons.holds(">=", subject, other);
    };
  }
}
