package dev.headwater.scanner;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.value.JsonBuffer;
import dev.headwater.value.RawObject;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An object that is still its {@link CompactJson} bytes. It parses only the members that are asked
 * for, and writes the others as they came. Reading changes it, hence the locks.
 */
final class CompactObject extends RawObject {
  private static final int[] NO_BOUNDS = {};
  private static final Object NULL = new Object();

  private final byte[] json;
  private final int start;
  private final int end;

  /** Where each member's key and value start, and then where the object ends. */
  private int[] bounds = NO_BOUNDS;

  private int count = -1;

  /** By member, what was put there, or a list or object that its receiver may have changed. */
  private @Nullable Object @Nullable [] overrides;

  /** The members that were added, or all of them once the bytes are no longer used. */
  private @Nullable Map<String, @Nullable Object> loose;

  private boolean unpacked;

  CompactObject(byte[] json, int start, int end) {
    this.json = json;
    this.start = start;
    this.end = end;
  }

  CompactObject(byte[] json, int[] bounds) {
    this(json, 0, json.length);
    this.bounds = bounds;
    this.count = bounds.length / 2;
  }

  @Override
  public synchronized @Nullable Object get(@Nullable Object key) {
    int member = find(key);
    return member >= 0 ? valueOf(member) : loose == null ? null : loose.get(key);
  }

  @Override
  public synchronized boolean containsKey(@Nullable Object key) {
    return find(key) >= 0 || (loose != null && loose.containsKey(key));
  }

  @Override
  public synchronized @Nullable Object put(String key, @Nullable Object value) {
    int member = find(key);
    if (member < 0) {
      return loose().put(key, value);
    }
    Object previous = valueOf(member);
    override(member, value == null ? NULL : value);
    return previous;
  }

  @Override
  public synchronized @Nullable Object remove(@Nullable Object key) {
    return containsKey(key) ? unpack().remove(key) : null;
  }

  @Override
  public synchronized boolean isEmpty() {
    return loose == null ? end - start == 2 : size() == 0;
  }

  @Override
  public synchronized int size() {
    index();
    return count + (loose == null ? 0 : loose.size());
  }

  @Override
  public synchronized Set<Entry<String, @Nullable Object>> entrySet() {
    return unpack().entrySet();
  }

  @Override
  protected synchronized void writeTo(JsonBuffer output) throws IOException {
    if (unpacked) {
      output.value(loose);
      return;
    }
    int copied = start;
    for (int member = 0; overrides != null && member < count; member++) {
      if (overrides[member] != null) {
        output.write(json, copied, bounds[2 * member + 1] - copied);
        output.value(valueOf(member));
        copied = bounds[2 * member + 2] - 1;
      }
    }
    output.write(json, copied, end - 1 - copied);
    if (loose != null) {
      output.members(loose, count > 0);
    }
    output.write('}');
  }

  @Override
  protected synchronized String text() throws IOException {
    if (isAsItCame()) {
      return new String(json, start, end - start, UTF_8);
    }
    JsonBuffer output = new JsonBuffer(end - start);
    writeTo(output);
    return output.text();
  }

  @Override
  protected synchronized @Nullable Long fingerprint() {
    return isAsItCame() ? CompactFingerprint.of(json, start) : null;
  }

  @Override
  protected synchronized boolean anyParsedValue(Predicate<@Nullable Object> test) {
    for (int member = 0; overrides != null && member < count; member++) {
      if (overrides[member] != null && test.test(overrides[member])) {
        return true;
      }
    }
    return loose != null && test.test(loose);
  }

  private boolean isAsItCame() {
    return overrides == null && loose == null;
  }

  private int find(@Nullable Object key) {
    if (!(key instanceof String name)) {
      return -1;
    }
    index();
    for (int member = 0; member < count; member++) {
      int first = bounds[2 * member] + 1;
      if (bounds[2 * member + 1] - 2 - first == name.length() && spells(first, name)) {
        return member;
      }
    }
    for (int i = 0; i < name.length(); i++) {
      if (name.charAt(i) > Byte.MAX_VALUE) {
        unpack();
      }
    }
    return -1;
  }

  private boolean spells(int first, String asciiName) {
    for (int i = 0; i < asciiName.length(); i++) {
      if (json[first + i] != asciiName.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private @Nullable Object valueOf(int member) {
    Object override = overrides == null ? null : overrides[member];
    if (override != null) {
      return override == NULL ? null : override;
    }
    Object value = CompactJson.value(json, bounds[2 * member + 1], bounds[2 * member + 2] - 1);
    if (value instanceof CompactObject || value instanceof List<?>) {
      override(member, value);
    }
    return value;
  }

  private void override(int member, Object value) {
    if (overrides == null) {
      overrides = new Object[count];
    }
    overrides[member] = value;
  }

  private void index() {
    if (count >= 0) {
      return;
    }
    int[] found = new int[Math.min(end - start, 33)];
    int size = 0;
    int at = start + 1;
    while (at < end - 1) {
      if (size + 3 > found.length) {
        found = Arrays.copyOf(found, 2 * found.length);
      }
      found[size++] = at;
      at = CompactJson.endOfString(json, at) + 1;
      found[size++] = at;
      at = CompactJson.endOfValue(json, at) + 1;
    }
    found[size] = end;
    bounds = found;
    count = size / 2;
  }

  private Map<String, @Nullable Object> loose() {
    if (loose == null) {
      loose = new LinkedHashMap<>();
    }
    return loose;
  }

  private Map<String, @Nullable Object> unpack() {
    if (!unpacked) {
      index();
      Map<String, @Nullable Object> all = new LinkedHashMap<>();
      for (int member = 0; member < count; member++) {
        int first = bounds[2 * member] + 1;
        all.put(
            new String(json, first, bounds[2 * member + 1] - 2 - first, UTF_8), valueOf(member));
      }
      all.putAll(loose());
      loose = all;
      count = 0;
      overrides = null;
      unpacked = true;
    }
    return loose();
  }
}
