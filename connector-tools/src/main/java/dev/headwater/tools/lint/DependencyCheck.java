package dev.headwater.tools.lint;

import dev.headwater.manifest.Part;
import java.util.List;

/** Finds an {@code incremental_dependency} that has no state to go by. */
final class DependencyCheck {
  private static final String FIELD = "incremental_dependency";

  private DependencyCheck() {}

  static void run(Subject subject, StreamView stream) {
    for (Part config : dependenciesOf(stream)) {
      Part parent = config.child("stream");
      if (stream.cursor() == null) {
        report(
            subject,
            config,
            stream.name() + " has no incremental_sync, so it saves no state of its parent");
      } else if (parent != null
          && parent.type().equals("DeclarativeStream")
          && parent.child("incremental_sync") == null) {
        report(
            subject,
            config,
            "the parent " + Nodes.textOf(parent.get("name")) + " has no incremental_sync");
      }
    }
  }

  private static List<Part> dependenciesOf(StreamView stream) {
    return Parts.within(stream.retriever()).stream()
        .filter(part -> Nodes.isTrue(part.get(FIELD)) && part.type().equals("ParentStreamConfig"))
        .toList();
  }

  private static void report(Subject subject, Part config, String reason) {
    subject
        .findings()
        .add(Rule.UNUSED_DEPENDENCY, Parts.locate(config, FIELD), "this has no effect: " + reason);
  }
}
