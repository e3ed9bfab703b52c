package dev.headwater.template.builtins;

import dev.headwater.template.python.Arguments;
import dev.headwater.template.python.Bytes;
import dev.headwater.template.python.Evaluation;
import dev.headwater.template.python.Numbers;
import dev.headwater.template.python.Operator;
import dev.headwater.template.python.TimeDelta;
import java.util.HexFormat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The few methods of numbers, bytes and deltas. */
enum ScalarMethod implements Builtin {
  IS_INTEGER(""),
  BIT_LENGTH(""),
  DECODE("encoding?"),
  HEX(""),
  TOTAL_SECONDS("");

  private static final BuiltinTable TABLE = new BuiltinTable("method", values());

  private final String parameters;

  ScalarMethod(String parameters) {
    this.parameters = parameters;
  }

  @Override
  public String parameters() {
    return parameters;
  }

  static @Nullable CheckedBuiltin find(Object owner, String name) {
    boolean belongs =
        switch (name) {
          case "is_integer" -> Numbers.isNumber(owner);
          case "bit_length" -> Numbers.isInteger(owner);
          case "total_seconds" -> owner instanceof TimeDelta;
          default -> owner instanceof Bytes;
        };
    return belongs ? TABLE.find(name) : null;
  }

  @Override
  public Object apply(@Nullable Object subject, Arguments arguments, Evaluation evaluation) {
    Object owner = Objects.requireNonNull(subject);
    return switch (this) {
      case IS_INTEGER -> Numbers.isInteger(owner) || Numbers.toDouble(owner) % 1 == 0;
      case BIT_LENGTH -> (long) Numbers.toInteger(owner).abs().bitLength();
      case DECODE -> ((Bytes) owner).decode(arguments.text(0, "utf-8"));
      case HEX -> HexFormat.of().formatHex(((Bytes) owner).toArray());
      case TOTAL_SECONDS -> Operator.DIVIDE.apply(((TimeDelta) owner).microseconds(), 1_000_000L);
    };
  }
}
