package dev.headwater.tools.lint;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import dev.headwater.document.Node;
import dev.headwater.inspect.Nodes;
import dev.headwater.tools.lint.SourceMap.KeyValue;
import dev.headwater.tools.lint.SourceMap.Span;
import dev.headwater.tools.lint.SourceMap.WrittenList;
import dev.headwater.tools.lint.SourceMap.WrittenMapping;
import dev.headwater.tools.yaml.InlineYaml;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Changes the entries of objects in a YAML or JSON text, in the style around them, and keeps every
 * comment. Each method returns null if it cannot find where its object is written.
 */
public final class SourceEdits {
  private static final String INDENT = "  ";

  private final String text;
  private final SourceMap source;
  private final boolean json;

  public SourceEdits(String text, Node document) {
    this.text = text;
    source = new SourceMap(text, document);
    json = text.stripLeading().startsWith("{");
  }

  /** Sets a key in the object itself, also where it would inherit one. */
  public @Nullable Fix put(Node mapping, String key, Object value) {
    WrittenMapping owner = source.mapping(mapping);
    KeyValue entry = owner == null ? null : owner.entries().get(key);
    if (entry == null) {
      return add(mapping, Values.objectOf(key, value));
    }
    int start = entry.keySpan().start();
    String written =
        entry.owner().flow()
            ? inline(key) + ": " + inline(value)
            : block(key, value, source.newLineLike(start));
    return edit(start, entry.whole().end(), commentsIn(entry) + written);
  }

  /** Adds entries after an object's last. */
  public @Nullable Fix add(Node mapping, Map<String, @Nullable Object> entries) {
    WrittenMapping owner = source.mapping(mapping);
    if (owner == null) {
      return null;
    }
    KeyValue last =
        owner.entries().values().stream()
            .max(comparingInt(entry -> entry.keySpan().start()))
            .orElse(null);
    if (last == null) {
      return fill(mapping, owner, entries);
    }
    int start = last.keySpan().start();
    int end = last.whole().end();
    return owner.flow()
        ? insert(end, separatorLike(start) + flow(entries, separatorLike(start)))
        : insert(source.lineEnd(end), blocks(entries, source.newLineLike(start)));
  }

  /** Adds items to the list under a key. A single value there becomes the list's first item. */
  public @Nullable Fix append(Node mapping, String key, List<@Nullable Object> items) {
    Node value = mapping.get(key);
    WrittenList list = source.list(mapping, key);
    if (list == null) {
      List<@Nullable Object> all = new ArrayList<>();
      Nodes.itemsOf(value).forEach(item -> all.add(item.value()));
      all.addAll(items);
      return put(mapping, key, all);
    }
    Span last = list.lastItem();
    String before =
        list.flow()
            ? separatorLike(last.start())
            : source.newLineLike(text.lastIndexOf('-', last.start() - 1)) + "- ";
    return insert(
        list.flow() ? last.end() : source.lineEnd(last.end()),
        items.stream().map(item -> before + inline(item)).collect(joining()));
  }

  /** Removes a key where it is written, which may be an object that this one inherits from. */
  public @Nullable Fix remove(Node mapping, String key) {
    KeyValue entry = source.entry(mapping, key);
    if (entry == null) {
      return null;
    }
    int start = entry.keySpan().start();
    int end = entry.whole().end();
    String comments = commentsIn(entry);
    if (entry.owner().flow()) {
      return removeWithComma(entry);
    } else if (entry.owner().entries().size() == 1) {
      return edit(start, end, comments + "{}");
    }
    int lineStart = source.lineStart(start);
    int lineEnd = source.lineEnd(end);
    String rest = (text.substring(lineStart, start) + text.substring(end, lineEnd)).strip();
    if (rest.isEmpty() && comments.isEmpty() && lineStart > 0) {
      return edit(lineStart - source.lineBreakAfter(start).length(), lineEnd, "");
    }
    return edit(start, lineEnd, comments + text.substring(end, lineEnd).strip());
  }

  private Fix removeWithComma(KeyValue entry) {
    int start = entry.keySpan().start();
    int end = entry.whole().end();
    int next = skipBlanks(end);
    if (text.charAt(next) == ',') {
      return edit(start, skipBlanks(next + 1), commentsIn(entry));
    }
    String before = text.substring(0, start).stripTrailing();
    boolean followsComma = before.endsWith(",") && commentsIn(entry).isEmpty();
    return edit(followsComma ? before.length() - 1 : start, end, commentsIn(entry));
  }

  /** Writes the first entries of {@code {}}: below its key, unless braces surround that too. */
  private Fix fill(Node mapping, WrittenMapping empty, Map<String, @Nullable Object> entries) {
    int open = text.indexOf('{', empty.start());
    int close = skipBlanks(open + 1);
    KeyValue holder = source.entryHolding(mapping);
    if (holder == null || text.charAt(close) != '}') {
      return insert(open + 1, flow(entries, ", "));
    }
    int start = holder.keySpan().start();
    String newLine = source.newLineLike(start) + INDENT;
    if (!holder.owner().flow()) {
      int lineEnd = source.lineEnd(close);
      int from = text.charAt(open - 1) == ' ' ? open - 1 : open;
      return edit(from, lineEnd, text.substring(close + 1, lineEnd) + blocks(entries, newLine));
    }
    return startsLine(start)
        ? edit(open + 1, close, newLine + flow(entries, "," + newLine) + source.newLineLike(start))
        : edit(open + 1, close, flow(entries, ", "));
  }

  /** The comments inside an entry's value, as lines to write before its key. */
  private String commentsIn(KeyValue entry) {
    StringBuilder comments = new StringBuilder();
    int at = text.indexOf('#', entry.keySpan().end());
    while (at >= 0 && at < entry.whole().end()) {
      int end = at + 1;
      if (!source.isInsideScalar(at)) {
        end = source.lineEnd(at);
        comments.append(text, at, end).append(source.newLineLike(entry.keySpan().start()));
      }
      at = text.indexOf('#', end);
    }
    return comments.toString();
  }

  private String blocks(Map<String, @Nullable Object> entries, String newLine) {
    return entries.entrySet().stream()
        .map(entry -> newLine + block(entry.getKey(), entry.getValue(), newLine))
        .collect(joining());
  }

  /** An object that holds no other stays on its key's line. */
  private String block(String key, @Nullable Object value, String newLine) {
    Map<String, @Nullable Object> object = Values.objectOrEmpty(value);
    boolean nests = object.values().stream().anyMatch(Map.class::isInstance);
    return inline(key) + ":" + (nests ? blocks(object, newLine + INDENT) : " " + inline(value));
  }

  private String flow(Map<String, @Nullable Object> entries, String separator) {
    return entries.entrySet().stream()
        .map(entry -> inline(entry.getKey()) + ": " + inline(entry.getValue()))
        .collect(joining(separator));
  }

  private String inline(@Nullable Object value) {
    return json ? InlineYaml.quoted(value) : InlineYaml.of(value);
  }

  private String separatorLike(int sibling) {
    return "," + (startsLine(sibling) ? source.newLineLike(sibling) : " ");
  }

  private boolean startsLine(int offset) {
    return text.substring(source.lineStart(offset), offset).isBlank();
  }

  private int skipBlanks(int offset) {
    int end = offset;
    while (Character.isWhitespace(text.charAt(end))) {
      end++;
    }
    return end;
  }

  private static Fix insert(int offset, String added) {
    return edit(offset, offset, added);
  }

  private static Fix edit(int start, int end, String replacement) {
    return new Fix("Change an entry", true, start, end, replacement);
  }
}
