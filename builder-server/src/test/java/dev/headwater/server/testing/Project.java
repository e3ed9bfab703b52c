package dev.headwater.server.testing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.headwater.server.api.EditingApi.Diagnostic;
import dev.headwater.server.api.EditingApi.UnsavedText;
import dev.headwater.server.api.EditingApi.Validation;
import dev.headwater.server.api.RunApi.ReadLimits;
import dev.headwater.server.api.RunApi.RunRequest;
import dev.headwater.server.api.RunApi.TestReadRequest;
import dev.headwater.server.api.WorkspaceApi.ConnectorSummary;
import dev.headwater.server.api.WorkspaceApi.ManifestEdit;
import dev.headwater.server.api.WorkspaceApi.ManifestText;
import dev.headwater.server.api.WorkspaceApi.NewConnector;
import dev.headwater.server.api.WorkspaceApi.TestValue;
import dev.headwater.server.api.WorkspaceApi.TestValues;
import dev.headwater.server.api.WorkspaceApi.ValueChange;
import dev.headwater.server.api.WorkspaceApi.ValueChanges;
import dev.headwater.testkit.MockApi;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** A connector in a server's workspace. */
public record Project(Ide ide, String name, String text) {
  public static String freshName() {
    return "test-" + UUID.randomUUID();
  }

  /** A manifest with the one stream "items" at /items, and more YAML to end it with. */
  public static String itemsManifest(MockApi api, String rest) {
    return """
        streams:
          - name: items
            primary_key: id
            retriever:
              record_selector: {extractor: {field_path: [data]}}
              requester:
                url: %s/items
        """
            .formatted(api.url())
        + rest;
  }

  public static Project create(Ide ide, String text) {
    return create(ide, new NewConnector(freshName(), text, null, null));
  }

  public static Project create(Ide ide, NewConnector wanted) {
    return open(ide, ide.post("/api/connectors", wanted).as(ConnectorSummary.class).name());
  }

  public static Project open(Ide ide, String name) {
    return new Project(
        ide, name, ide.get("/api/connectors/" + name + "/manifest").as(ManifestText.class).text());
  }

  public String id() {
    return ide.workspace().connectors().stream()
        .filter(connector -> connector.name().equals(name))
        .findFirst()
        .orElseThrow()
        .id();
  }

  public String route(String rest) {
    return "/api/connectors/" + name + rest;
  }

  public Path file(String relative) {
    return ide.folder().resolve(name).resolve(relative);
  }

  public Project edited(String unsavedText) {
    return new Project(ide, name, unsavedText);
  }

  public ManifestText saved() {
    return ide.get(route("/manifest")).as(ManifestText.class);
  }

  public IdeResponse save(String newText, String baseVersion) {
    return ide.send("PUT", route("/manifest"), new ManifestEdit(newText, baseVersion));
  }

  /**
   * Sets text values, given as dotted paths and values in turn, and returns what the browser sees.
   */
  public List<TestValue> set(String... pairs) {
    List<ValueChange> changes = new ArrayList<>();
    for (int i = 0; i < pairs.length; i += 2) {
      changes.add(
          new ValueChange(
              List.of(pairs[i].split("\\.", -1)), Ide.JSON.valueToTree(pairs[i + 1]).toString()));
    }
    return ide.post(route("/environments/config/values"), new ValueChanges(text, changes))
        .as(TestValues.class)
        .values();
  }

  public List<Diagnostic> diagnostics() {
    return ide.post(route("/validate"), new UnsavedText(text)).as(Validation.class).diagnostics();
  }

  /** The findings, without those that only an author who knows the API can settle. */
  public List<Diagnostic> mistakes() {
    return diagnostics().stream()
        .filter(found -> !List.of("no-lookback", "no-schema").contains(found.rule()))
        .toList();
  }

  public JsonNode storedValues() throws IOException {
    return Ide.parse(Files.readString(file("secrets/config.json")), JsonNode.class);
  }

  public Run startRead(ReadLimits limits, String state, String... streams) {
    return new Run(
        ide.open(
            "POST",
            route("/read"),
            new TestReadRequest(text, null, List.of(streams), limits, state)));
  }

  public Run read(String... streams) {
    return startRead(null, null, streams).toEnd();
  }

  /** Runs "check" or "discover". */
  public Run run(String command) {
    return new Run(ide.open("POST", route("/" + command), new RunRequest(text, null))).toEnd();
  }
}
