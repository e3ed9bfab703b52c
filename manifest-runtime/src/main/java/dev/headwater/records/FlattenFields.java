package dev.headwater.records;

import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.template.Scope;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

@Component("Moves every nested value to the top level of its record.")
record FlattenFields(
    Location location,
    @Field(value = "Whether lists are flattened too, into keys such as tags.0.", orElse = "true")
        boolean flattenLists)
    implements Transformation.OneByOne {
  @Override
  public void apply(Map<String, @Nullable Object> record, Scope scope) {
    Map<String, @Nullable Object> nested = new LinkedHashMap<>(record);
    record.clear();
    new Flattening(record, scope).visit("_", nested);
  }

  /**
   * Gives the names that Airbyte's runtime gives, which users' tables have as columns. It goes from
   * the last key to the first. A key gets its parent's name in front when the bare one is taken,
   * and always once a list has been met.
   */
  private final class Flattening {
    private final Map<String, @Nullable Object> flat;
    private final Scope scope;
    private boolean metList;

    Flattening(Map<String, @Nullable Object> flat, Scope scope) {
      this.flat = flat;
      this.scope = scope;
    }

    void visit(String name, @Nullable Object value) {
      List<String> names = new ArrayList<>();
      List<@Nullable Object> parts = new ArrayList<>();
      Map<String, @Nullable Object> object = Values.asObject(value);
      if (object != null) {
        object
            .keySet()
            .forEach(key -> names.add(metList || flat.containsKey(key) ? name + "." + key : key));
        parts.addAll(object.values());
      } else if (value instanceof List<?> list && flattenLists) {
        metList |= !list.isEmpty();
        IntStream.range(0, list.size()).forEach(index -> names.add(name + "." + index));
        parts.addAll(list);
      } else {
        KeyRenaming.put(flat, name, value, location, scope);
      }
      for (int i = parts.size() - 1; i >= 0; i--) {
        visit(names.get(i), parts.get(i));
      }
    }
  }
}
