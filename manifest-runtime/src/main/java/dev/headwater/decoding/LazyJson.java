package dev.headwater.decoding;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.headwater.http.Body;
import dev.headwater.http.Spool;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.io.IOException;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.Set;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * A read-only view of JSON in a spool. It notes where each nested list and object lies and parses
 * one only when it is asked for, so reading {@code response.next} builds no records.
 */
public final class LazyJson {
  private static final int PARSE_WHOLE_BELOW = 4096;

  private LazyJson() {}

  /** How many bytes a view has yet to parse to give this member. */
  public static long unparsedSize(Map<String, @Nullable Object> view, String key) {
    return view instanceof LazyObject lazy && lazy.members.get(key) instanceof Spool text
        ? text.size()
        : 0;
  }

  /** A view of members that are either further outlines or the spools of their text. */
  static Object ofOutline(Map<String, @Nullable Object> outline) {
    outline.replaceAll(
        (key, member) ->
            member instanceof Spool ? member : ofOutline(Values.objectOrEmpty(member)));
    return new LazyObject(outline);
  }

  /** Null if the body is blank or is not JSON. */
  public static @Nullable Object viewOrNull(Body body) {
    try {
      return view(body.utf8());
    } catch (IOException notJson) {
      return null;
    }
  }

  /** Null if the spool is blank. All of it is checked to be JSON. */
  static @Nullable Object view(Spool text) throws IOException {
    try (JsonParser parser = Json.FACTORY.createParser(text.open())) {
      JsonToken first = parser.nextToken();
      Object value;
      if (first == null) {
        return null;
      } else if (text.size() < PARSE_WHOLE_BELOW || first.isScalarValue()) {
        value = Json.read(parser);
      } else {
        value =
            first == JsonToken.START_OBJECT ? indexObject(parser, text) : indexList(parser, text);
      }
      Json.requireEnd(parser);
      return value;
    }
  }

  private static Object indexObject(JsonParser parser, Spool text) throws IOException {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      parser.nextToken();
      members.put(key, scalarOrText(parser, text));
    }
    return new LazyObject(members);
  }

  private static Object indexList(JsonParser parser, Spool text) throws IOException {
    List<@Nullable Object> items = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      items.add(scalarOrText(parser, text));
    }
    return new LazyList(items);
  }

  private static @Nullable Object scalarOrText(JsonParser parser, Spool outer) throws IOException {
    if (parser.currentToken().isScalarValue()) {
      return Json.read(parser);
    }
    long start = parser.currentTokenLocation().getByteOffset();
    long end = parser.skipChildren().currentLocation().getByteOffset();
    return outer.slice(start, end - start);
  }

  private static @Nullable Object expand(@Nullable Object member) {
    return member instanceof Spool text ? Uncheck.get(() -> view(text)) : member;
  }

  private static final class LazyObject extends AbstractMap<String, @Nullable Object> {
    private final Map<String, @Nullable Object> members;

    LazyObject(Map<String, @Nullable Object> members) {
      this.members = members;
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
      Object member = members.get(key);
      if (member instanceof Spool) {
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
