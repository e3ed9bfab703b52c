package dev.headwater.run;

import dev.headwater.template.python.AttributeSource;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One unit of a read: a partition, and a window of the cursor within it. Templates see it as the
 * keys of both.
 */
public final class Slice extends AbstractMap<String, @Nullable Object> implements AttributeSource {
  public static final Slice WHOLE = new Slice(Map.of(), Map.of(), Map.of());

  private final Map<String, @Nullable Object> partition;
  private final Map<String, @Nullable Object> window;
  private final Map<String, @Nullable Object> extraFields;
  private final Map<String, @Nullable Object> keys;

  /**
   * Makes a slice.
   *
   * @param extraFields travel with the partition but are no part of its identity
   */
  public Slice(
      Map<String, @Nullable Object> partition,
      Map<String, @Nullable Object> window,
      Map<String, @Nullable Object> extraFields) {
    this.partition = partition;
    this.window = window;
    this.extraFields = extraFields;
    Map<String, @Nullable Object> merged = new LinkedHashMap<>(partition);
    merged.putAll(window);
    this.keys = Collections.unmodifiableMap(merged);
  }

  public Map<String, @Nullable Object> partition() {
    return partition;
  }

  public Map<String, @Nullable Object> window() {
    return window;
  }

  public Map<String, @Nullable Object> extraFields() {
    return extraFields;
  }

  public Slice withWindow(Map<String, @Nullable Object> other) {
    return new Slice(partition, other, extraFields);
  }

  public Slice withExtraField(String name, @Nullable Object value) {
    Map<String, @Nullable Object> extended = new LinkedHashMap<>(extraFields);
    extended.put(name, value);
    return new Slice(partition, window, extended);
  }

  @Override
  public @Nullable Object get(@Nullable Object key) {
    return keys.get(key);
  }

  @Override
  public Set<Entry<String, @Nullable Object>> entrySet() {
    return keys.entrySet();
  }

  @Override
  public Map<String, @Nullable Object> attributes() {
    // In Airbyte's runtime this one is the router's own slice, through which manifests reach the
    // extra fields.
    Object routed = extraFields.isEmpty() ? partition : withWindow(Map.of());
    return Map.of(
        "partition", partition,
        "_partition", routed,
        "cursor_slice", window,
        "extra_fields", extraFields);
  }
}
