package dev.headwater.server.api;

import dev.headwater.server.api.RunApi.ReadLimits;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** The connectors on disk and their test values. */
public final class WorkspaceApi {
  private WorkspaceApi() {}

  @Schema(description = "The folder that the IDE serves.")
  public record WorkspaceView(
      @Schema(description = "Its absolute path.") String folder,
      @Schema(description = "Its connectors, by name.") List<ConnectorSummary> connectors,
      @Schema(description = "Deleted connectors that can be restored, newest first.")
          List<DeletedConnector> trash,
      @Schema(description = "The demo shop that runs inside the server.") DemoInfo demo,
      @Schema(description = "The limits of a test read that names none.") ReadLimits defaultLimits,
      @Schema(description = "The highest limits that a test read may name.")
          ReadLimits highestLimits) {}

  @Schema(description = "A connector: a folder that holds manifest.yaml.")
  public record ConnectorSummary(
      @Schema(description = "It outlasts a rename, and every route takes it in place of the name.")
          String id,
      @Schema(description = "The folder's name.") String name,
      @Schema(description = "When the manifest last changed, in ISO 8601.") String modifiedAt) {}

  @Schema(description = "A connector in the trash.")
  public record DeletedConnector(
      @Schema(description = "What to restore it by.") String id,
      @Schema(description = "The name that it had.") String name,
      @Schema(description = "When it was deleted, in ISO 8601.") String deletedAt,
      @Schema(description = "The id that it had, and has again once restored.")
          @Nullable String connectorId) {}

  @Schema(description = "The demo shop, an API that works offline.")
  public record DemoInfo(
      @Schema(description = "Its base URL.") String url,
      @Schema(description = "Its bearer token, which is no secret.") String token,
      @Schema(description = "A cURL command that lists its orders, to start a connector from.")
          String curl) {}

  @Schema(description = "A connector to create. With neither text nor demo, it is blank.")
  public record NewConnector(
      @Schema(description = "Up to 64 letters, digits, dots, dashes and underscores.") String name,
      @Schema(description = "The manifest, stored byte for byte, valid or not.")
          @Nullable String text,
      @Schema(
              description =
                  "The id of the draft whose test values, such as its credentials, it gets.")
          @Nullable String draft,
      @Schema(description = "True for a copy of the demo shop's connector.")
          @Nullable Boolean demo) {}

  @Schema(description = "A connector's new name.")
  public record NewName(
      @Schema(description = "Up to 64 letters, digits, dots, dashes and underscores.")
          String name) {}

  @Schema(description = "Under which name to restore a connector.")
  public record Restoration(
      @Schema(description = "By default the name that it had.") @Nullable String name) {}

  @Schema(description = "A manifest as it is on disk.")
  public record ManifestText(
      @Schema(description = "The text, with any byte order mark and carriage returns.") String text,
      @Schema(description = "A hash of the bytes.") String version) {}

  @Schema(description = "A manifest to save.")
  public record ManifestEdit(
      @Schema(description = "The text, stored unchanged in the encoding that the file has.")
          String text,
      @Schema(description = "The version that was edited. If another is on disk, nothing is saved.")
          String baseVersion) {}

  public record SavedManifest(
      @Schema(description = "The version that is on disk now.") String version) {}

  @Schema(description = "A connector's sets of test values.")
  public record EnvironmentNames(
      @Schema(description = "Each is secrets/NAME.json. The first is always config, the default.")
          List<String> names,
      @Schema(
              description =
                  "By name. Every route takes an id in place of the name. A new environment of the same name has another.")
          Map<String, String> ids) {}

  @Schema(description = "An environment to create.")
  public record NewEnvironment(
      @Schema(description = "Up to 64 letters, digits, dots, dashes and underscores.") String name,
      @Schema(description = "The environment whose values it starts with. By default it is empty.")
          @Nullable String copyOf) {}

  @Schema(description = "Changes to test values. With none, this only reads them.")
  public record ValueChanges(
      @Schema(
              description =
                  "The manifest in the editor, whose spec says what is declared and what is secret.")
          String text,
      @Schema(description = "Applied in order.") List<ValueChange> changes) {}

  @Schema(description = "One test value to set or remove.")
  public record ValueChange(
      @Schema(description = "The keys that lead to it.") List<String> path,
      @Schema(description = "The value as JSON text. Without it, the value is removed.")
          @Nullable String json) {}

  @Schema(description = "An input whose test values get another path.")
  public record ValueMove(
      @Schema(description = "The keys that lead to them now.") List<String> from,
      @Schema(description = "The new keys. A value that is there takes the old ones.")
          List<String> to) {}

  @Schema(description = "The test values that are set in an environment.")
  public record TestValues(
      @Schema(description = "One for each value that is not itself an object with keys.")
          List<TestValue> values) {}

  @Schema(description = "A test value that is set.")
  public record TestValue(
      @Schema(description = "The keys that lead to it.") List<String> path,
      @Schema(description = "The value as JSON text, only if it is declared and not secret.")
          @Nullable String json,
      @Schema(description = "Whether it is, or ever was, a secret.") boolean secret,
      @Schema(description = "Whether the spec declares it.") boolean declared) {}

  @Schema(description = "What changed. READY opens each feed, and means that anything may have.")
  public enum ChangeKind {
    READY,
    CONNECTORS,
    MANIFEST,
    ENVIRONMENTS,
    COMPONENTS
  }

  @Schema(
      description =
          "A change in the workspace, whoever made it: this tab, another, a run or an editor.")
  public record WorkspaceChange(
      @Schema(description = "What changed.") ChangeKind kind,
      @Schema(description = "With MANIFEST, ENVIRONMENTS and COMPONENTS, whose.")
          @Nullable String connector,
      @Schema(description = "That connector's id.") @Nullable String connectorId,
      @Schema(description = "With MANIFEST, the version that is on disk now.")
          @Nullable String version) {}
}
