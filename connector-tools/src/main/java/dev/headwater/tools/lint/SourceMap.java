package dev.headwater.tools.lint;

import dev.headwater.document.Node;
import dev.headwater.failure.Location;
import dev.headwater.inspect.Manifests;
import dev.headwater.inspect.TemplateNode;
import dev.headwater.value.Json;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.events.SequenceStartEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;

/** Where keys and values are written, which nodes do not say, and edits that touch only those. */
final class SourceMap {
  /** A range of the text's characters. */
  record Span(int start, int end) {}

  /**
   * A key and its value.
   *
   * @param value empty unless the value is a scalar that ends where a line may
   * @param whole the value of any kind, up to its last character
   */
  record KeyValue(
      String key, Location location, Span keySpan, Span value, Span whole, WrittenMapping owner) {}

  record WrittenMapping(Map<String, KeyValue> entries, boolean flow, int start) {}

  record WrittenList(Span lastItem, boolean flow) {}

  private final String text;
  private final Node document;
  private final Map<Location, WrittenMapping> mappings = new HashMap<>();
  private final Map<Integer, WrittenList> listsByStart = new HashMap<>();
  private final Map<Location, KeyValue> entriesByValue = new HashMap<>();
  private final Map<Location, Span> editableScalars = new HashMap<>();
  private final NavigableMap<Integer, Integer> scalarEnds = new TreeMap<>();
  private final Map<Location, Node> references = new HashMap<>();

  /** The indexes, in code points as the parser counts, of the characters that Java counts twice. */
  private final int[] surrogatePairs;

  /** Where the last value that was read ends. */
  private int lastEnd;

  SourceMap(String text, Node document) {
    this.text = text;
    this.document = document;
    int[] codePoints = text.codePoints().toArray();
    surrogatePairs =
        IntStream.range(0, codePoints.length)
            .filter(index -> Character.isSupplementaryCodePoint(codePoints[index]))
            .toArray();
    for (Node node : document.distinctNodes()) {
      if (node.get("$ref") instanceof Node.Scalar reference) {
        references.put(node.location(), reference);
      }
    }
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    // JSON may be indented with tabs, which YAML may not.
    String readable = text.stripLeading().startsWith("{") ? text.replace('\t', ' ') : text;
    try {
      Parser parser = new ParserImpl(new StreamReader(readable), options);
      while (!parser.checkEvent(Event.ID.StreamEnd)) {
        read(parser);
      }
    } catch (YAMLException jsonThatIsNotYaml) {
      references.clear();
      mappings.clear();
      entriesByValue.clear();
    }
  }

  @Nullable WrittenMapping mapping(Node mapping) {
    return mappings.get(mapping.location());
  }

  /** The list that is written out under an object's own key, unless it is empty. */
  @Nullable WrittenList list(Node mapping, String key) {
    WrittenMapping owner = mapping(mapping);
    KeyValue entry = owner == null ? null : owner.entries().get(key);
    return entry == null ? null : listsByStart.get(entry.whole().start());
  }

  @Nullable KeyValue entryHolding(Node value) {
    return entriesByValue.get(value.location());
  }

  /** Where an object's key is written: in the object, or in one that it takes its keys from. */
  @Nullable KeyValue entry(Node mapping, String key) {
    WrittenMapping owner = mappings.get(mapping.location());
    if (owner != null && owner.entries().containsKey(key)) {
      return owner.entries().get(key);
    }
    Node reference = references.get(mapping.location());
    Node base = reference == null ? null : Manifests.referenceTarget(document, reference);
    Node value = mapping.get(key);
    KeyValue merged = value == null ? null : entriesByValue.get(value.location());
    if (merged != null && merged.key().equals(key)) {
      return merged;
    }
    return base instanceof Node.Mapping && base.get(key) != null ? entry(base, key) : null;
  }

  /** The place of a key, or failing that, of its value. */
  Location locate(Node mapping, String key) {
    KeyValue entry = entry(mapping, key);
    return entry != null
        ? entry.location()
        : Objects.requireNonNullElse(mapping.get(key), mapping).location();
  }

  boolean isInsideScalar(int offset) {
    Map.Entry<Integer, Integer> scalar = scalarEnds.floorEntry(offset);
    return scalar != null && offset < scalar.getValue();
  }

  @Nullable Fix renameKey(Node mapping, String key, String name) {
    KeyValue entry = entry(mapping, key);
    return entry == null || entry.owner().entries().containsKey(name)
        ? null
        : replace(entry.keySpan(), key, name);
  }

  /** Replaces a word in a scalar, and keeps the scalar's quotes and line breaks. */
  @Nullable Fix replaceWord(Node scalar, String word, String replacement) {
    Span span = editableScalars.get(scalar.location());
    return span == null ? null : replace(span, word, replacement);
  }

  /** Offers to put the name that was probably meant in place of a misspelt one. */
  @Nullable Fix guess(TemplateNode template, String given, @Nullable String meant) {
    Fix fix = meant == null ? null : replaceWord(template.node(), given, meant);
    return fix == null ? null : fix.asGuess();
  }

  /** Adds an entry to the object in which another key is written. */
  @Nullable Fix addBeside(Node mapping, String sibling, String key, Object value) {
    KeyValue beside = entry(mapping, sibling);
    if (beside == null || beside.owner().entries().containsKey(key)) {
      return null;
    }
    boolean json = text.charAt(beside.keySpan().start()) == '"';
    String added = json ? Json.print(key) + ": " + Json.print(value) : key + ": " + value;
    String title = "Add " + key + ": " + value;
    int start = beside.keySpan().start();
    String before = text.substring(lineStart(start), start);
    String newLine = newLineLike(start);
    boolean flow = beside.owner().flow();
    String separator = flow ? "," + (before.isBlank() ? newLine : " ") : newLine;
    if (beside.value().end() <= beside.value().start()) {
      return new Fix(title, true, start, start, added + separator);
    }
    int end = flow ? beside.value().end() : lineEnd(beside.value().end());
    return new Fix(title, true, end, end, separator + added);
  }

  private @Nullable Fix replace(Span span, String word, String replacement) {
    String written = text.substring(span.start(), span.end());
    Matcher first =
        Pattern.compile("(?<![\\w-])" + Pattern.quote(word) + "(?![\\w-])").matcher(written);
    if (!first.find()) {
      return null;
    }
    return new Fix(
        "Change " + word + " to " + replacement,
        true,
        span.start() + first.start(),
        span.start() + first.end(),
        replacement);
  }

  /** A line break, and the indent that leads to the column of an offset. */
  String newLineLike(int offset) {
    String before = text.substring(lineStart(offset), offset);
    return lineBreakAfter(offset) + (before.isBlank() ? before : " ".repeat(before.length()));
  }

  int lineStart(int offset) {
    int start = offset;
    while (start > 0 && !isLineBreak(start - 1)) {
      start--;
    }
    return start;
  }

  int lineEnd(int offset) {
    int end = offset;
    while (end < text.length() && !isLineBreak(end)) {
      end++;
    }
    return end;
  }

  private boolean isLineBreak(int offset) {
    return text.charAt(offset) == '\n' || text.charAt(offset) == '\r';
  }

  String lineBreakAfter(int offset) {
    int end = lineEnd(offset) < text.length() ? lineEnd(offset) : lineEnd(0);
    if (text.startsWith("\r\n", end)) {
      return "\r\n";
    }
    return text.startsWith("\r", end) ? "\r" : "\n";
  }

  /** Reads one node, and returns its first event. */
  private Event read(Parser parser) {
    Event event = parser.getEvent();
    if (event instanceof ScalarEvent scalar) {
      Span span = spanOf(scalar);
      lastEnd = span.start() + text.substring(span.start(), span.end()).stripTrailing().length();
      // A comment may follow the header of a block scalar.
      scalarEnds.put(isBlock(scalar) ? lineEnd(span.start()) : span.start(), span.end());
      if (scalar.getAnchor() == null && scalar.getTag() == null) {
        editableScalars.put(locationOf(scalar), span);
      }
    } else if (event instanceof MappingStartEvent start) {
      WrittenMapping owner =
          new WrittenMapping(new HashMap<>(), start.isFlow(), spanOf(start).start());
      mappings.put(locationOf(start), owner);
      while (!parser.checkEvent(Event.ID.MappingEnd)) {
        readEntry(parser, owner);
      }
      close(parser, start);
    } else if (event instanceof SequenceStartEvent start) {
      while (!parser.checkEvent(Event.ID.SequenceEnd)) {
        int item = spanOf(read(parser)).start();
        listsByStart.put(
            spanOf(start).start(), new WrittenList(new Span(item, lastEnd), start.isFlow()));
      }
      close(parser, start);
    } else {
      lastEnd = spanOf(event).end();
    }
    return event;
  }

  /** A block ends with its last value, though the parser ends it where the next key starts. */
  private void close(Parser parser, CollectionStartEvent start) {
    Event end = parser.getEvent();
    if (start.isFlow()) {
      lastEnd = spanOf(end).end();
    }
  }

  private void readEntry(Parser parser, WrittenMapping owner) {
    Event key = read(parser);
    Event value = read(parser);
    if (key instanceof ScalarEvent name) {
      Span span =
          value instanceof ScalarEvent scalar && !isBlock(scalar) ? spanOf(scalar) : new Span(0, 0);
      Span whole = new Span(spanOf(value).start(), lastEnd);
      KeyValue entry =
          new KeyValue(name.getValue(), locationOf(key), spanOf(key), span, whole, owner);
      // Of two equal keys, the last counts.
      owner.entries().put(entry.key(), entry);
      entriesByValue.put(locationOf(value), entry);
    }
  }

  private static boolean isBlock(ScalarEvent scalar) {
    return scalar.getScalarStyle() == ScalarStyle.LITERAL
        || scalar.getScalarStyle() == ScalarStyle.FOLDED;
  }

  private Span spanOf(Event event) {
    return new Span(offsetOf(event.getStartMark()), offsetOf(event.getEndMark()));
  }

  private int offsetOf(Mark mark) {
    int found = Arrays.binarySearch(surrogatePairs, mark.getIndex());
    return mark.getIndex() + (found >= 0 ? found : -found - 1);
  }

  private Location locationOf(Event event) {
    Mark mark = event.getStartMark();
    return new Location(document.location().file(), mark.getLine() + 1, mark.getColumn() + 1);
  }
}
