package dev.headwater.tools.lint;

import dev.headwater.document.Node;
import dev.headwater.failure.Suggestions;
import dev.headwater.inspect.ComponentNode;
import dev.headwater.inspect.Inspection;
import dev.headwater.inspect.Nodes;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the keys that binding skips. */
record FieldCheck(Inspection manifest, SourceMap source, Findings findings) {
  private static final Set<String> ALWAYS_ALLOWED =
      Set.of("type", "$parameters", "$comment", "description");

  void run() {
    for (ComponentNode component : manifest.components()) {
      if (component.isOpaque()) {
        continue;
      }
      List<String> declared = component.fieldNames();
      Nodes.entriesOf(component.node())
          .forEach(
              (key, value) -> {
                if (!declared.contains(key)
                    && !ALWAYS_ALLOWED.contains(key)
                    && !(component.parent() == null && isLibrary(key))) {
                  report(component, key, value);
                }
              });
    }
  }

  /** Whether a top-level key holds something that a reference or an alias leads to. */
  private boolean isLibrary(String key) {
    Node value = manifest.document().get(key);
    return value != null && manifest.isAnyPartUsed(value);
  }

  private void report(ComponentNode component, String key, Node value) {
    String owner = component.type().isEmpty() ? "\"" + component.field() + "\"" : component.type();
    String meant = Suggestions.closest(key, component.fieldNames());
    Fix fix = null;
    String hint = typeWith(key, component).orElseGet(() -> homeOf(key, component));
    if (meant != null && hint.isEmpty()) {
      hint = "; did you mean " + meant + "?";
      if (component.get(meant) == null && component.accepts(meant, value)) {
        fix = source.renameKey(component.node(), key, meant);
        fix = fix == null || Spelling.isSlip(key, meant) ? fix : fix.asGuess();
      }
    }
    findings.add(
        Rule.UNKNOWN_FIELD,
        source.locate(component.node(), key),
        owner + " has no field \"" + key + "\", so it is ignored" + hint,
        fix);
  }

  /** Without a type, a component is the default one, which may not be the one that was meant. */
  private static Optional<String> typeWith(String key, ComponentNode component) {
    return component.node().get("type") == null
        ? component.alternativeWithField(key).map(type -> "; add \"type: " + type + "\"")
        : Optional.empty();
  }

  /** A field that is indented one step too far or too little belongs to a neighbour. */
  private static String homeOf(String key, ComponentNode component) {
    return Stream.concat(Stream.ofNullable(component.parent()), component.children().stream())
        .filter(other -> !other.type().isEmpty() && other.get(key) == null)
        .filter(other -> other.fieldNames().contains(key))
        .findFirst()
        .map(other -> "; it belongs to the " + other.type())
        .orElse("");
  }
}
