package dev.headwater.doubts;

import dev.headwater.decoding.BodyFormat;
import dev.headwater.decoding.Decoder;
import dev.headwater.failure.Location;
import dev.headwater.retry.ErrorHandler;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a manifest expects a stream's responses to be read, and where it says so.
 *
 * @param path the keys from the body to the records, or null if no plain path leads there
 * @param isFieldPath whether the extractor's {@code field_path} is all of that path
 * @param requiresPath whether a response that lacks the path is a doubt, and not just a hint
 * @param expands whether one value at the path may give many records, or none
 */
public record ExpectedResponse(
    Decoder decoder,
    BodyFormat format,
    @Nullable List<String> path,
    boolean isFieldPath,
    boolean requiresPath,
    boolean expands,
    Paging paging,
    List<List<String>> primaryKey,
    ErrorHandler errorHandler,
    Location requester,
    Location extractor,
    Location paginator) {
  /** How the next page is found. */
  public enum Paging {
    NONE,
    COUNTED,
    BY_TOKEN,
    BY_CODE
  }

  /** Whether an object has what identifies a record. */
  boolean hasKey(Map<String, @Nullable Object> object) {
    return object.containsKey("id")
        || primaryKey.stream().anyMatch(keys -> !keys.isEmpty() && object.containsKey(keys.get(0)));
  }

  /** Whether each record is one item of one list, which is what an API's total counts. */
  boolean readsOneList() {
    if (path == null || expands) {
      return false;
    }
    int wildcard = path.indexOf("*");
    return wildcard == path.lastIndexOf("*") && !path.contains("**");
  }
}
