package dev.headwater.dynamic;

import static dev.headwater.template.Variable.COMPONENTS_VALUES;

import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.run.Context;
import dev.headwater.template.Scope;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

@Component("Makes a stream for each item of a list in the manifest.")
record ParametrizedComponentsResolver(
    @Field("The items.") StreamParametersDefinition streamParameters,
    @Override @Field(value = MAPPINGS, sees = COMPONENTS_VALUES)
        List<ComponentMappingDefinition> componentsMapping)
    implements ComponentsResolver {
  @Component("A list of items to make streams from.")
  record StreamParametersDefinition(
      @Field("An object for each stream.")
          List<Map<String, @Nullable Object>> listOfParametersForStream) {}

  @Override
  public void forEachItem(Context context, Consumer<Scope> items) {
    streamParameters
        .listOfParametersForStream()
        .forEach(item -> items.accept(context.scope().with("components_values", item)));
  }
}
