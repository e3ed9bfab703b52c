package dev.headwater.scanner;

import dev.headwater.value.Json;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Steps through valid UTF-8 JSON, and hands out objects that are still their bytes. */
final class TokenReader {
  static final int END = -1;
  private static final int WINDOW = 1 << 16;

  private final InputStream source;
  private final JsonCheck check;
  private final long size;
  private byte[] window;
  private int position;
  private int limit;
  private long windowOffset;
  private long lineBreaks;
  private boolean exhausted;

  /** Takes the text and its size in bytes. */
  TokenReader(InputStream source, long size) {
    this.source = source;
    this.size = size;
    this.check = new JsonCheck(size);
    this.window = new byte[(int) Math.min(size + 1, WINDOW) + 1];
  }

  /** How many bytes have been consumed. */
  long offset() {
    return windowOffset + position;
  }

  /** How many carriage returns and line feeds have been consumed. */
  long lineBreaks() {
    return lineBreaks;
  }

  /** Skips whitespace, and returns the next byte or {@link #END}. */
  int peek() throws IOException {
    while (true) {
      while (JsonCheck.isSpace(window[position])) {
        lineBreaks += JsonCheck.isLineBreak(window[position++]) ? 1 : 0;
      }
      if (position < limit) {
        return window[position] & 0xFF;
      } else if (exhausted) {
        return END;
      }
      refill();
    }
  }

  /** Consumes the opening bracket or brace, and says whether there is anything inside. */
  boolean enter(char closing) throws IOException {
    position++;
    return !take(closing);
  }

  /** Consumes what follows an item or member, and says whether another comes. */
  boolean advance(char closing) throws IOException, Declined {
    if (take(',')) {
      return true;
    }
    require(take(closing));
    return false;
  }

  /** Consumes a key and its colon. */
  String key() throws IOException, Declined {
    require(peek() == '"');
    String key = String.valueOf(read());
    require(key.length() <= JsonCheck.MAX_TOKEN_LENGTH && take(':'));
    return key;
  }

  @Nullable Object read() throws IOException, Declined {
    int end = measure(true);
    int start = position;
    position = end;
    if (check.sawAmbiguousKey()) {
      return Json.parse(window, start, end);
    }
    if (check.sawSpace()) {
      byte[] compact = CompactJson.withoutSpace(window, start, end);
      return CompactJson.value(compact, 0, compact.length);
    }
    byte[] json = Arrays.copyOfRange(window, start, end);
    return json[0] == '{'
        ? new CompactObject(json, check.bounds(json.length))
        : CompactJson.value(json, 0, json.length);
  }

  /** Checks a value, in little memory however large a list or object it is. */
  void skip() throws IOException, Declined {
    skip(0);
  }

  private void skip(int depth) throws IOException, Declined {
    int first = peek();
    int end = measure(first != '{' && first != '[');
    if (end >= 0) {
      position = end;
      return;
    }
    require(depth < JsonCheck.MAX_DEPTH);
    char closing = first == '{' ? '}' : ']';
    for (boolean more = enter(closing); more; more = advance(closing)) {
      if (first == '{') {
        key();
      }
      skip(depth + 1);
    }
  }

  /** Where the next value ends, or -1 if it overflows a window that may not grow. */
  private int measure(boolean mayGrow) throws IOException, Declined {
    peek();
    while (true) {
      int end = check.endOfValue(window, position);
      int reached = end < 0 ? ~end : end;
      if (exhausted || reached < limit - JsonCheck.LOOKAHEAD) {
        require(end >= 0);
        lineBreaks += check.lineBreaks();
        return end;
      } else if (position == 0 && !mayGrow) {
        return -1;
      }
      refill();
    }
  }

  private boolean take(char expected) throws IOException {
    boolean found = peek() == expected;
    position += found ? 1 : 0;
    return found;
  }

  private void refill() throws IOException {
    if (position == 0 && limit == window.length - 1) {
      long rest = Math.max(size - windowOffset, limit) + 2;
      window = Arrays.copyOf(window, Math.toIntExact(Math.min(2L * window.length, rest)));
    }
    System.arraycopy(window, position, window, 0, limit - position);
    windowOffset += position;
    limit -= position;
    position = 0;
    int room = window.length - 1 - limit;
    int count = source.readNBytes(window, limit, room);
    limit += count;
    exhausted = count < room;
    window[limit] = 0;
  }

  private static void require(boolean expected) throws Declined {
    if (!expected) {
      throw new Declined();
    }
  }

  /** The text needs the full parser, to be read or to have its fault named. */
  static final class Declined extends Exception {
    Declined() {
      super(null, null, false, false);
    }
  }
}
