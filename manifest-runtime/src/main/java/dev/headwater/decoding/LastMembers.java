package dev.headwater.decoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.http.Spool;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.io.IOException;
import java.util.AbstractMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A view of a JSON object that reads its last members backwards from the end, and the whole only
 * for another key. A page token that follows the records is thus known before they are scanned.
 */
final class LastMembers extends AbstractMap<String, @Nullable Object> {
  private static final int MAX_BYTES = 4096;

  private final Map<String, @Nullable Object> last;
  private final Supplier<@Nullable Object> whole;

  private LastMembers(Map<String, @Nullable Object> last, Supplier<@Nullable Object> whole) {
    this.last = last;
    this.whole = whole;
  }

  /** It agrees with {@code whole} if the text is valid JSON, which is not checked here. */
  static @Nullable Object view(Spool utf8, Supplier<@Nullable Object> whole) throws IOException {
    long length = Math.min(utf8.size(), MAX_BYTES);
    byte[] end = utf8.open(utf8.size() - length, length).readNBytes((int) length);
    Map<String, @Nullable Object> last = membersFrom(end, firstOuterComma(end));
    return last.isEmpty() ? whole.get() : new LastMembers(last, whole);
  }

  /** Or -1 if there is none, or if the outermost value is no longer than these bytes. */
  private static int firstOuterComma(byte[] end) {
    int comma = -1;
    int depth = 0;
    boolean inString = false;
    for (int at = end.length - 1; at > 0; at--) {
      byte character = end[at];
      if (inString) {
        inString = character != '"' || end[at - 1] == '\\';
      } else if (character == '"') {
        inString = true;
      } else if (character == '}' || character == ']') {
        depth++;
      } else if ((character == '{' || character == '[') && --depth == 0) {
        return -1;
      } else if (character == ',' && depth == 1) {
        comma = at;
      }
    }
    return comma;
  }

  private static Map<String, @Nullable Object> membersFrom(byte[] end, int comma) {
    if (comma < 0) {
      return Map.of();
    }
    try {
      return Values.objectOrEmpty(
          Json.parse("{" + new String(end, comma + 1, end.length - comma - 1, UTF_8)));
    } catch (JsonProcessingException noObject) {
      return Map.of();
    }
  }

  @Override
  public @Nullable Object get(@Nullable Object key) {
    return last.containsKey(key) ? last.get(key) : all().get(key);
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return last.containsKey(key) || all().containsKey(key);
  }

  @Override
  public boolean isEmpty() {
    return false;
  }

  @Override
  public int size() {
    return all().size();
  }

  @Override
  public Set<String> keySet() {
    return all().keySet();
  }

  @Override
  public Set<Entry<String, @Nullable Object>> entrySet() {
    return all().entrySet();
  }

  private Map<String, @Nullable Object> all() {
    return Values.objectOrEmpty(whole.get());
  }
}
