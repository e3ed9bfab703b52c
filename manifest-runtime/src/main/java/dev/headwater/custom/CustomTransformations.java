package dev.headwater.custom;

import static dev.headwater.custom.PluginCalls.CLASS_NAME;

import dev.headwater.config.ConfigTransformation;
import dev.headwater.config.ValidationStrategy;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.PluginInstance;
import dev.headwater.records.Filter;
import dev.headwater.records.Normalization;
import dev.headwater.records.Transformation;
import dev.headwater.spi.Component.Condition;
import dev.headwater.state.StateMigration;
import dev.headwater.template.Scope;
import dev.headwater.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The custom components that test or change a record, a config or a state. */
final class CustomTransformations {
  private CustomTransformations() {}

  @Component("Has custom code change each record.")
  record CustomTransformation(
      @Field(CLASS_NAME) PluginInstance<dev.headwater.spi.Component.Transformation> className)
      implements Transformation.OneByOne {
    @Override
    public void apply(Map<String, @Nullable Object> record, Scope scope) {
      PluginCalls.transform(className, record, scope);
    }
  }

  @Component("Has custom code fit each record to the schema, which its templates see as schema.")
  record CustomSchemaNormalization(
      @Field(CLASS_NAME) PluginInstance<dev.headwater.spi.Component.Transformation> className)
      implements Normalization {
    @Override
    public Transformation.OneByOne open(Supplier<Map<String, @Nullable Object>> schema) {
      return (record, scope) ->
          PluginCalls.transform(className, record, scope.with("schema", schema.get()));
    }
  }

  @Component("Has custom code change the config.")
  record CustomConfigTransformation(
      @Field(CLASS_NAME) PluginInstance<dev.headwater.spi.Component.Transformation> className)
      implements ConfigTransformation {
    @Override
    public void apply(Map<String, @Nullable Object> config, Scope scope) {
      PluginCalls.transform(className, config, scope);
    }
  }

  @Component("Has custom code convert a saved state. It must leave a current one alone.")
  record CustomStateMigration(
      @Field(CLASS_NAME) PluginInstance<dev.headwater.spi.Component.Transformation> className)
      implements StateMigration {
    @Override
    public Map<String, @Nullable Object> migrate(
        Map<String, @Nullable Object> state,
        String cursorField,
        List<String> partitionFields,
        Scope scope) {
      Map<String, @Nullable Object> migrated = new LinkedHashMap<>(state);
      if (!state.isEmpty()) {
        PluginCalls.transform(className, migrated, scope);
      }
      return migrated;
    }
  }

  @Component("Keeps only the records that custom code accepts.")
  record CustomRecordFilter(@Field(CLASS_NAME) PluginInstance<Condition> className)
      implements Filter.OneByOne {
    @Override
    public boolean keeps(Scope scope) {
      return accepts(className, scope.valueOf("record"), scope);
    }
  }

  @Component("Has custom code test a value.")
  record CustomValidationStrategy(@Field(CLASS_NAME) PluginInstance<Condition> className)
      implements ValidationStrategy {
    @Override
    public void validate(Node value, String subject, Scope scope) {
      if (!accepts(className, value.value(), scope)) {
        throw Failure.config(
            value.location(), subject + ": " + className.className() + " does not accept it");
      }
    }
  }

  private static boolean accepts(
      PluginInstance<Condition> plugin, @Nullable Object value, Scope scope) {
    return plugin.require(
        condition -> condition.test(Values.copy(value), PluginCalls.context(plugin, scope)));
  }
}
