package dev.headwater.template.python;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An object with named attributes. If it is a map too, {@code a.b} prefers the attribute and {@code
 * a['b']} prefers the key, as in Python.
 */
public interface AttributeSource {
  Map<String, @Nullable Object> attributes();
}
