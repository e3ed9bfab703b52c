package dev.headwater.tools.infer;

import dev.headwater.document.Node;
import dev.headwater.tools.lint.Fix;
import dev.headwater.tools.lint.SourceEdits;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A change to one object of a schema, in whichever file that object is written. */
record SchemaEdit(Node mapping, Function<SourceEdits, @Nullable Fix> change) {
  static SchemaEdit put(Node mapping, String key, Object value) {
    return new SchemaEdit(mapping, source -> source.put(mapping, key, value));
  }

  static SchemaEdit add(Node mapping, Map<String, @Nullable Object> entries) {
    return new SchemaEdit(mapping, source -> source.add(mapping, entries));
  }

  static SchemaEdit append(Node mapping, String key, List<@Nullable Object> items) {
    return new SchemaEdit(mapping, source -> source.append(mapping, key, items));
  }

  static SchemaEdit remove(Node mapping, String key) {
    return new SchemaEdit(mapping, source -> source.remove(mapping, key));
  }
}
