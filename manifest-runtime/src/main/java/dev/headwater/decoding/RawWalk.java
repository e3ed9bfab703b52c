package dev.headwater.decoding;

import dev.headwater.http.Spool;
import dev.headwater.value.FieldPath;
import dev.headwater.value.JsonScanner;
import dev.headwater.value.JsonScanner.Declined;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the same records as {@link JsonWalk}, but leaves them as their bytes. On its way it
 * outlines the document, so that a page token beside the records takes no second pass.
 */
final class RawWalk {
  private static final int MAX_OUTLINED_KEYS = 1000;

  private final Spool text;
  private final JsonScanner scanner;
  private final List<FieldPath.Segment> segments;
  private final boolean wildcard;
  private final Consumer<@Nullable Object> sink;

  RawWalk(Spool utf8, FieldPath path, Consumer<@Nullable Object> sink) {
    this.text = utf8;
    this.scanner = new JsonScanner(utf8.open(), utf8.size());
    this.segments = path.segments();
    this.wildcard = path.hasWildcard();
    this.sink = sink;
  }

  /** Walks a JSON body, and returns a view of it if one came about. */
  @Nullable Object walkDocuments() throws IOException, Declined {
    Object outline = null;
    if (scanner.peek() == '[') {
      for (boolean more = scanner.enter(']'); more; more = scanner.advance(']')) {
        descend(0);
      }
    } else if (scanner.peek() != JsonScanner.END) {
      outline = descend(0);
    }
    if (scanner.peek() != JsonScanner.END) {
      throw new Declined();
    }
    return outline;
  }

  /** Walks JSON Lines. */
  void walkLines() throws IOException, Declined {
    long previous = -1;
    while (scanner.peek() != JsonScanner.END) {
      long line = scanner.lineBreaks();
      if (line == previous) {
        throw new Declined();
      }
      descend(0);
      if (scanner.lineBreaks() != line) {
        throw new Declined();
      }
      previous = line;
    }
  }

  /** Returns a view of the value if it is an object on the way to the records, or else null. */
  private @Nullable Object descend(int depth) throws IOException, Declined {
    int first = scanner.peek();
    if (depth == segments.size()) {
      emit(first == '[');
    } else if (first == '{') {
      return descendObject(depth);
    } else if (first == '[') {
      int index = 0;
      for (boolean more = scanner.enter(']'); more; more = scanner.advance(']')) {
        descendIf(segments.get(depth).matchesIndex(index++), depth);
      }
    } else {
      scanner.skip();
    }
    return null;
  }

  private @Nullable Object descendObject(int depth) throws IOException, Declined {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    for (boolean more = scanner.enter('}'); more; more = scanner.advance('}')) {
      String key = scanner.key();
      scanner.peek();
      long start = scanner.offset();
      Object outline = descendIf(segments.get(depth).matchesKey(key), depth);
      if (members.size() <= MAX_OUTLINED_KEYS) {
        members.put(
            key,
            outline == null ? new LazyJson.Span(text, start, scanner.offset() - start) : outline);
      }
    }
    return members.size() > MAX_OUTLINED_KEYS ? null : LazyJson.object(members);
  }

  private @Nullable Object descendIf(boolean matches, int depth) throws IOException, Declined {
    if (matches) {
      return descend(depth + 1);
    }
    scanner.skip();
    return null;
  }

  private void emit(boolean isList) throws IOException, Declined {
    if (wildcard) {
      sink.accept(scanner.read());
    } else if (isList) {
      for (boolean more = scanner.enter(']'); more; more = scanner.advance(']')) {
        sink.accept(scanner.read());
      }
    } else {
      Targets.spread(scanner.read(), sink);
    }
  }
}
