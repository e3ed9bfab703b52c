package dev.headwater.tools.lint;

import dev.headwater.document.Node;
import dev.headwater.inspect.Inspection;
import dev.headwater.inspect.Nodes;

/** Finds definitions and schemas that nothing refers to. */
record UnusedDefinitionCheck(Inspection manifest, SourceMap source, Findings findings) {
  void run() {
    for (String library : Inspection.LIBRARIES) {
      Node definitions = manifest.document().get(library);
      if (definitions != null) {
        check(definitions, library, true);
      }
    }
  }

  private void check(Node group, String path, boolean topLevel) {
    Nodes.entriesOf(group)
        .forEach(
            (name, definition) -> {
              if (!manifest.isAnyPartUsed(definition)) {
                findings.add(
                    Rule.UNUSED_DEFINITION,
                    source.locate(group, name),
                    "nothing refers to " + path + "/" + name);
              } else if (topLevel && isGroup(definition)) {
                check(definition, path + "/" + name, false);
              }
            });
  }

  private boolean isGroup(Node definition) {
    return !manifest.isUsed(definition)
        && definition.children().stream().allMatch(Node.Mapping.class::isInstance);
  }
}
