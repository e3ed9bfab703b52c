package dev.headwater.custom.python;

import dev.headwater.config.ValidationStrategy;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.python.PythonObject;
import dev.headwater.run.Context;
import dev.headwater.template.Scope;
import dev.headwater.value.Values;

/** Has Python test a value of the config. */
record PythonValidation(PythonObject python) implements ValidationStrategy {
  @Override
  public void validate(Node value, String subject, Scope scope) {
    Object objection =
        python.call(
            Context.of(scope), "config_rules.validate", Values.objectOf("value", value.value()));
    if (objection != null) {
      throw Failure.config(value.location(), subject + ": " + objection);
    }
  }
}
