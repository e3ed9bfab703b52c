package dev.headwater.streams;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.run.Context;
import dev.headwater.run.SchemaFiles;
import dev.headwater.template.Template;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Component("A schema in a JSON file inside the manifest's folder.")
record JsonFileSchemaLoader(
    Location location,
    @Field(
            value = "The file, from the manifest's folder. By default schemas/STREAM.json.",
            orElse = "")
        Template filePath)
    implements SchemaLoader {
  @Override
  public Map<String, @Nullable Object> load(Context context) {
    String written = filePath.text(context.scope());
    String path = written.isEmpty() ? SchemaFiles.defaultPath(context.origin().reading()) : written;
    Map<String, @Nullable Object> schema = context.run().schemaFiles().load(path, location);
    if (schema == null) {
      throw Failure.config(
          location,
          "the manifest's folder has no schema file "
              + path
              + (written.isEmpty()
                  ? "; for a schema written here, add type: InlineSchemaLoader"
                  : ""));
    }
    return schema;
  }
}
