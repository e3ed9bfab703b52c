package dev.headwater.scanner;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * Checks the grammar of one JSON value without building anything. A zero byte, which is wrong
 * everywhere in JSON, must end the text, so that no loop needs a limit. Each step returns where it
 * ended, or the complement of where it failed.
 */
final class JsonCheck {
  /** How far beyond the position that it returns a step may have looked. */
  static final int LOOKAHEAD = 6;

  // Both are well inside the parser's limits.
  static final int MAX_DEPTH = 200;
  static final int MAX_TOKEN_LENGTH = 500;

  private static final int IN_LIST = -1;
  private static final byte[] TRUE = "true".getBytes(UTF_8);
  private static final byte[] FALSE = "false".getBytes(UTF_8);
  private static final byte[] NULL = "null".getBytes(UTF_8);

  /** The bytes that stand for themselves in a string. */
  private static final boolean[] PLAIN = new boolean[256];

  static {
    Arrays.fill(PLAIN, ' ', PLAIN.length, true);
    PLAIN['"'] = false;
    PLAIN['\\'] = false;
  }

  private final OpenKeys keys;
  private final int[] outerFirstKeys = new int[MAX_DEPTH];
  private final int[] bounds;
  private byte[] text = new byte[0];
  private int boundCount;
  private boolean space;
  private int lineBreaks;
  private boolean ambiguousKey;

  /** The size of the whole text bounds the number of keys, each of which takes five bytes. */
  JsonCheck(long size) {
    int maxKeys = (int) Math.min(size / 5 + 1, OpenKeys.MAX_KEYS);
    keys = new OpenKeys(maxKeys);
    bounds = new int[2 * maxKeys];
  }

  static boolean isSpace(byte character) {
    return character <= ' ' && (character == ' ' || isLineBreak(character) || character == '\t');
  }

  static boolean isLineBreak(byte character) {
    return character == '\n' || character == '\r';
  }

  int endOfValue(byte[] bytes, int start) {
    text = bytes;
    boundCount = 0;
    space = false;
    lineBreaks = 0;
    ambiguousKey = false;
    keys.closeFrom(0);
    return walk(start);
  }

  boolean sawSpace() {
    return space;
  }

  int lineBreaks() {
    return lineBreaks;
  }

  /** Whether a key may be repeated, which readers of JSON settle in different ways. */
  boolean sawAmbiguousKey() {
    return ambiguousKey;
  }

  /** Where the outermost object's keys and values start, from its own start, and its length. */
  int[] bounds(int length) {
    int[] found = Arrays.copyOf(bounds, boundCount + 1);
    found[boundCount] = length;
    return found;
  }

  // One loop, because the JIT compiler takes five times as long over the recursive form.
  private int walk(int start) {
    int at = start;
    int depth = 0;
    int firstKey = IN_LIST;
    while (true) {
      if (firstKey != IN_LIST) {
        int keyStart = at;
        at = key(at, firstKey);
        if (at < 0) {
          return at;
        } else if (depth == 1 && !ambiguousKey) {
          bounds[boundCount++] = keyStart - start;
          bounds[boundCount++] = at - start;
        }
      }
      byte first = text[at];
      if (first == '{' || first == '[') {
        at = afterSpace(at + 1);
        if (depth == MAX_DEPTH) {
          return ~at;
        } else if (text[at] != (first == '{' ? '}' : ']')) {
          outerFirstKeys[depth++] = firstKey;
          firstKey = first == '{' ? keys.count() : IN_LIST;
          continue;
        }
        at++;
      } else {
        at = first == '"' ? string(at) : first > '9' ? word(at) : number(at);
      }
      while (true) {
        if (at < 0 || depth == 0) {
          return at;
        }
        at = afterSpace(at);
        if (text[at] == ',') {
          break;
        } else if (text[at] != (firstKey == IN_LIST ? ']' : '}')) {
          return ~at;
        } else if (firstKey != IN_LIST) {
          keys.closeFrom(firstKey);
        }
        firstKey = outerFirstKeys[--depth];
        at++;
      }
      at = afterSpace(at + 1);
    }
  }

  /** Goes on to where the key's value starts. */
  private int key(int start, int firstKey) {
    if (text[start] != '"') {
      return ~start;
    }
    long hash = 0;
    int end = start + 1;
    while (PLAIN[text[end] & 0xFF]) {
      hash = hash * 257 + text[end++];
    }
    ambiguousKey |= text[end] != '"' || !keys.add(hash, firstKey);
    end = text[end] == '"' ? end + 1 : string(start);
    if (end < 0) {
      return end;
    }
    int colon = afterSpace(end);
    return text[colon] == ':' && end - start <= MAX_TOKEN_LENGTH ? afterSpace(colon + 1) : ~colon;
  }

  private int word(int start) {
    byte[] expected = text[start] == 't' ? TRUE : text[start] == 'f' ? FALSE : NULL;
    for (int i = 0; i < expected.length; i++) {
      if (text[start + i] != expected[i]) {
        return ~start;
      }
    }
    return start + expected.length;
  }

  private int string(int start) {
    int at = start + 1;
    while (true) {
      while (PLAIN[text[at] & 0xFF]) {
        at++;
      }
      if (text[at] == '"') {
        return at + 1;
      }
      at = text[at] == '\\' ? escape(at) : ~at;
      if (at < 0) {
        return at;
      }
    }
  }

  private int escape(int start) {
    return switch (text[start + 1]) {
      case '"', '\\', '/', 'b', 'f', 'n', 'r', 't' -> start + 2;
      case 'u' -> {
        for (int at = start + 2; at < start + 6; at++) {
          if (Character.digit(text[at], 16) < 0) {
            yield ~start;
          }
        }
        yield start + 6;
      }
      default -> ~start;
    };
  }

  private int number(int start) {
    int at = text[start] == '-' ? start + 1 : start;
    at = text[at] == '0' ? at + 1 : digits(at);
    if (at >= 0 && text[at] == '.') {
      at = digits(at + 1);
    }
    if (at >= 0 && (text[at] == 'e' || text[at] == 'E')) {
      at = digits(text[at + 1] == '+' || text[at + 1] == '-' ? at + 2 : at + 1);
    }
    return at - start > MAX_TOKEN_LENGTH ? ~at : at;
  }

  private int digits(int start) {
    int at = start;
    while (text[at] >= '0' && text[at] <= '9') {
      at++;
    }
    return at == start ? ~start : at;
  }

  private int afterSpace(int start) {
    int at = start;
    while (isSpace(text[at])) {
      lineBreaks += isLineBreak(text[at++]) ? 1 : 0;
      space = true;
    }
    return at;
  }
}
