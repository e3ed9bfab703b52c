package dev.headwater.airbyte;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.document.Node;
import dev.headwater.engine.ReadRequest;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Suggestions;
import dev.headwater.run.Selection;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.util.List;

/** Reads a configured catalog. The output of {@code discover} is accepted as one too. */
public final class Catalogs {
  private Catalogs() {}

  public static ReadRequest.Catalog read(Node document) {
    Node catalog = requireNonNullElse(document.get("catalog"), document);
    if (!(catalog.get("streams") instanceof Node.Sequence streams)) {
      Node wrong = requireNonNullElse(catalog.get("streams"), catalog);
      throw Failure.config(
          wrong.location(),
          "a catalog must be an object whose \"streams\" is a list" + misspelt("streams", catalog));
    }
    return new ReadRequest.Catalog(
        streams.items().stream().map(Catalogs::selection).toList(), streams.location());
  }

  private static Selection selection(Node configured) {
    Node stream = requireNonNullElse(configured.get("stream"), configured);
    Node name = stream.get("name");
    if (name == null || !(name.value() instanceof String text)) {
      throw Failure.config(
          stream.location(),
          "each of a catalog's streams must look like {\"stream\": {\"name\": \"...\"}}"
              + misspelt("name", stream));
    }
    Node mode = configured.get("sync_mode");
    List<String> modes = List.of("full_refresh", "incremental");
    if (mode != null && !modes.contains(String.valueOf(mode.value()))) {
      throw Failure.config(
          mode.location(),
          "\"sync_mode\" must be full_refresh or incremental"
              + Suggestions.didYouMean(String.valueOf(mode.value()), modes));
    }
    Node cursor = configured.get("cursor_field");
    Node schema = stream.get("json_schema");
    return new Selection(
        text,
        cursor == null
            ? List.of()
            : Values.listOrEmpty(cursor.value()).stream().map(Python::str).toList(),
        schema == null ? null : Values.asObject(schema.value()));
  }

  private static String misspelt(String wanted, Node object) {
    return Values.objectOrEmpty(object.value()).keySet().stream()
        .filter(
            key -> !key.equals(wanted) && !Suggestions.didYouMean(key, List.of(wanted)).isEmpty())
        .map(key -> "; is \"" + key + "\" meant to be \"" + wanted + "\"?")
        .findFirst()
        .orElse("");
  }
}
