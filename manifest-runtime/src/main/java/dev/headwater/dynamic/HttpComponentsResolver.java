package dev.headwater.dynamic;

import static dev.headwater.template.Variable.COMPONENTS_VALUES;
import static dev.headwater.template.Variable.STREAM_SLICE;

import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.run.Context;
import dev.headwater.streams.Retriever;
import dev.headwater.template.Scope;
import java.util.List;
import java.util.function.Consumer;

@Component("Makes a stream for each record that the API returns.")
record HttpComponentsResolver(
    @Field(value = "Fetches the records.", impliedType = "SimpleRetriever") Retriever retriever,
    @Override
        @Field(
            value = MAPPINGS,
            sees = {STREAM_SLICE, COMPONENTS_VALUES})
        List<ComponentMappingDefinition> componentsMapping)
    implements ComponentsResolver {
  @Override
  public void forEachItem(Context context, Consumer<Scope> items) {
    retriever.readEach(
        context,
        (slice, record) ->
            items.accept(
                context.scope().with("stream_slice", slice).with("components_values", record)));
  }

  @Override
  public boolean asksTheApi() {
    return true;
  }
}
