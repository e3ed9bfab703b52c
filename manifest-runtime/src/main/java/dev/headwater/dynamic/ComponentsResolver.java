package dev.headwater.dynamic;

import dev.headwater.run.Context;
import dev.headwater.template.Scope;
import java.util.List;
import java.util.function.Consumer;

/** Finds the items that streams are made from. */
interface ComponentsResolver {
  String MAPPINGS = "The changes that each item makes to the template, in order.";

  /** Passes on a scope for each item, which is bound in it as {@code components_values}. */
  void forEachItem(Context context, Consumer<Scope> items);

  List<ComponentMappingDefinition> componentsMapping();

  default boolean asksTheApi() {
    return false;
  }
}
