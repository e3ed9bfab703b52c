package dev.headwater.document;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Reads the bulk of a large manifest, which is indented keys, dashes and simple scalars, in a
 * fraction of the time that the full parser needs to warm up. Any other value goes to {@link
 * YamlReader}, and so does the whole of a document that is unusual or has a fault to report.
 */
final class BlockReader {
  private static final int END = -1;
  private static final int LONGEST_KEY = 1000;

  private final char[] text;
  private final String file;
  private final Map<String, Node> anchors = new HashMap<>();
  private final Tally tally =
      new Tally(
          warning -> {
            throw warning;
          });
  private int at;
  private int line = 1;
  private int lineStart;

  private BlockReader(char[] text, String file) {
    this.text = text;
    this.file = file;
  }

  /** Null if the document is left to the full parser. */
  static @Nullable Node read(String text, String file) {
    char[] characters = text.replace("\r\n", "\n").toCharArray();
    for (char character : characters) {
      if ((character < ' ' || character > '~') && !isOrdinary(character)) {
        return null;
      }
    }
    try {
      return new BlockReader(characters, file).document();
    } catch (Failure | Declined unusual) {
      return null;
    }
  }

  /** Not a tab, half of a pair, unprintable, or one of YAML's other line breaks. */
  private static boolean isOrdinary(char character) {
    return character == '\n'
        || (character >= 0xA0 && character < 0xD800 && character != 0x2028 && character != 0x2029);
  }

  private Node document() throws Declined {
    skipToContent();
    Node root = collection(0);
    if (root == null || at < text.length) {
      throw new Declined();
    }
    return anchors.isEmpty() ? root : Extent.requireBounded(root);
  }

  /** Null if none starts here. Like all steps, it ends where the next line's content starts. */
  private @Nullable Node collection(int depth) throws Declined {
    if (isDash()) {
      return sequence(depth);
    }
    return isKey(endOfScalar()) ? mapping(depth) : null;
  }

  private Node sequence(int depth) throws Declined {
    Location location = count(depth);
    int indent = indent();
    List<Node> items = new ArrayList<>();
    while (indent() == indent && isDash()) {
      int start = at;
      int startLine = line;
      at = afterSpaces(at + 1);
      Node item = collection(depth + 1);
      item = item == null ? leaf(indent, depth + 1) : item;
      items.add(item == null ? parseEntry(start, startLine, indent, depth) : item);
    }
    return new Node.Sequence(items, location);
  }

  private Node mapping(int depth) throws Declined {
    Location location = count(depth);
    int indent = indent();
    Map<String, Node> entries = new LinkedHashMap<>();
    while (indent() == indent) {
      int start = at;
      int startLine = line;
      int end = endOfScalar();
      if (!isKey(end)) {
        throw new Declined();
      }
      tally.count(1, depth + 1, location);
      String key = String.valueOf(valueUpTo(end));
      at = afterSpaces(end + 1);
      Node value = endsLine(at) ? nested(indent, depth + 1) : leaf(indent, depth + 1);
      value = value == null ? parseEntry(start, startLine, indent, depth) : value;
      if (entries.put(key, value) != null) {
        throw new Declined();
      }
    }
    return new Node.Mapping(entries, location);
  }

  /** The collection under a key, or null. */
  private @Nullable Node nested(int outerIndent, int depth) throws Declined {
    skipToContent();
    return indent() > outerIndent || (indent() == outerIndent && isDash())
        ? collection(depth)
        : null;
  }

  private @Nullable Node leaf(int outerIndent, int depth) {
    char first = characterAt(at);
    return first == '|' || first == '>'
        ? paragraph(outerIndent, depth)
        : oneLiner(outerIndent, depth);
  }

  /** Null unless a block scalar has evenly indented lines with no blank one between them. */
  private @Nullable Node paragraph(int outerIndent, int depth) {
    Location location = count(depth);
    StringJoiner lines = new StringJoiner(text[at++] == '|' ? "\n" : " ");
    boolean stripped = characterAt(at) == '-';
    at += stripped ? 1 : 0;
    int indent = characterAt(at) == '\n' ? indentAfter(at) : END;
    if (indent <= outerIndent) {
      return null;
    }
    while (indentAfter(at) == indent) {
      int start = at + 1 + indent;
      at = start;
      line++;
      skipRestOfLine();
      lines.add(new String(text, start, at - start));
    }
    int following = indentAfter(at);
    if (following == END || following > outerIndent) {
      return null;
    }
    skipToContent();
    return new Node.Scalar(stripped ? lines.toString() : lines + "\n", location);
  }

  /** Of the line after a line break, or {@link #END} if that is blank. */
  private int indentAfter(int lineBreak) {
    int content = afterSpaces(lineBreak + 1);
    return characterAt(content) == '\n' ? END : content - lineBreak - 1;
  }

  /** Null unless a simple scalar or an empty list takes the rest of this line, and no other. */
  private @Nullable Node oneLiner(int outerIndent, int depth) {
    boolean emptyList = characterAt(at) == '[' && characterAt(at + 1) == ']';
    int end = emptyList ? at + 2 : endOfScalar();
    if (end == END || !endsLine(afterSpaces(end))) {
      return null;
    }
    Location location = count(depth);
    Node value =
        emptyList
            ? new Node.Sequence(List.of(), location)
            : new Node.Scalar(valueUpTo(end), location);
    at = end;
    skipToContent();
    return indent() > outerIndent ? null : value;
  }

  /** The value of the key or dash at {@code start}, from a document of that entry alone. */
  private Node parseEntry(int start, int startLine, int indent, int depth) throws Declined {
    at = start;
    line = startLine;
    do {
      skipRestOfLine();
      skipToContent();
    } while (indent() > indent);
    String entry = " ".repeat(indent) + new String(text, start, at - start);
    Node alone = new YamlReader(entry, file, startLine, tally, anchors).read(depth);
    if (alone.children().size() != 1) {
      throw new Declined();
    }
    return alone.children().iterator().next();
  }

  /** Of text that has no escapes and may be plain, or {@link #END}. It stays on this line. */
  private int endOfScalar() {
    char first = characterAt(at);
    int end = at + 1;
    if (first == '"' || first == '\'') {
      for (char next = characterAt(end); next != first; next = characterAt(++end)) {
        if (next == '\n' || next == '\\') {
          return END;
        }
      }
      return end + 1;
    } else if (first > '~' || !(Character.isLetterOrDigit(first) || "$_/".indexOf(first) >= 0)) {
      return END;
    }
    while (end < text.length
        && text[end] != '\n'
        && (text[end] != ':' || !isBlank(end + 1))
        && (text[end] != '#' || text[end - 1] != ' ')) {
      end++;
    }
    while (text[end - 1] == ' ') {
      end--;
    }
    return end;
  }

  private @Nullable Object valueUpTo(int end) {
    return text[at] == '"' || text[at] == '\''
        ? new String(text, at + 1, end - at - 2)
        : YamlScalars.type(new String(text, at, end - at));
  }

  private boolean isKey(int end) {
    return end != END && characterAt(end) == ':' && isBlank(end + 1) && end - at < LONGEST_KEY;
  }

  private boolean isDash() {
    return characterAt(at) == '-' && isBlank(at + 1);
  }

  private boolean isBlank(int index) {
    return characterAt(index) <= ' ';
  }

  private boolean endsLine(int index) {
    return characterAt(index) == '\n' || (text[index] == '#' && text[index - 1] == ' ');
  }

  private char characterAt(int index) {
    return index < text.length ? text[index] : '\n';
  }

  private int indent() {
    return at < text.length ? at - lineStart : END;
  }

  private int afterSpaces(int start) {
    int index = start;
    while (index < text.length && text[index] == ' ') {
      index++;
    }
    return index;
  }

  private void skipRestOfLine() {
    while (at < text.length && text[at] != '\n') {
      at++;
    }
  }

  private void skipToContent() {
    for (at = afterSpaces(at); at < text.length; at = afterSpaces(at)) {
      if (text[at] == '#') {
        skipRestOfLine();
      } else if (text[at] == '\n') {
        lineStart = ++at;
        line++;
      } else {
        return;
      }
    }
  }

  private Location count(int depth) {
    Location location = new Location(file, line, at - lineStart + 1);
    tally.count(1, depth, location);
    return location;
  }

  private static final class Declined extends Exception {
    Declined() {
      super(null, null, false, false);
    }
  }
}
