package dev.headwater.tools.lint;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.failure.Suggestions;
import dev.headwater.inspect.ComponentNode;
import dev.headwater.inspect.Nodes;
import dev.headwater.inspect.StreamNode;
import dev.headwater.inspect.TemplateNode;
import dev.headwater.schema.JsonSchema;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Compares a stream with its schema, and finds types that cannot hold their values. */
record SchemaCheck(StreamNode stream, JsonSchema schema, SourceMap source, Findings findings) {
  private static final Set<String> EXACT_TYPES = Set.of("integer", "big_integer", "big_number");
  private static final Pattern LONE_COPY =
      Pattern.compile("\\s*\\{\\{[\\w\\s.'\"\\[\\]-]+(\\|\\s*(string|int|float)\\s*)?}}\\s*");

  static void run(StreamNode stream, SourceMap source, Findings findings) {
    JsonSchema schema =
        stream.schema(
            failure -> findings.add(Rule.INVALID, stream.location(), describe(failure, stream)));
    if (schema == null) {
      return;
    }
    SchemaCheck check = new SchemaCheck(stream, schema, source, findings);
    check.checkCopiedIds();
    if (!stream.isEmitted() || stream.retriever() == null) {
      return;
    } else if (schema.namesAt(List.of()).isEmpty()) {
      findings.add(
          Rule.NO_SCHEMA,
          stream.location(),
          "this stream declares no fields, here or in a schema file");
      return;
    }
    check.checkKeyAndCursor();
    schema.properties().forEach(check::checkFloat);
  }

  private static String describe(Failure unreadable, StreamNode stream) {
    return stream.location().equals(unreadable.location())
        ? unreadable.reason()
        : "its schema cannot be read: " + unreadable.getMessage();
  }

  private void checkKeyAndCursor() {
    for (Node path : stream.component().items("primary_key")) {
      requireDeclared(Rule.KEY_NOT_IN_SCHEMA, Nodes.textsOf(path), path.location());
    }
    ComponentNode cursor = stream.cursor();
    String field = stream.cursorField();
    if (cursor != null && !field.isEmpty() && schema.at(List.of(field)).isEmpty()) {
      requireDeclared(
          Rule.CURSOR_NOT_IN_SCHEMA,
          List.of(field.split("\\.", -1)),
          cursor.locationOf("cursor_field"));
    }
  }

  private void requireDeclared(Rule rule, List<String> path, Location location) {
    for (int depth = 0; depth < path.size(); depth++) {
      Set<String> names = schema.namesAt(path.subList(0, depth));
      if (!names.isEmpty() && !names.contains(path.get(depth))) {
        findings.add(
            rule,
            location,
            "the schema on line %d has no field \"%s\"%s"
                .formatted(
                    schema.node().location().line(),
                    String.join(".", path),
                    Suggestions.didYouMean(path.get(depth), names)));
      }
    }
  }

  private void checkFloat(String name, JsonSchema property) {
    boolean isFloat =
        property.allTypes().equals(Set.of("number"))
            && !EXACT_TYPES.contains(property.text("airbyte_type"));
    Rule rule = isFloat ? ruleForFloat(name) : null;
    if (rule != null) {
      findings.add(
          rule,
          source.locate(Objects.requireNonNull(schema.node().get("properties")), name),
          "\"" + name + "\" has the type number",
          rule == Rule.FLOAT_MONEY ? null : toInteger(property.node()));
    }
  }

  private @Nullable Rule ruleForFloat(String name) {
    if (Spelling.isId(name)) {
      return stream.primaryKey().contains(List.of(name)) ? Rule.FLOAT_KEY : Rule.FLOAT_ID;
    }
    return Spelling.isMoney(name) ? Rule.FLOAT_MONEY : null;
  }

  /** A column's new type is a breaking change for those who sync it already. */
  private @Nullable Fix toInteger(Node property) {
    return Nodes.itemsOf(property.get("type")).stream()
        .map(item -> source.replaceWord(item, "number", "integer"))
        .filter(Objects::nonNull)
        .map(Fix::asGuess)
        .findFirst()
        .orElse(null);
  }

  private void checkCopiedIds() {
    if (stream.retrieval().stream()
        .filter(part -> part.is("RecordSelector"))
        .anyMatch(selector -> selector.text("schema_normalization").equals("Default"))) {
      return;
    }
    for (ComponentNode change : stream.component().children("transformations")) {
      for (ComponentNode added : change.children()) {
        TemplateNode value = added.template("value");
        if (value != null && LONE_COPY.matcher(value.source()).matches()) {
          checkCopiedId(added, value);
        }
      }
    }
  }

  private void checkCopiedId(ComponentNode added, TemplateNode value) {
    List<String> path = added.texts("path");
    String name = path.isEmpty() ? "" : path.get(path.size() - 1);
    boolean text =
        schema.at(path).stream()
            .filter(property -> property.allTypes().equals(Set.of("string")))
            .anyMatch(property -> !property.text("format").equals("uuid"));
    if (!text || !Spelling.isId(name) || added.text("value_type").equalsIgnoreCase("string")) {
      return;
    }
    Fix fix = source.addBeside(added.node(), "value", "value_type", "string");
    // As text, a null would become "None". A partition's key is never null.
    boolean neverNull =
        value.reads().stream()
            .allMatch(use -> use.isOfSlice() && !use.keys().contains("extra_fields"));
    findings.addShared(
        Rule.RETYPED_ID,
        value.location(),
        "\"%s\" is text in the schema, but this template's result is read as a number if it can be"
            .formatted(name),
        fix == null || (neverNull && !value.source().contains("|")) ? fix : fix.asGuess(),
        value.users());
  }
}
