package dev.headwater.document;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.scanner.ScannerImpl;

/** Turns YAML 1.1 into nodes, with its anchors and merge keys resolved. */
final class YamlReader {
  private static final String STANDARD_TAG = "tag:yaml.org,2002:";

  private static final Set<String> PROSE =
      Set.of("description", "title", "examples", "default", "enum");

  static {
    // SnakeYAML lacks two escapes that PyYAML reads, and this table is its only setting for them.
    ScannerImpl.ESCAPE_REPLACEMENTS.put('/', "/");
    ScannerImpl.ESCAPE_REPLACEMENTS.put('\t', "\t");
  }

  private final Parser parser;
  private final String file;
  private final DocumentChecks checks;
  private final Map<String, Node> anchors = new HashMap<>();
  private boolean inProse;

  private YamlReader(String text, String file, DocumentChecks checks) {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    this.parser = new ParserImpl(new StreamReader(text), options);
    this.file = file;
    this.checks = checks;
  }

  static Node read(String text, String file, DocumentChecks checks) {
    try {
      return ExpandedSize.requireBounded(new YamlReader(text, file, checks).document());
    } catch (MarkedYAMLException malformed) {
      throw YamlErrors.explain(malformed, text, file);
    } catch (ReaderException unprintable) {
      throw YamlErrors.explain(unprintable, text, file);
    } catch (YAMLException | NumberFormatException malformed) {
      throw Failure.config(Location.of(file), "not valid YAML: " + malformed.getMessage());
    }
  }

  private Node document() {
    parser.getEvent();
    if (parser.checkEvent(Event.ID.StreamEnd)) {
      return new Node.Scalar(null, new Location(file, 1, 1));
    }
    parser.getEvent();
    Node root = node(0);
    parser.getEvent();
    while (!parser.checkEvent(Event.ID.StreamEnd)) {
      Location start = locate(parser.getEvent().getStartMark());
      if (!(node(0) instanceof Node.Scalar scalar) || scalar.value() != null) {
        throw Failure.config(start, "a second YAML document starts here; a file may hold only one");
      }
      parser.getEvent();
    }
    return root;
  }

  private Node node(int depth) {
    NodeEvent event = (NodeEvent) parser.getEvent();
    Location location = locate(event.getStartMark());
    checks.count(1, depth, location);
    if (event instanceof AliasEvent) {
      Node anchored = anchors.get(event.getAnchor());
      if (anchored == null) {
        throw Failure.config(
            location,
            "no anchor of this name is defined above; text that starts with * needs quotes");
      }
      return anchored;
    }
    Node node;
    if (event instanceof ScalarEvent scalar) {
      if (scalar.isPlain() && !inProse) {
        YamlErrors.refusePastedCharacters(scalar.getValue(), location);
      }
      node = new Node.Scalar(valueOf(scalar, location), location);
    } else {
      node =
          event.is(Event.ID.SequenceStart) ? sequence(location, depth) : mapping(location, depth);
    }
    if (event.getAnchor() != null) {
      anchors.put(event.getAnchor(), node);
    }
    return node;
  }

  private static @Nullable Object valueOf(ScalarEvent scalar, Location location) {
    String tag = scalar.getTag();
    if (tag == null || tag.equals("!")) {
      return scalar.isPlain() ? YamlScalars.type(scalar.getValue()) : scalar.getValue();
    }
    Object typed = YamlScalars.type(scalar.getValue());
    return switch (tag.replace(STANDARD_TAG, "!!")) {
      case "!!str", "!!timestamp" -> scalar.getValue();
      case "!!int", "!!bool", "!!null" -> typed;
      case "!!float" -> typed instanceof Long whole ? (Object) whole.doubleValue() : typed;
      default ->
          throw Failure.config(location, "unknown YAML tag; text that starts with ! needs quotes");
    };
  }

  private Node sequence(Location location, int depth) {
    List<Node> items = new ArrayList<>();
    while (!parser.checkEvent(Event.ID.SequenceEnd)) {
      items.add(node(depth + 1));
    }
    parser.getEvent();
    return new Node.Sequence(items, location);
  }

  private Node mapping(Location location, int depth) {
    Map<String, Node> entries = new LinkedHashMap<>();
    Map<String, Location> written = new HashMap<>();
    while (!parser.checkEvent(Event.ID.MappingEnd)) {
      boolean plain = parser.peekEvent() instanceof ScalarEvent scalar && scalar.isPlain();
      Node key = node(depth + 1);
      if (!(key instanceof Node.Scalar)) {
        throw key instanceof Node.Mapping
            ? Failure.config(location, YamlErrors.UNQUOTED_TEMPLATE)
            : Failure.config(key.location(), "a key must be text, not a list");
      }
      String name = String.valueOf(key.value());
      boolean outer = inProse;
      inProse |= PROSE.contains(name);
      Node value = node(depth + 1);
      inProse = outer;
      if (plain && name.equals("<<")) {
        merge(value, entries, depth);
        continue;
      }
      entries.put(name, value);
      Location first = written.put(name, key.location());
      if (first != null) {
        checks.duplicate(name, key.location(), first);
      }
    }
    parser.getEvent();
    return new Node.Mapping(entries, location);
  }

  private void merge(Node source, Map<String, Node> entries, int depth) {
    for (Node part : source instanceof Node.Sequence list ? list.items() : List.of(source)) {
      if (!(part instanceof Node.Mapping mapping)) {
        throw Failure.config(part.location(), "<< merges objects, but this is " + part.kind());
      }
      checks.count(mapping.entries().size(), depth, source.location());
      mapping.entries().forEach(entries::putIfAbsent);
    }
  }

  private Location locate(Mark mark) {
    return new Location(file, mark.getLine() + 1, mark.getColumn() + 1);
  }
}
