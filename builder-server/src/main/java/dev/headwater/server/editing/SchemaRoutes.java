package dev.headwater.server.editing;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.failure.Failure;
import dev.headwater.server.api.SchemaApi.MissingFormat;
import dev.headwater.server.api.SchemaApi.SchemaComparison;
import dev.headwater.server.api.SchemaApi.SchemaField;
import dev.headwater.server.api.SchemaApi.SchemaFieldStatus;
import dev.headwater.server.api.SchemaApi.SchemaSample;
import dev.headwater.server.api.SchemaApi.TimeSample;
import dev.headwater.server.api.SchemaApi.WidenedSchema;
import dev.headwater.server.workspace.ManifestFile;
import dev.headwater.server.workspace.Workspace;
import dev.headwater.tools.infer.ComparedField;
import dev.headwater.tools.infer.DatetimeFormats;
import dev.headwater.tools.infer.SchemaUpdate;
import dev.headwater.value.Json;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

@Path("/api")
public class SchemaRoutes {
  private final Workspace workspace;

  SchemaRoutes(Workspace workspace) {
    this.workspace = workspace;
  }

  @POST
  @Path("connectors/{name}/schema/compare")
  @Operation(summary = "Compare a stream's declared schema with records")
  public SchemaComparison compareSchema(@RestPath String name, SchemaSample sample) {
    ManifestFile file = workspace.file(name);
    List<@Nullable Object> records = recordsOf(sample);
    try {
      SchemaUpdate update = new SchemaUpdate(file.path(), sample.text());
      return new SchemaComparison(describe(update.compare(sample.stream(), records)), null);
    } catch (Failure undeclared) {
      return new SchemaComparison(
          describe(SchemaUpdate.fieldsOf(records)), file.shorten(undeclared.reason()));
    }
  }

  @POST
  @Path("connectors/{name}/schema/widen")
  @Operation(summary = "Widen a stream's declared schema to hold records")
  public WidenedSchema widenSchema(@RestPath String name, SchemaSample sample) {
    ManifestFile file = workspace.file(name);
    SchemaUpdate update = new SchemaUpdate(file.path(), sample.text());
    update.widen(sample.stream(), recordsOf(sample));
    return new WidenedSchema(
        update.manifestText(),
        update.saveSchemaFiles().stream().map(saved -> file.shorten(saved.toString())).toList());
  }

  @POST
  @Path("datetime-format")
  @Operation(summary = "Find the datetime format that a cursor lacks for a value")
  public MissingFormat findMissingFormat(TimeSample sample) {
    return new MissingFormat(DatetimeFormats.missingFor(sample.value(), sample.formats()));
  }

  private static List<@Nullable Object> recordsOf(SchemaSample sample) {
    List<@Nullable Object> records = new ArrayList<>();
    for (String record : sample.records()) {
      try {
        records.add(Json.parse(record));
      } catch (JsonProcessingException malformed) {
        throw Failure.config(null, "record " + (records.size() + 1) + " is not JSON");
      }
    }
    return records;
  }

  private static List<SchemaField> describe(List<ComparedField> fields) {
    return fields.stream()
        .map(
            field ->
                new SchemaField(
                    field.path(),
                    SchemaFieldStatus.valueOf(field.status().name()),
                    field.declared(),
                    field.seen(),
                    field.reason()))
        .toList();
  }
}
