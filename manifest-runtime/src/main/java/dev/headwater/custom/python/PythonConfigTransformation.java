package dev.headwater.custom.python;

import dev.headwater.config.ConfigTransformation;
import dev.headwater.python.PythonObject;
import dev.headwater.run.Context;
import dev.headwater.template.Scope;
import dev.headwater.value.Values;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Has Python change the config. */
record PythonConfigTransformation(PythonObject python) implements ConfigTransformation {
  @Override
  public void apply(Map<String, @Nullable Object> config, Scope scope) {
    Object changed = python.call(Context.of(scope), "config_rules.transform", config);
    config.clear();
    config.putAll(Values.objectOrEmpty(changed));
  }
}
