package dev.headwater.records;

import dev.headwater.decoding.DecodedResponse;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.TemplatePath;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.io.IOException;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

@Component(
    value = "Makes a record of each entry of an object, such as one that is keyed by id.",
    extension = true)
record MapExtractor(
    @Override Location location,
    @Override
        @Field(
            value = "The keys that lead to the object. Empty if the response is the object.",
            orElse = "[]")
        TemplatePath fieldPath,
    @Field(value = "The field of the record that takes the entry's key.", orElse = "key")
        String keyField,
    @Field(
            value = "The field that takes an entry's value, where that is not an object.",
            orElse = "value")
        String valueField)
    implements ReshapingExtractor {

  MapExtractor {
    if (keyField.equals(valueField)) {
      throw Failure.config(location, "\"key_field\" and \"value_field\" must differ");
    }
  }

  @Override
  public void extract(DecodedResponse source, Consumer<@Nullable Object> sink) throws IOException {
    FieldPath path = recordPath(source.scope());
    source.roots(root -> path.values(root).forEach(found -> emit(found, sink)));
  }

  private void emit(@Nullable Object found, Consumer<@Nullable Object> sink) {
    Map<String, @Nullable Object> entries = Values.asObject(found);
    if (entries != null) {
      entries.keySet().forEach(key -> sink.accept(recordOf(key, Values.copy(entries.get(key)))));
    } else if (Python.truthy(found)) {
      // An empty list passes, since PHP prints an empty object as one.
      throw Failure.system(
          location,
          "\"field_path\" must lead to an object, but it leads to " + Values.kindOf(found));
    }
  }

  private Map<String, @Nullable Object> recordOf(String key, @Nullable Object value) {
    Map<String, @Nullable Object> record = Values.objectOf(keyField, key);
    Map<String, @Nullable Object> fields = Values.asObject(value);
    if (fields == null) {
      record.put(valueField, value);
      return record;
    }
    Object own = fields.get(keyField);
    if (own != null && !Python.str(own).equals(key)) {
      throw Failure.system(
          location,
          "the entry \"%s\" has a field \"%s\" of its own, with another value; set \"key_field\" to a name that is free"
              .formatted(key, keyField));
    }
    record.putAll(fields);
    record.putIfAbsent(keyField, key);
    return record;
  }
}
