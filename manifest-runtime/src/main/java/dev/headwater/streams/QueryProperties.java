package dev.headwater.streams;

import static dev.headwater.template.Variable.RECORD;
import static dev.headwater.template.Variable.STREAM_SLICE;

import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.records.Transformation;
import dev.headwater.requests.PropertySource;
import dev.headwater.run.Context;
import dev.headwater.run.Selection;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

@Component(
    "The properties to ask for, in as many requests for each page as the API's limit makes necessary.")
record QueryProperties(
    @Field("The properties, or the request that lists them.") PropertyNames propertyList,
    @Field(value = "Properties that every request has, such as the id.", orElse = "[]")
        List<String> alwaysIncludeProperties,
    @Field("How to split them over several requests.") @Nullable PropertyChunking propertyChunking,
    @Field("Leaves out those that the catalog's schema lacks.")
        @Nullable JsonSchemaPropertySelector propertySelector)
    implements PropertySource {
  @Component("Selects the properties that the stream's schema in the catalog has.")
  record JsonSchemaPropertySelector(
      @Field(
              value = "Changes that turn the schema's names into the API's.",
              orElse = "[]",
              sees = {STREAM_SLICE, RECORD})
          List<Transformation> transformations) {
    Predicate<String> selection(Context context) {
      Selection selection = context.selection();
      if (selection == null || selection.schema() == null) {
        return name -> true;
      }
      Map<String, @Nullable Object> properties =
          Values.copyObject(Values.objectOrEmpty(selection.schema().get("properties")));
      return Transformation.applyAll(
              transformations, properties, context.with("stream_slice", null))
          ::containsKey;
    }
  }

  @Override
  public List<List<String>> chunks(Context context) {
    List<String> names = new ArrayList<>(propertyList.names(context));
    if (propertySelector != null) {
      names.removeIf(propertySelector.selection(context).negate());
    }
    if (propertyChunking != null) {
      return propertyChunking.split(names, alwaysIncludeProperties);
    }
    names.addAll(0, alwaysIncludeProperties);
    return List.of(names);
  }

  @Override
  public @Nullable Object mergeKey(Map<String, @Nullable Object> record) {
    return propertyChunking == null ? null : propertyChunking.recordMergeStrategy().keyOf(record);
  }
}
