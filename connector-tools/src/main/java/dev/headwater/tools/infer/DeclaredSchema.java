package dev.headwater.tools.infer;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.inspect.ComponentNode;
import dev.headwater.inspect.StreamNode;
import dev.headwater.schema.JsonSchema;
import dev.headwater.value.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A stream's schema where it is written: in the manifest, or in files beside it.
 *
 * @param parts one for each of its loaders; empty if the stream declares nothing yet
 * @param writeFirst gives the stream its first schema
 */
record DeclaredSchema(
    List<JsonSchema> parts, Function<Map<String, @Nullable Object>, SchemaEdit> writeFirst) {
  /** Throws if the schema is not written anywhere, or cannot be read. */
  static DeclaredSchema of(StreamNode stream, Function<Path, Node> reader) {
    List<ComponentNode> loaders = stream.component().children("schema_loader");
    List<JsonSchema> parts = new ArrayList<>();
    for (ComponentNode loader : loaders) {
      Node schema =
          loader.is("InlineSchemaLoader") ? loader.get("schema") : fileOf(loader, stream, reader);
      boolean inFile = !loader.is("InlineSchemaLoader");
      if (schema instanceof Node.Mapping && (inFile || !schema.children().isEmpty())) {
        parts.add(JsonSchema.ofNode(schema));
      }
    }
    if (!loaders.isEmpty()) {
      return new DeclaredSchema(parts, schema -> writeInto(loaders.get(0), schema));
    }
    Node file = stream.schemaInDefaultFile(reader);
    return new DeclaredSchema(
        file == null ? List.of() : List.of(JsonSchema.ofNode(file)),
        schema -> addLoader(stream, schema));
  }

  private static Node fileOf(ComponentNode loader, StreamNode stream, Function<Path, Node> reader) {
    String written = loader.is("JsonFileSchemaLoader") ? loader.constant("file_path", "") : null;
    if (written == null) {
      throw Failure.config(loader.location(), "this stream's schema is only known during a read");
    }
    return stream.schemaInFile(written, loader.location(), reader);
  }

  /** An empty schema is filled where it is, since a reference may lead there. */
  private static SchemaEdit writeInto(ComponentNode loader, Map<String, @Nullable Object> schema) {
    return loader.get("schema") instanceof Node.Mapping empty
        ? SchemaEdit.add(empty, schema)
        : SchemaEdit.put(loader.node(), "schema", schema);
  }

  private static SchemaEdit addLoader(StreamNode stream, Map<String, @Nullable Object> schema) {
    Map<String, @Nullable Object> loader = Values.objectOf("type", "InlineSchemaLoader");
    loader.put("schema", schema);
    return SchemaEdit.put(stream.component().node(), "schema_loader", loader);
  }
}
