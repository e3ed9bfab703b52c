package dev.headwater.decoding;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.headwater.http.Spool;
import dev.headwater.value.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A read-only view of JSON in a spool. It notes where each nested list and object lies and parses
 * one only when it is asked for, so reading {@code response.next} builds no records.
 */
public final class LazyJson {
  private static final int PARSE_WHOLE_BELOW = 4096;

  private LazyJson() {}

  /** Null if the spool is blank. All of it is checked to be JSON. */
  public static @Nullable Object view(Spool utf8) throws IOException {
    return view(new Span(utf8, 0, utf8.size()));
  }

  /** How many bytes a view has yet to parse to give this member. */
  public static long unparsedSize(Map<String, @Nullable Object> view, String key) {
    return view instanceof LazyObject lazy && lazy.members.get(key) instanceof Span span
        ? span.length
        : 0;
  }

  /** A view of members that are views or {@link Span}s. */
  static Object object(Map<String, @Nullable Object> members) {
    return new LazyObject(members);
  }

  private static @Nullable Object view(Span span) throws IOException {
    try (JsonParser parser = Json.FACTORY.createParser(span.spool.open(span.start, span.length))) {
      JsonToken first = parser.nextToken();
      Object value;
      if (first == null) {
        return null;
      } else if (span.length < PARSE_WHOLE_BELOW || first.isScalarValue()) {
        value = Json.read(parser);
      } else {
        value =
            first == JsonToken.START_OBJECT ? indexObject(parser, span) : indexList(parser, span);
      }
      Json.requireEnd(parser);
      return value;
    }
  }

  private static Object indexObject(JsonParser parser, Span span) throws IOException {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      parser.nextToken();
      members.put(key, scalarOrSpan(parser, span));
    }
    return new LazyObject(members);
  }

  private static Object indexList(JsonParser parser, Span span) throws IOException {
    List<@Nullable Object> items = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      items.add(scalarOrSpan(parser, span));
    }
    return new LazyList(items);
  }

  private static @Nullable Object scalarOrSpan(JsonParser parser, Span outer) throws IOException {
    if (parser.currentToken().isScalarValue()) {
      return Json.read(parser);
    }
    long start = parser.currentTokenLocation().getByteOffset();
    long end = parser.skipChildren().currentLocation().getByteOffset();
    return new Span(outer.spool, outer.start + start, end - start);
  }

  private static @Nullable Object expand(@Nullable Object member) {
    try {
      return member instanceof Span span ? view(span) : member;
    } catch (IOException alreadyChecked) {
      throw new UncheckedIOException(alreadyChecked);
    }
  }

  /** Where a value lies that has been checked but not parsed. */
  record Span(Spool spool, long start, long length) {}

  private static final class LazyObject extends AbstractMap<String, @Nullable Object> {
    private final Map<String, @Nullable Object> members;

    LazyObject(Map<String, @Nullable Object> members) {
      this.members = members;
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
      Object member = members.get(key);
      if (member instanceof Span) {
        member = expand(member);
        members.put(String.valueOf(key), member);
      }
      return member;
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
      return members.containsKey(key);
    }

    @Override
    public int size() {
      return members.size();
    }

    @Override
    public Set<String> keySet() {
      return Collections.unmodifiableSet(members.keySet());
    }

    @Override
    public Set<Entry<String, @Nullable Object>> entrySet() {
      members.replaceAll((key, member) -> expand(member));
      return Collections.unmodifiableMap(members).entrySet();
    }
  }

  /** Keeps no item that it has parsed, so that a loop over a long list needs no memory. */
  private static final class LazyList extends AbstractList<@Nullable Object>
      implements RandomAccess {
    private final List<@Nullable Object> items;

    LazyList(List<@Nullable Object> items) {
      this.items = items;
    }

    @Override
    public @Nullable Object get(int index) {
      return expand(items.get(index));
    }

    @Override
    public int size() {
      return items.size();
    }
  }
}
