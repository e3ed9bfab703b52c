package dev.headwater.records;

import dev.headwater.decoding.BodyFormat;
import dev.headwater.decoding.DecodedResponse;
import dev.headwater.decoding.Decoder;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.template.Scope;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Values;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the records in a response. */
public interface Extractor {
  /** Passes on each value found. The receiver may change it. */
  void extract(DecodedResponse source, Consumer<@Nullable Object> sink) throws IOException;

  Location location();

  /** The failure for a value that it found in place of a record. */
  default Failure refuse(@Nullable Object stray) {
    String cure = stray == null ? "" : "; use ScalarExtractor for a list of plain values";
    if (stray instanceof List<?>) {
      cure = "; add \"*\" to it to take the items, or use TableExtractor for rows of cells";
    }
    return Failure.system(
        location(),
        "a record must be an object, but this path leads to " + Values.kindOf(stray) + cure);
  }

  /**
   * What finds a page's records before any filter of this extractor, since paging must count those.
   */
  default Extractor unfiltered() {
    return this;
  }

  /** The keys that lead to the records in a document, or null if no plain path does. */
  default @Nullable FieldPath recordPath(Scope scope) {
    return null;
  }

  /** Whether a response that lacks the path is a doubt. Published manifests rely on passing it. */
  default boolean requiresPath() {
    return false;
  }

  /** Whether one value at the path may give many records, or none. */
  default boolean expands() {
    return false;
  }

  /** What it reads a body as. */
  default BodyFormat format(Decoder decoder) {
    return decoder.format();
  }

  /** Whether a second pass over a response gives the same records, and does nothing else. */
  default boolean isRepeatable() {
    return true;
  }

  /** Whether it filters in such a way that the size of the API's page cannot be told. */
  default boolean hidesPageSize() {
    return false;
  }
}
