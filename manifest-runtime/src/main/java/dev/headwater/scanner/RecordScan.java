package dev.headwater.scanner;

import dev.headwater.http.Spool;
import dev.headwater.scanner.TokenReader.Declined;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Python;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Follows a path through one body, and outlines the objects on its way. */
final class RecordScan {
  private static final int MAX_OUTLINED_KEYS = 1000;

  private final Spool text;
  private final TokenReader tokens;
  private final List<FieldPath.Segment> segments;
  private final boolean wildcard;
  private final Consumer<@Nullable Object> sink;
  private long records;

  RecordScan(Spool utf8, FieldPath path, Consumer<@Nullable Object> sink) {
    this.text = utf8;
    this.tokens = new TokenReader(utf8.open(), utf8.size());
    this.segments = path.segments();
    this.wildcard = path.hasWildcard();
    this.sink = sink;
  }

  JsonScanner.ScanResult document() throws IOException {
    try {
      Map<String, @Nullable Object> outline = null;
      if (tokens.peek() == '[') {
        for (boolean more = tokens.enter(']'); more; more = tokens.advance(']')) {
          descend(0);
        }
      } else if (tokens.peek() != TokenReader.END) {
        outline = descend(0);
      }
      return new JsonScanner.ScanResult(tokens.peek() == TokenReader.END, records, outline);
    } catch (Declined declined) {
      return incomplete();
    }
  }

  JsonScanner.ScanResult lines() throws IOException {
    try {
      long previous = -1;
      while (tokens.peek() != TokenReader.END) {
        long line = tokens.lineBreaks();
        if (line == previous) {
          return incomplete();
        }
        descend(0);
        if (tokens.lineBreaks() != line) {
          return incomplete();
        }
        previous = line;
      }
      return new JsonScanner.ScanResult(true, records, null);
    } catch (Declined declined) {
      return incomplete();
    }
  }

  private JsonScanner.ScanResult incomplete() {
    return new JsonScanner.ScanResult(false, records, null);
  }

  /** Returns an outline of the value if it is an object on the way to the records, or else null. */
  private @Nullable Map<String, @Nullable Object> descend(int depth) throws IOException, Declined {
    int first = tokens.peek();
    if (depth == segments.size()) {
      emit(first == '[');
    } else if (first == '{') {
      return descendObject(depth);
    } else if (first == '[') {
      int index = 0;
      for (boolean more = tokens.enter(']'); more; more = tokens.advance(']')) {
        descendIf(segments.get(depth).matchesIndex(index++), depth);
      }
    } else {
      tokens.skip();
    }
    return null;
  }

  private @Nullable Map<String, @Nullable Object> descendObject(int depth)
      throws IOException, Declined {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    for (boolean more = tokens.enter('}'); more; more = tokens.advance('}')) {
      String key = tokens.key();
      tokens.peek();
      long start = tokens.offset();
      Object outline = descendIf(segments.get(depth).matchesKey(key), depth);
      if (members.size() <= MAX_OUTLINED_KEYS) {
        members.put(key, outline == null ? text.slice(start, tokens.offset() - start) : outline);
      }
    }
    return members.size() > MAX_OUTLINED_KEYS ? null : members;
  }

  private @Nullable Object descendIf(boolean matches, int depth) throws IOException, Declined {
    if (matches) {
      return descend(depth + 1);
    }
    tokens.skip();
    return null;
  }

  private void emit(boolean isList) throws IOException, Declined {
    if (wildcard) {
      pass(tokens.read());
    } else if (isList) {
      for (boolean more = tokens.enter(']'); more; more = tokens.advance(']')) {
        pass(tokens.read());
      }
    } else {
      Object single = tokens.read();
      if (Python.truthy(single)) {
        pass(single);
      }
    }
  }

  private void pass(@Nullable Object record) {
    records++;
    sink.accept(record);
  }
}
