package dev.headwater.tools.draft.plan;

import org.jspecify.annotations.Nullable;

/** A piece of a described request's URL or of a header. */
public sealed interface RequestPart {
  record Text(String text) implements RequestPart {}

  /** A required input of the connector. The description may be empty. */
  record Input(String name, boolean secret, String description) implements RequestPart {}

  /**
   * A value of a parent record.
   *
   * @param generation 0 for the stream's parent, 1 for that one's parent, and so on
   * @param step which of the value's steps is meant, if it is a path such as owner/name
   */
  record ParentValue(String name, boolean isText, int generation, @Nullable Integer step)
      implements RequestPart {
    /** The same value as a child of this stream finds it. */
    public ParentValue inherited() {
      return new ParentValue(name, isText, generation + 1, step);
    }
  }
}
