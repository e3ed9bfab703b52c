package dev.headwater.tools.lint;

import dev.headwater.document.Node;
import dev.headwater.failure.Location;
import dev.headwater.failure.Suggestions;
import dev.headwater.inspect.ComponentNode;
import dev.headwater.inspect.Inspection;
import dev.headwater.inspect.Nodes;
import dev.headwater.inspect.TemplateNode;
import dev.headwater.inspect.VariableUse;
import dev.headwater.schema.JsonSchema;
import dev.headwater.secret.SecretNames;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares the config that templates read with the inputs that the spec declares. */
final class InputCheck {
  private final Inspection manifest;
  private final SourceMap source;
  private final Findings findings;
  private final @Nullable Node declared;
  private final JsonSchema spec;

  /** The keys that the runtime or the platform puts into the config. */
  private final Set<String> written = new HashSet<>();

  private final Set<Node> credentials = Nodes.newSet();

  InputCheck(Inspection manifest, SourceMap source, Findings findings) {
    this.manifest = manifest;
    this.source = source;
    this.findings = findings;
    ComponentNode owner = manifest.root().child("spec");
    declared = owner == null ? null : owner.get("connection_specification");
    spec = JsonSchema.ofNode(declared);
    for (Node flow : Nodes.itemsOf(owner == null ? null : owner.get("advanced_auth"))) {
      flow.distinctNodes()
          .forEach(node -> written.addAll(Nodes.textsOf(node.get("path_in_connector_config"))));
    }
    for (ComponentNode component : manifest.components()) {
      if (component.isUnder("config_normalization_rules")) {
        written.addAll(component.texts("path"));
      } else if (component.field().equals("refresh_token_updater")) {
        component.fieldNames().stream()
            .filter(field -> field.endsWith("_config_path"))
            .forEach(field -> written.addAll(Nodes.textsOf(component.getOrDefault(field))));
      }
    }
  }

  void run() {
    for (ComponentNode component : manifest.components()) {
      // Migrations read the keys of older versions.
      if (declared != null && !component.isUnder("config_normalization_rules")) {
        component.templates().forEach(this::checkTemplate);
      }
    }
    checkMarks(spec, Nodes.newSet());
  }

  private void checkTemplate(TemplateNode template) {
    List<VariableUse> uses =
        template.reads().stream().filter(use -> use.variable().equals("config")).toList();
    // An API that takes its key as the user name wants the empty password that a missing key gives.
    boolean optional = template.field().equals("password");
    uses.forEach(use -> checkKeys(template, use, optional || use.guarded()));
    if (uses.size() == 1 && SecretNames.isCredential(template.key())) {
      spec.at(uses.get(0).keys()).forEach(input -> credentials.add(input.node()));
    }
  }

  private void checkKeys(TemplateNode template, VariableUse use, boolean optional) {
    List<String> keys = use.keys();
    for (int depth = 0; depth < keys.size(); depth++) {
      String key = keys.get(depth);
      Set<String> names = spec.namesAt(keys.subList(0, depth));
      if (names.contains(key)) {
        continue;
      }
      String meant = Suggestions.closest(key, names);
      // A template that allows for a missing key may read an option that is hidden on purpose.
      boolean deliberate =
          optional
              && (meant == null
                  || template.reads().stream().anyMatch(other -> other.keys().contains(meant)));
      if (!deliberate && !written.contains(key) && (depth == 0 || !names.isEmpty())) {
        findings.add(
            Rule.UNKNOWN_CONFIG_KEY,
            template.location(),
            "the spec declares no input \""
                + String.join(".", keys.subList(0, depth + 1))
                + "\""
                + Suggestions.didYouMean(key, names),
            source.guess(template, key, meant));
      }
      return;
    }
  }

  private void checkMarks(JsonSchema schema, Set<Node> seen) {
    if (schema.isSecret() || schema.isEmpty() || !seen.add(schema.node())) {
      return;
    }
    for (JsonSchema variant : schema.variants()) {
      for (Map.Entry<String, JsonSchema> input : variant.properties().entrySet()) {
        if (isUnmarkedCredential(input.getKey(), input.getValue())) {
          report(variant, input.getKey());
        }
        checkMarks(input.getValue(), seen);
      }
      Nodes.itemsOf(variant.node().get("items"))
          .forEach(items -> checkMarks(JsonSchema.ofNode(items), seen));
    }
  }

  private boolean isUnmarkedCredential(String name, JsonSchema input) {
    return (credentials.contains(input.node()) || SecretNames.isCredential(name))
        && !input.isSecret()
        && input.allTypes().equals(Set.of("string"))
        && input.get("const") == null
        && input.get("enum") == null;
  }

  private void report(JsonSchema owner, String name) {
    findings.add(
        Rule.UNMARKED_SECRET,
        source.locate(Objects.requireNonNull(owner.node().get("properties")), name),
        "the input \"" + name + "\" holds a credential but is not marked as secret",
        markingOf(owner.property(name).node()));
  }

  private @Nullable Fix markingOf(Node input) {
    Fix fix = source.addBeside(input, "type", "airbyte_secret", true);
    Location type = Objects.requireNonNullElse(input.get("type"), input).location();
    // Through a reference or an alias, other inputs may share this one's schema.
    long users =
        spec.node().distinctNodes().stream()
            .flatMap(node -> node.children().stream())
            .map(node -> node.get("type"))
            .filter(other -> other != null && other.location().equals(type))
            .count();
    return fix == null || users == 1 ? fix : fix.asGuess();
  }
}
