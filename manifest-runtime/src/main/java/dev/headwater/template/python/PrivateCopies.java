package dev.headwater.template.python;

import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Copies of bound values that a template may change. A dict is copied only as far as it is read.
 */
final class PrivateCopies {
  private PrivateCopies() {}

  static @Nullable Object of(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      return value instanceof AttributeSource source
          ? new AttributedCopy(map, source)
          : new MapCopy(map);
    } else if (value instanceof List<?> list) {
      List<@Nullable Object> copy = new ArrayList<>();
      for (Object item : list) {
        copy.add(of(item));
      }
      return copy;
    }
    return value;
  }

  static class MapCopy extends AbstractMap<Object, @Nullable Object> {
    private Map<Object, @Nullable Object> copied = new LinkedHashMap<>();
    private @Nullable Map<?, ?> original;

    MapCopy(Map<?, ?> original) {
      this.original = original;
    }

    @Override
    public @Nullable Object get(Object key) {
      if (original != null && !copied.containsKey(key) && Dicts.contains(original, key)) {
        copied.put(key, of(original.get(key)));
      }
      return copied.get(key);
    }

    @Override
    public boolean containsKey(Object key) {
      return original == null ? copied.containsKey(key) : Dicts.contains(original, key);
    }

    @Override
    public @Nullable Object put(Object key, @Nullable Object value) {
      return whole().put(key, value);
    }

    @Override
    public Set<Map.Entry<Object, @Nullable Object>> entrySet() {
      return whole().entrySet();
    }

    private Map<Object, @Nullable Object> whole() {
      if (original != null) {
        Map<Object, @Nullable Object> inOrder = new LinkedHashMap<>();
        for (Object key : original.keySet()) {
          inOrder.put(key, get(key));
        }
        copied = inOrder;
        original = null;
      }
      return copied;
    }
  }

  private static final class AttributedCopy extends MapCopy implements AttributeSource {
    private final Map<String, @Nullable Object> attributes = new HashMap<>();

    AttributedCopy(Map<?, ?> original, AttributeSource source) {
      super(original);
      source.attributes().forEach((name, value) -> attributes.put(name, of(value)));
    }

    @Override
    public Map<String, @Nullable Object> attributes() {
      return attributes;
    }
  }
}
