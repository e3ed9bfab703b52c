package dev.headwater.inspect;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.run.SchemaFiles;
import dev.headwater.schema.JsonSchema;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One use of a DeclarativeStream. */
public record StreamNode(ComponentNode component) {
  public String name() {
    return component.text("name");
  }

  public Location location() {
    return component.locationOf("name");
  }

  /** Whether its records go out. Those of a parent only make partitions. */
  public boolean isEmitted() {
    return !component.isInside("ParentStreamConfig");
  }

  public @Nullable ComponentNode retriever() {
    return component.child("retriever");
  }

  public @Nullable ComponentNode cursor() {
    return component.child("incremental_sync");
  }

  /** The cursor's field, or empty text if there is none or it is not known before a read. */
  public String cursorField() {
    ComponentNode cursor = cursor();
    return cursor == null ? "" : requireNonNullElse(cursor.constant("cursor_field", ""), "");
  }

  /** The retriever and what works with it on this stream's own requests. */
  public List<ComponentNode> retrieval() {
    return component.componentsIn("retriever");
  }

  /** The key's fields, each as its path. */
  public List<List<String>> primaryKey() {
    return component.items("primary_key").stream().map(Nodes::textsOf).toList();
  }

  /** The top-level fields of its schema, as far as they are known. */
  public Set<String> fieldNames() {
    JsonSchema schema = schema(unreadable -> {});
    return schema == null ? Set.of() : schema.namesAt(List.of());
  }

  /**
   * The records' schema, which is empty if there is none. Null if it is not known before a read.
   *
   * @param unreadable hears of a schema file that cannot be read
   */
  public @Nullable JsonSchema schema(Consumer<Failure> unreadable) {
    try {
      Node schema = mergedSchema();
      return schema == null ? null : JsonSchema.ofNode(schema);
    } catch (Failure failure) {
      unreadable.accept(failure);
      return null;
    }
  }

  private @Nullable Node mergedSchema() {
    List<ComponentNode> loaders = component.children("schema_loader");
    if (loaders.size() == 1) {
      return schemaOf(loaders.get(0));
    } else if (loaders.isEmpty()) {
      return fromFile("");
    }
    Map<String, Node> properties = new LinkedHashMap<>();
    for (ComponentNode loader : loaders) {
      Node schema = schemaOf(loader);
      if (schema == null) {
        return null;
      }
      Nodes.entriesOf(schema.get("properties")).forEach(properties::putIfAbsent);
    }
    return new Node.Mapping(
        Map.of("properties", new Node.Mapping(properties, location())), location());
  }

  private @Nullable Node schemaOf(ComponentNode loader) {
    if (loader.is("InlineSchemaLoader")) {
      return loader.getOrDefault("schema");
    }
    String path = loader.is("JsonFileSchemaLoader") ? loader.constant("file_path", "") : null;
    return path == null ? null : fromFile(path);
  }

  /**
   * The schema in the file that a loader names, with the places where its parts are written.
   *
   * @param path empty for the stream's default file
   * @param reader parses a file, and may know texts that are not saved yet
   */
  public Node schemaInFile(String path, Location askedAt, Function<Path, Node> reader) {
    String file = path.isEmpty() ? SchemaFiles.defaultPath(name()) : path;
    Node schema = SchemaFiles.beside(location(), reader).loadNode(file, askedAt);
    if (schema == null) {
      throw Failure.config(askedAt, "the manifest's folder has no schema file " + file);
    }
    return schema;
  }

  /** The same for a stream without a loader, which need not have a file. */
  public @Nullable Node schemaInDefaultFile(Function<Path, Node> reader) {
    return SchemaFiles.beside(location(), reader).loadDefaultNode(name(), location());
  }

  private Node fromFile(String path) {
    if (path.isEmpty() && name().contains("../")) {
      return Node.of(Map.of(), location());
    }
    Object schema =
        SchemaFiles.beside(location())
            .load(path.isEmpty() ? SchemaFiles.defaultPath(name()) : path, location());
    return Node.of(requireNonNullElse(schema, Map.of()), location());
  }
}
