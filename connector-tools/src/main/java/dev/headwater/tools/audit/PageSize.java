package dev.headwater.tools.audit;

import dev.headwater.document.Node;
import dev.headwater.failure.Location;
import dev.headwater.tools.lint.Requests;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a stream asks for the size of its pages.
 *
 * @param written a number, or a template
 * @param guessed whether only its name says that this is a page's size
 * @param resized gives the stream with another size
 */
record PageSize(
    String name,
    String written,
    Location location,
    boolean guessed,
    LongFunction<StreamDefinition> resized) {
  /** As in a URL's query, a GraphQL query, or JSON that is written as text. */
  private static final Pattern IN_TEXT =
      Pattern.compile("([\\w\\[\\]]++)[\"']?\\s*[=:]\\s*([1-9][0-9]{1,8}|[2-9])\\b");

  /** The paginator's {@code page_size}, or null. */
  static @Nullable PageSize ofPaginator(StreamDefinition definition) {
    String path = StreamDefinition.STRATEGY + ".page_size";
    return definition.find(path) == null
        ? null
        : new PageSize(
            "page_size",
            definition.text(path),
            definition.placeOf(path),
            false,
            size -> definition.with(path, size));
  }

  /** The one value of the request that is named like a size. Null if there are none or several. */
  static @Nullable PageSize ofRequest(StreamDefinition definition) {
    List<PageSize> found = new ArrayList<>();
    for (String field : Requests.QUERY_FIELDS) {
      String path = "retriever.requester." + field;
      Node node = definition.find(path);
      if (node != null) {
        collect(definition, path, field, node, found);
      }
    }
    return found.size() == 1 ? found.get(0) : null;
  }

  /** The size asked for, or 0 if a template decides it. */
  long number() {
    return written.matches("[0-9]{1,9}") ? Long.parseLong(written) : 0;
  }

  private static void collect(
      StreamDefinition definition, String path, String key, Node node, List<PageSize> found) {
    if (node instanceof Node.Mapping mapping) {
      mapping.entries().forEach((name, inner) -> collect(definition, path, name, inner, found));
    } else if (node instanceof Node.Scalar) {
      String text = String.valueOf(node.value());
      if (Requests.isPageSize(key) && text.matches("(?s)[2-9]|[1-9][0-9]{1,8}|\\{\\{.*")) {
        found.add(
            new PageSize(
                key, text, node.location(), true, size -> definition.with(path, node, size)));
        return;
      }
      for (MatchResult pair : IN_TEXT.matcher(text).results().toList()) {
        if (Requests.isPageSize(pair.group(1))) {
          String before = text.substring(0, pair.start(2));
          String after = text.substring(pair.end(2));
          found.add(
              new PageSize(
                  pair.group(1),
                  pair.group(2),
                  node.location(),
                  true,
                  size -> definition.with(path, node, before + size + after)));
        }
      }
    }
  }
}
