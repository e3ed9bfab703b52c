package dev.headwater.tools.draft.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.engine.PluginSet;
import dev.headwater.tools.draft.ProposedConnector.Proposal;
import dev.headwater.tools.draft.ProposedConnector.Topic;
import dev.headwater.tools.draft.openapi.OpenApiDraft.RequiredInput;
import dev.headwater.tools.draft.openapi.OpenApiImport.Selection;
import dev.headwater.tools.lint.Linter;
import dev.headwater.tools.testing.Reading;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes small descriptions, and reads with their drafts. */
final class Descriptions {
  private Descriptions() {}

  /** Takes the entries of paths in YAML's flow style. */
  static String of(String server, String more, String... paths) {
    return "openapi: 3.0.3\ninfo: {title: Test}\nservers: [{url: '%s'}]\npaths: {%s}\n%s"
        .formatted(server, String.join(", ", paths), more);
  }

  /** An operation, with further keys that each end in a comma. */
  static String get(String path, String keys, String schema) {
    return "'%s': {get: {%s responses: {200: {description: '', content: {application/json: {schema: %s}}}}}}"
        .formatted(path, keys, schema);
  }

  /** Takes fields such as "id:integer login:string". */
  static String listOf(String fields) {
    return "{type: array, items: " + objectOf(fields) + "}";
  }

  static String objectOf(String fields) {
    return "{type: object, properties: {"
        + fields.replaceAll("(\\w+):(\\w+)", "$1: {type: $2},")
        + "}}";
  }

  static Selection picking(Map<String, ?> values, String... paths) {
    return new Selection(List.of(paths), null, null, new HashMap<>(values));
  }

  static OpenApiDraft draft(String description, String... paths) {
    return OpenApiImport.parse(description, "api.yaml").draft(picking(Map.of(), paths), null);
  }

  static List<String> inputsOf(OpenApiDraft draft) {
    return draft.inputs().stream().map(RequiredInput::name).toList();
  }

  static Proposal chosen(OpenApiDraft draft, int stream, Topic topic) {
    return draft.streams().get(stream).questions().stream()
        .filter(question -> question.topic() == topic)
        .findFirst()
        .orElseThrow()
        .proposals()
        .get(0);
  }

  /** Fails unless lint finds nothing but a missing schema, and the read succeeds. */
  static Reading lintAndRead(Path folder, OpenApiDraft draft, Map<String, ?> config) {
    assertThat(new Linter(false, PluginSet.NONE).lint(draft.text(), "manifest.yaml").findings())
        .allMatch(finding -> finding.rule().id().equals("no-schema"));
    return Reading.of(folder, draft.text(), config);
  }
}
