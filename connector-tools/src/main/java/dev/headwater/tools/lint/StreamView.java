package dev.headwater.tools.lint;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Part;
import dev.headwater.run.SchemaFiles;
import dev.headwater.template.syntax.Lookup;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One use of a DeclarativeStream. */
record StreamView(Subject subject, Part part) {
  private static final Set<String> SLICE =
      Set.of("stream_slice", "stream_partition", "stream_interval");

  static boolean isOfSlice(Lookup lookup) {
    return SLICE.contains(lookup.variable());
  }

  String name() {
    return Nodes.textOf(part.get("name"));
  }

  Location location() {
    return Parts.locate(part, "name");
  }

  /** Whether its records go out. Those of a parent only make partitions. */
  boolean isEmitted() {
    return !Parts.isInside(part, "ParentStreamConfig");
  }

  @Nullable Part retriever() {
    return part.child("retriever");
  }

  @Nullable Part cursor() {
    return part.child("incremental_sync");
  }

  /** The key's fields, each as its path. */
  List<List<String>> primaryKey() {
    return Nodes.itemsOf(part.get("primary_key")).stream().map(Nodes::textsOf).toList();
  }

  List<Part> transformations() {
    return part.children().stream()
        .filter(child -> child.field().equals("transformations"))
        .toList();
  }

  /**
   * The records' schema, or null if it is not known before a read. It is empty if there is none.
   */
  @Nullable Node schema() {
    List<Part> loaders =
        part.children().stream().filter(child -> child.field().equals("schema_loader")).toList();
    if (loaders.size() == 1) {
      return schemaOf(loaders.get(0));
    } else if (loaders.isEmpty()) {
      return fromFile("", location());
    }
    Map<String, Node> properties = new LinkedHashMap<>();
    for (Part loader : loaders) {
      Node schema = schemaOf(loader);
      if (schema == null) {
        return null;
      }
      Nodes.entriesOf(schema.get("properties")).forEach(properties::putIfAbsent);
    }
    return new Node.Mapping(
        Map.of("properties", new Node.Mapping(properties, location())), location());
  }

  private @Nullable Node schemaOf(Part loader) {
    if (loader.type().equals("InlineSchemaLoader")) {
      return Objects.requireNonNullElse(loader.get("schema"), Node.of(Map.of(), loader.location()));
    }
    String path =
        loader.type().equals("JsonFileSchemaLoader")
            ? subject.constant(loader, "file_path", "")
            : null;
    return path == null ? null : fromFile(path, location());
  }

  private @Nullable Node fromFile(String path, Location askedAt) {
    if (path.isEmpty() && name().contains("../")) {
      return Node.of(Map.of(), askedAt);
    }
    try {
      Object schema =
          SchemaFiles.beside(askedAt)
              .load(path.isEmpty() ? SchemaFiles.defaultPath(name()) : path, askedAt);
      return Node.of(Objects.requireNonNullElse(schema, Map.of()), askedAt);
    } catch (Failure unreadable) {
      subject
          .findings()
          .add(
              Rule.INVALID,
              askedAt,
              askedAt.equals(unreadable.location())
                  ? unreadable.reason()
                  : "its schema cannot be read: " + unreadable.getMessage());
      return null;
    }
  }
}
