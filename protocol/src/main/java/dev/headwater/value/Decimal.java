package dev.headwater.value;

import java.math.BigDecimal;

/** A JSON number with a fraction or an exponent, which keeps the digits it was written with. */
public final class Decimal extends Number {
  private final String digits;

  /** The digits must be a valid JSON number. */
  public Decimal(String digits) {
    this.digits = digits;
  }

  public BigDecimal exact() {
    return new BigDecimal(digits);
  }

  @Override
  public double doubleValue() {
    return Double.parseDouble(digits);
  }

  @Override
  public float floatValue() {
    return (float) doubleValue();
  }

  @Override
  public long longValue() {
    return (long) doubleValue();
  }

  @Override
  public int intValue() {
    return (int) doubleValue();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Decimal decimal && digits.equals(decimal.digits);
  }

  @Override
  public int hashCode() {
    return digits.hashCode();
  }

  @Override
  public String toString() {
    return digits;
  }
}
