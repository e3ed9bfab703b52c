package dev.headwater.custom.python;

import dev.headwater.document.Node;
import dev.headwater.python.Callback;
import dev.headwater.python.Payload;
import dev.headwater.python.PythonObject;
import dev.headwater.run.Context;
import dev.headwater.state.StateMigration;
import dev.headwater.template.Scope;
import dev.headwater.value.Values;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Has Python convert a saved state. As in Airbyte's runtime, it is asked about an empty one too.
 */
record PythonStateMigration(PythonObject python, Node.Mapping stream) implements StateMigration {
  PythonStateMigration(PythonObject python) {
    this(python, new Node.Mapping(Map.of(), python.location()));
  }

  @Override
  public StateMigration within(Node.Mapping owner) {
    return new PythonStateMigration(python, owner);
  }

  @Override
  public Map<String, @Nullable Object> migrate(
      Map<String, @Nullable Object> state,
      String cursorField,
      List<String> partitionFields,
      Scope scope) {
    Callback definition = (context, unused) -> Payload.of(stream.value());
    Payload migrated =
        python.call(
            Context.of(scope),
            "migrations.migrate",
            Payload.of(state),
            Map.of("stream", definition));
    Map<String, @Nullable Object> changed = Values.asObject(migrated.value());
    return changed == null ? state : changed;
  }
}
