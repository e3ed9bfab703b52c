package dev.headwater.slicing;

import static dev.headwater.template.Variable.STREAM_SLICE;

import dev.headwater.failure.Failure;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.TemplateTree;
import dev.headwater.requests.RequestOption;
import dev.headwater.requests.RequestParts;
import dev.headwater.run.Context;
import dev.headwater.run.Slice;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.value.Values;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Component("Reads the stream once for each value of a list.")
record ListPartitionRouter(
    @Field(
            value = "The values, or a template that gives them.",
            schema = "{\"type\": [\"array\", \"string\"], \"items\": {\"type\": \"string\"}}")
        TemplateTree values,
    @Field("The key under which templates find the value in stream_partition.")
        Template cursorField,
    @Field(value = "Where the value goes in the request.", sees = STREAM_SLICE)
        @Nullable RequestOption requestOption)
    implements PartitionRouter {
  @Override
  public Partitions open(Context context, Map<String, @Nullable Object> state) {
    String field = cursorField.text(context.scope());
    List<?> resolved = resolve(context.scope());
    return (partitions, parentStates) -> {
      if (resolved.isEmpty()) {
        context
            .run()
            .warnOnce(values.location() + ": \"values\" is empty, so there is nothing to read");
      }
      for (Object value : resolved) {
        partitions.accept(new Slice(Values.objectOf(field, value), Map.of(), Map.of()));
      }
    };
  }

  private List<?> resolve(Scope scope) {
    Template template = values.template();
    if (template == null && values.literal() instanceof List<?> written) {
      return written.stream()
          .map(value -> value instanceof Number ? value.toString() : value)
          .toList();
    }
    Object value = template == null ? values.literal() : template.value(scope);
    if (value instanceof List<?> list) {
      return list;
    } else if (value instanceof Map<?, ?> object) {
      return List.copyOf(object.keySet());
    } else if ("".equals(value)) {
      return List.of();
    }
    throw Failure.config(
        values.location(), "\"values\" must give a list, not " + Values.kindOf(value));
  }

  @Override
  public void addTo(RequestParts parts, Slice slice, Scope scope) {
    PartitionValues.inject(requestOption, slice.get(cursorField.text(scope)), parts, scope);
  }

  @Override
  public boolean hasRequestOptions() {
    return requestOption != null;
  }

  @Override
  public List<String> fields(Scope scope) {
    return List.of(cursorField.text(scope));
  }
}
