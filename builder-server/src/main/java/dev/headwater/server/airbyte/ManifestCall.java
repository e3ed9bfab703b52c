package dev.headwater.server.airbyte;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.run.Listener;
import dev.headwater.secret.Secrets;
import dev.headwater.server.guard.PythonSettings;
import dev.headwater.server.runs.RunInput;
import dev.headwater.server.workspace.ManifestFile;
import dev.headwater.value.Json;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The body of a call to the manifest server. It throws {@link Unprocessable} for a wrong field. */
final class ManifestCall implements RunInput, Listener {
  private final ManifestFile file;
  private final Node body;
  private volatile @Nullable Map<String, @Nullable Object> configUpdate;

  ManifestCall(ManifestFile place, String json, PythonSettings python) {
    try {
      body = Documents.parseJson(json, place.path().toString(), 1);
    } catch (Failure malformed) {
      throw new Unprocessable("", "json_invalid", "The body is not valid JSON");
    }
    object("manifest");
    file = InjectedPython.addTo(place, body, python);
  }

  /** A field that breaks the route's schema. */
  static final class Unprocessable extends RuntimeException {
    private final transient Map<String, Object> error;

    Unprocessable(String field, String type, String message) {
      super(message, null, false, false);
      List<String> place = field.isEmpty() ? List.of("body") : List.of("body", field);
      error = Map.of("loc", place, "msg", message, "type", type);
    }

    Object detail() {
      return List.of(error);
    }
  }

  @Override
  public ManifestFile file() {
    return file;
  }

  @Override
  public Node.Mapping document() {
    return object("manifest");
  }

  @Override
  public Node.Mapping config() {
    return object("config");
  }

  @Override
  public Listener watch(Node.Mapping config, Secrets secrets) {
    return this;
  }

  @Override
  public void configChanged(Map<String, @Nullable Object> changed) {
    configUpdate = changed;
  }

  @Nullable Map<String, @Nullable Object> configUpdate() {
    return configUpdate;
  }

  /** Throws if the manifest cannot be loaded. */
  void requireManifest() {
    file.load(document());
  }

  String streamName() {
    if (required("stream_name").value() instanceof String name) {
      return name;
    }
    throw new Unprocessable("stream_name", "string_type", "This must be text");
  }

  String state() {
    Node state = body.get("state");
    if (state != null && !(state instanceof Node.Sequence)) {
      throw new Unprocessable("state", "list_type", "This must be a list");
    }
    return state == null ? "" : Json.print(state.value());
  }

  int limit(String field, int usual, int highest) {
    Node given = body.get(field);
    if (given == null) {
      return usual;
    } else if (!(given.value() instanceof Long limit)) {
      throw new Unprocessable(field, "int_type", "This must be a whole number");
    } else if (limit < 1 || limit > highest) {
      throw new Unprocessable(
          field,
          limit < 1 ? "greater_than_equal" : "less_than_equal",
          "This must be from 1 to " + highest);
    } else {
      return limit.intValue();
    }
  }

  private Node.Mapping object(String field) {
    if (required(field) instanceof Node.Mapping object) {
      return object;
    }
    throw new Unprocessable(field, "dict_type", "This must be an object");
  }

  private Node required(String field) {
    Node node = body.get(field);
    if (node == null) {
      throw new Unprocessable(field, "missing", "This field is required");
    }
    return node;
  }
}
