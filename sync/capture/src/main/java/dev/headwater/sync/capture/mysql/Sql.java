package dev.headwater.sync.capture.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.HexFormat;

/** Spells names and values so that they stay names and values. */
final class Sql {
  private Sql() {}

  static String name(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  static String binary(byte[] bytes) {
    return "x'" + HexFormat.of().formatHex(bytes) + "'";
  }

  /** It is compared by the collation of the column on the other side. */
  static String text(String characterSet, byte[] bytes) {
    return "_" + characterSet + " " + binary(bytes);
  }

  static String number(byte[] digits) {
    return new BigDecimal(new String(digits, UTF_8)).toString();
  }

  /** For a person to read and run. */
  static String account(String userAtHost) {
    int at = userAtHost.lastIndexOf('@');
    return name(userAtHost.substring(0, at)) + "@" + name(userAtHost.substring(at + 1));
  }
}
