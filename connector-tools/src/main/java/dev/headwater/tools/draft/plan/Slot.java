package dev.headwater.tools.draft.plan;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A place in a request that takes a value.
 *
 * @param path the parameter's name, or the keys and list indexes that lead into a JSON body
 * @param span set if the value is only a part of the parameter's text, as in a filter expression
 */
public record Slot(Place place, List<Object> path, @Nullable Span span) {
  public enum Place {
    QUERY,
    FORM,
    JSON,
    HEADER
  }

  /** A part of a text. An empty one is where a GraphQL argument of that name can be added. */
  public record Span(String name, String text, int start, int end) {}

  public static Slot of(Place place, String name) {
    return new Slot(place, List.of(name), null);
  }

  /** The parameter that holds this slot. */
  public Slot whole() {
    return new Slot(place, path, null);
  }

  /** Whether a manifest's RequestOption can name it. */
  public boolean isPlain() {
    return span == null && path.stream().allMatch(String.class::isInstance);
  }

  public String name() {
    return span == null
        ? path.stream().map(String::valueOf).collect(Collectors.joining("."))
        : span.name();
  }

  /** The name without the objects around it. */
  public String lastName() {
    return span == null ? String.valueOf(path.get(path.size() - 1)) : span.name();
  }

  @Override
  public String toString() {
    if (span != null) {
      return span.name() + " in " + whole().name();
    }
    return place == Place.HEADER ? "the header " + name() : name();
  }
}
