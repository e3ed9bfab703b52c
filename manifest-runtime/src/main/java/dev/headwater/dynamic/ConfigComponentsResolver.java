package dev.headwater.dynamic;

import static dev.headwater.template.Variable.COMPONENTS_VALUES;

import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.TemplatePath;
import dev.headwater.run.Context;
import dev.headwater.template.Scope;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

@Component("Makes a stream for each item of a list in the config.")
record ConfigComponentsResolver(
    @Field(value = "Where the items are.", impliedType = "StreamConfig") Items streamConfig,
    @Override @Field(value = MAPPINGS, sees = COMPONENTS_VALUES)
        List<ComponentMappingDefinition> componentsMapping)
    implements ComponentsResolver {
  /** One or more lists of items. */
  interface Items {
    List<StreamConfig> lists();
  }

  @Component("A list of items in the config.")
  record StreamConfig(
      @Field("The keys that lead to the list.") TemplatePath configsPointer,
      @Field(value = "Items that are added after the config's.", orElse = "[]")
          List<Map<String, @Nullable Object>> defaultValues)
      implements Items {
    @Override
    public List<StreamConfig> lists() {
      return List.of(this);
    }

    List<@Nullable Object> items(Context context) {
      Object found = configsPointer.resolve(context.scope()).first(context.run().config());
      List<@Nullable Object> items = new ArrayList<>(Values.listOrEmpty(found));
      if (found != null && !(found instanceof List<?>)) {
        items.add(found);
      }
      items.addAll(defaultValues);
      return items;
    }
  }

  record StreamConfigs(
      @Override
          @Field(
              value = "Several lists, which give a stream for each combination of their items.",
              shorthand = true)
          List<StreamConfig> lists)
      implements Items {}

  @Override
  public void forEachItem(Context context, Consumer<Scope> items) {
    combine(context, 0, Map.of(), items);
  }

  private void combine(
      Context context, int list, Map<String, @Nullable Object> merged, Consumer<Scope> sink) {
    if (list == streamConfig.lists().size()) {
      sink.accept(context.scope().with("components_values", merged));
      return;
    }
    List<@Nullable Object> items = streamConfig.lists().get(list).items(context);
    for (int i = 0; i < items.size(); i++) {
      Map<String, @Nullable Object> values = new LinkedHashMap<>(merged);
      Map<String, @Nullable Object> fields = Values.asObject(items.get(i));
      if (fields == null) {
        values.putIfAbsent("source_config_" + list, Arrays.asList((long) i, items.get(i)));
      } else {
        values.putAll(fields);
      }
      combine(context, list + 1, values, sink);
    }
  }
}
