package dev.headwater.tools.draft.plan;

import java.util.List;
import java.util.Map;

/**
 * Where the records are in a response, and how they are written.
 *
 * @param path keys, list indexes and the wildcard {@code *}
 * @param options further fields of the CSV decoder, or else of the extractor
 */
public record RecordSource(
    Format format, Shape shape, List<Object> path, Map<String, Object> options) {
  /** For a request whose response is not known yet. */
  public static final RecordSource WHOLE_RESPONSE =
      new RecordSource(Format.JSON, Shape.OBJECT, List.of(), Map.of());

  public enum Format {
    JSON,
    JSON_LINES,
    CSV,
    XML
  }

  public enum Shape {
    /** One object, which is the only record. */
    OBJECT,
    LIST,
    SCALARS,
    /** An object whose keys are the records' ids. */
    MAP,
    /** Lists of cells. */
    TABLE
  }

  public boolean isList() {
    return shape != Shape.OBJECT;
  }
}
