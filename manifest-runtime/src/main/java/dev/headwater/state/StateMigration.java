package dev.headwater.state;

import dev.headwater.document.Node;
import dev.headwater.template.Scope;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Brings a state that an earlier version of a connector saved into today's shape. */
public interface StateMigration {
  /**
   * Returns the state itself if it needs no change.
   *
   * @param partitionFields the keys of the stream's partitions
   */
  Map<String, @Nullable Object> migrate(
      Map<String, @Nullable Object> state,
      String cursorField,
      List<String> partitionFields,
      Scope scope);

  /** This migration as a part of a stream, for one that is made from the stream's definition. */
  default StateMigration within(Node.Mapping stream) {
    return this;
  }
}
