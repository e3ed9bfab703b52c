package dev.headwater.records;

import dev.headwater.decoding.DecodedResponse;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.TemplatePath;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Values;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

@Component(
    value = "Makes a record of each plain value in a list, such as a list of ids.",
    extension = true)
record ScalarExtractor(
    @Override Location location,
    @Override
        @Field(
            value = "The keys that lead to the list. Empty if the response is the list.",
            orElse = "[]")
        TemplatePath fieldPath,
    @Field(value = "The field of the record that takes the value.", orElse = "value")
        String valueField)
    implements ReshapingExtractor {

  @Override
  public void extract(DecodedResponse source, Consumer<@Nullable Object> sink) throws IOException {
    FieldPath path = recordPath(source.scope());
    source.roots(root -> path.values(root).forEach(found -> emit(found, sink)));
  }

  private void emit(@Nullable Object found, Consumer<@Nullable Object> sink) {
    if (found instanceof Map<?, ?> entries) {
      if (!entries.isEmpty()) {
        throw Failure.system(
            location,
            "\"field_path\" must lead to a list, but it leads to an object; add the list's key, or use MapExtractor");
      }
    } else if (found != null) {
      for (Object value : found instanceof List<?> items ? items : List.of(found)) {
        sink.accept(Values.objectOf(valueField, Values.copy(value)));
      }
    }
  }
}
