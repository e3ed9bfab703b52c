package dev.headwater.tools.lint;

import dev.headwater.inspect.ComponentNode;
import dev.headwater.inspect.StreamNode;

/** Finds an {@code incremental_dependency} that has no state to go by. */
record DependencyCheck(StreamNode stream, Findings findings) {
  private static final String FIELD = "incremental_dependency";

  void run() {
    for (ComponentNode config : stream.retrieval()) {
      if (config.is("ParentStreamConfig") && config.isTrue(FIELD)) {
        check(config);
      }
    }
  }

  private void check(ComponentNode config) {
    ComponentNode parent = config.child("stream");
    if (stream.cursor() == null) {
      report(
          config, stream.name() + " has no incremental_sync, so it saves no state of its parent");
    } else if (parent != null
        && parent.is("DeclarativeStream")
        && parent.child("incremental_sync") == null) {
      report(config, "the parent " + parent.text("name") + " has no incremental_sync");
    }
  }

  private void report(ComponentNode config, String reason) {
    findings.add(Rule.UNUSED_DEPENDENCY, config.locationOf(FIELD), "this has no effect: " + reason);
  }
}
