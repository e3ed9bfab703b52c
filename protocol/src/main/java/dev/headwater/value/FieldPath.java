package dev.headwater.value;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * A path into a value, with the rules of Python's dpath. A text segment is a key, the digits of a
 * list index or a glob, where {@code **} spans any number of levels. An integer segment is a list
 * index only, counted from the end if it is negative.
 */
public final class FieldPath {
  private static final String ANY_DEPTH = "**";

  private final List<Segment> segments;

  private FieldPath(List<Segment> segments) {
    this.segments = segments;
  }

  public static FieldPath of(List<?> segments) {
    return new FieldPath(segments.stream().map(Segment::of).toList());
  }

  /** Reads a path written as {@code customer/id}. */
  public static FieldPath parse(String slashed) {
    return of(List.of(slashed.replaceFirst("^/+", "").split("/", -1)));
  }

  public List<Segment> segments() {
    return segments;
  }

  /** The segments before this position. */
  public FieldPath before(int position) {
    return new FieldPath(segments.subList(0, position));
  }

  /** The segments from this position on. */
  public FieldPath from(int position) {
    return new FieldPath(segments.subList(position, segments.size()));
  }

  /** Whether a segment is {@code *}, so that the path names many values rather than one. */
  public boolean hasWildcard() {
    return segments.stream().anyMatch(segment -> segment.text().equals("*"));
  }

  /** Whether a parser can follow the path in one pass, without looking back. */
  public boolean isForwardOnly() {
    return segments.stream()
        .noneMatch(s -> s.text().equals(ANY_DEPTH) || (s.index() != null && s.index() < 0));
  }

  /** Every value that the path reaches. */
  public List<@Nullable Object> values(@Nullable Object root) {
    List<@Nullable Object> values = new ArrayList<>();
    if (segments.isEmpty()) {
      values.add(root);
    }
    for (Slot slot : slots(root)) {
      values.add(slot.value());
    }
    return values;
  }

  /** The first value that the path reaches, or null. */
  public @Nullable Object first(@Nullable Object root) {
    List<@Nullable Object> values = values(root);
    return values.isEmpty() ? null : values.get(0);
  }

  /** Removes what the path reaches. A list item that is not the last becomes null instead. */
  public void removeIf(@Nullable Object root, Predicate<@Nullable Object> condition) {
    for (Slot slot : slots(root)) {
      if (!condition.test(slot.value())) {
        continue;
      }
      List<@Nullable Object> list = Values.asList(slot.container());
      if (list == null) {
        Values.objectOrEmpty(slot.container()).remove(slot.key());
      } else if (slot.index() == list.size() - 1) {
        list.remove(slot.index());
      } else if (slot.index() < list.size()) {
        list.set(slot.index(), null);
      }
    }
  }

  /**
   * Puts a value at the path, taken literally, and creates the objects that lead to it.
   *
   * @return false if a value that has no such part stands in the way
   */
  public boolean put(Map<String, @Nullable Object> root, @Nullable Object value) {
    Object container = root;
    for (int depth = 0; depth < segments.size(); depth++) {
      Segment segment = segments.get(depth);
      boolean last = depth == segments.size() - 1;
      Map<String, @Nullable Object> object = Values.asObject(container);
      List<@Nullable Object> list = Values.asList(container);
      if (object != null) {
        if (last || object.get(segment.text()) == null) {
          object.put(segment.text(), last ? value : new LinkedHashMap<String, @Nullable Object>());
        }
        container = object.get(segment.text());
      } else if (list != null && segment.index() != null && segment.index() >= -list.size()) {
        int index = segment.index() < 0 ? segment.index() + list.size() : segment.index();
        while (list.size() <= index) {
          list.add(null);
        }
        if (last || list.get(index) == null) {
          list.set(index, last ? value : new LinkedHashMap<String, @Nullable Object>());
        }
        container = list.get(index);
      } else {
        return false;
      }
    }
    return true;
  }

  private List<Slot> slots(@Nullable Object root) {
    List<Slot> found = new ArrayList<>();
    if (!segments.isEmpty()) {
      collect(root, 0, found);
    }
    return found;
  }

  private void collect(@Nullable Object container, int depth, List<Slot> found) {
    Segment segment = segments.get(depth);
    boolean last = depth == segments.size() - 1;
    boolean spans = segment.text().equals(ANY_DEPTH);
    if (spans && !last) {
      collect(container, depth + 1, found);
    }
    for (Slot slot : segment.slotsIn(container)) {
      if (last) {
        found.add(slot);
      }
      if (spans || !last) {
        collect(slot.value(), spans ? depth : depth + 1, found);
      }
    }
  }

  @Override
  public String toString() {
    return segments.stream().map(Segment::text).toList().toString();
  }

  private record Slot(Object container, String key, int index, @Nullable Object value) {}

  /** One step of a path. */
  public record Segment(
      String text, @Nullable Integer index, boolean indexOnly, @Nullable Pattern glob) {
    private static final Pattern INDEX = Pattern.compile("-?[0-9]{1,9}");
    private static final Pattern GLOB_PART = Pattern.compile("\\*+|\\?|\\[(!?)([^\\]]+)\\]");

    private static Segment of(@Nullable Object segment) {
      String text = String.valueOf(segment);
      Integer index = INDEX.matcher(text).matches() ? Integer.valueOf(text) : null;
      return new Segment(text, index, segment instanceof Long, globOf(text));
    }

    private static @Nullable Pattern globOf(String text) {
      Matcher part = GLOB_PART.matcher(text);
      StringBuilder regex = new StringBuilder();
      int end = 0;
      while (part.find()) {
        regex.append(Pattern.quote(text.substring(end, part.start())));
        if (part.group(2) != null) {
          String members = part.group(2).replaceAll("[\\\\\\[^&]", "\\\\$0");
          regex.append(part.group(1).isEmpty() ? "[" : "[^").append(members).append(']');
        } else {
          regex.append(part.group().equals("?") ? "." : ".*");
        }
        end = part.end();
      }
      try {
        return end == 0
            ? null
            : Pattern.compile(regex + Pattern.quote(text.substring(end)), Pattern.DOTALL);
      } catch (PatternSyntaxException reversedRange) {
        return null;
      }
    }

    public boolean matchesKey(String key) {
      return !indexOnly && (text.equals(key) || (glob != null && glob.matcher(key).matches()));
    }

    public boolean matchesIndex(int position) {
      if (index != null) {
        return index == position;
      }
      return glob != null && glob.matcher(Integer.toString(position)).matches();
    }

    private List<Slot> slotsIn(@Nullable Object container) {
      List<Slot> slots = new ArrayList<>(1);
      if (container instanceof Map<?, ?> object) {
        for (Object key : glob == null ? List.of(text) : object.keySet()) {
          if (matchesKey(String.valueOf(key)) && object.containsKey(key)) {
            slots.add(new Slot(object, String.valueOf(key), -1, object.get(key)));
          }
        }
      } else if (container instanceof List<?> list) {
        for (int position = 0; position < list.size(); position++) {
          if (matchesIndex(position) || (index != null && index == position - list.size())) {
            slots.add(new Slot(list, "", position, list.get(position)));
          }
        }
      }
      return slots;
    }
  }
}
