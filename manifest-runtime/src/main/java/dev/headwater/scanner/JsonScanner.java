package dev.headwater.scanner;

import dev.headwater.http.Spool;
import dev.headwater.value.FieldPath;
import java.io.IOException;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the records in JSON without parsing them. It accepts only what the full parser would, and
 * stops at anything else: a syntax error, NaN or an extreme size.
 */
public interface JsonScanner {
  /** For one JSON value. If that is a list, the path starts at each of its items. */
  JsonScanner DOCUMENT = (utf8, path, sink) -> new RecordScan(utf8, path, sink).document();

  /** For JSON Lines. The path starts at each line. */
  JsonScanner LINES = (utf8, path, sink) -> new RecordScan(utf8, path, sink).lines();

  /**
   * Passes on the records at a path, which must be {@linkplain FieldPath#isForwardOnly forward}.
   */
  ScanResult scan(Spool utf8, FieldPath path, Consumer<@Nullable Object> sink) throws IOException;

  /**
   * How far a scan got.
   *
   * @param complete if false, the full parser must read the rest or name the fault
   * @param records how many were passed on
   * @param outline the members of a document that is an object, so that a page token beside the
   *     records takes no second pass. Each is another outline, or the {@link Spool} of its text
   */
  record ScanResult(
      boolean complete, long records, @Nullable Map<String, @Nullable Object> outline) {}
}
