package dev.headwater.scanner;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.value.Decimal;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON that {@link JsonCheck} has passed, that has no whitespace between its tokens, and
 * whose keys are unique and have no escapes.
 */
final class CompactJson {
  private static final int DIGITS_THAT_FIT = 18;

  private CompactJson() {}

  static byte[] withoutSpace(byte[] json, int start, int end) {
    byte[] compact = new byte[end - start];
    int size = 0;
    int at = start;
    while (at < end) {
      if (json[at] == '"') {
        int length = endOfString(json, at) - at;
        System.arraycopy(json, at, compact, size, length);
        size += length;
        at += length;
      } else if (JsonCheck.isSpace(json[at])) {
        at++;
      } else {
        compact[size++] = json[at++];
      }
    }
    return Arrays.copyOf(compact, size);
  }

  static @Nullable Object value(byte[] json, int start, int end) {
    return switch (json[start]) {
      case '{' -> new CompactObject(json, start, end);
      case '[' -> list(json, start, end);
      case '"' -> string(json, start, end);
      case 't' -> true;
      case 'f' -> false;
      case 'n' -> null;
      default -> number(json, start, end);
    };
  }

  /** Where a value inside a list or object ends. */
  static int endOfValue(byte[] json, int start) {
    int depth = 0;
    int at = start;
    while (true) {
      byte character = json[at];
      if (character == '"') {
        at = endOfString(json, at);
        continue;
      } else if (character == '{' || character == '[') {
        depth++;
      } else if (character == ',' ? depth == 0 : isClosing(character) && depth-- == 0) {
        return at;
      }
      at++;
    }
  }

  static int endOfString(byte[] json, int start) {
    int at = start + 1;
    while (json[at] != '"') {
      at += json[at] == '\\' ? 2 : 1;
    }
    return at + 1;
  }

  static boolean isClosing(byte character) {
    return character == '}' || character == ']';
  }

  private static List<@Nullable Object> list(byte[] json, int start, int end) {
    List<@Nullable Object> items = new ArrayList<>();
    int at = start + 1;
    while (at < end - 1) {
      int itemEnd = endOfValue(json, at);
      items.add(value(json, at, itemEnd));
      at = itemEnd + 1;
    }
    return items;
  }

  private static @Nullable Object string(byte[] json, int start, int end) {
    String text = new String(json, start + 1, end - start - 2, UTF_8);
    return text.indexOf('\\') < 0 ? text : Uncheck.get(() -> Json.parse(json, start, end));
  }

  private static Object number(byte[] json, int start, int end) {
    String digits = new String(json, start, end - start, ISO_8859_1);
    for (int at = start; at < end; at++) {
      if (json[at] == '.' || json[at] > '9') {
        return new Decimal(digits);
      }
    }
    return digits.length() <= DIGITS_THAT_FIT
        ? Long.valueOf(digits)
        : Values.integer(new BigInteger(digits));
  }
}
