package dev.headwater.tools.draft.plan;

import java.util.List;

/** A place in a response that may say what follows it. */
public record Field(Origin origin, List<String> path) {
  public static final Field NEXT_LINK = new Field(Origin.LINK_HEADER, List.of("next"));

  public enum Origin {
    BODY,
    HEADER,
    LINK_HEADER,
    /** The path leads to a list of links, and ends with the keys of a link's relation and URL. */
    LINK_LIST,
    LAST_RECORD
  }

  /** The path with dots. */
  public String name() {
    return origin == Origin.LINK_LIST
        ? String.join(".", path.subList(0, path.size() - 2)) + ".next"
        : String.join(".", path);
  }

  /** The name without the objects around it. */
  public String lastName() {
    return origin == Origin.LINK_LIST ? "next" : path.get(path.size() - 1);
  }

  @Override
  public String toString() {
    return switch (origin) {
      case BODY, LINK_LIST -> name();
      case HEADER -> "the header " + name();
      case LINK_HEADER -> "the Link header";
      case LAST_RECORD -> "the last record's " + name();
    };
  }
}
