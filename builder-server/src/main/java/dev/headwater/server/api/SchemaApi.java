package dev.headwater.server.api;

import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** What records say about a stream's schema. */
public final class SchemaApi {
  private SchemaApi() {}

  @Schema(description = "Records of one stream, with the manifest to compare them with.")
  public record SchemaSample(
      @Schema(description = "The text in the editor.") String text,
      String stream,
      @Schema(description = "Each as JSON text.") List<String> records) {}

  @Schema(description = "A declared schema against records.")
  public record SchemaComparison(
      List<SchemaField> fields,
      @Schema(description = "Why there is no schema to compare with. Every field is then new.")
          @Nullable String problem) {}

  @Schema(description = "A sample proves nothing about a field that is unseen.")
  public enum SchemaFieldStatus {
    UNSEEN,
    FITS,
    NEW,
    MISFIT
  }

  @Schema(description = "One field, as it is declared and as the records have it.")
  public record SchemaField(
      @Schema(description = "Such as lines[].sku, or empty for the record itself.") String path,
      SchemaFieldStatus status,
      @Schema(description = "Its declared type, in words.") @Nullable String declared,
      @Schema(description = "The type of its values, in words.") @Nullable String seen,
      @Schema(description = "Why it is a misfit.") @Nullable String reason) {}

  @Schema(description = "A schema that now holds the records.")
  public record WidenedSchema(
      @Schema(description = "The manifest's new text, which is not saved.") String text,
      @Schema(description = "The schema files that were changed and saved.") List<String> files) {}

  @Schema(description = "A record's time, with the formats that its cursor declares.")
  public record TimeSample(String value, List<String> formats) {}

  @Schema(description = "What a cursor lacks to read a time.")
  public record MissingFormat(
      @Schema(description = "Absent if a declared format reads the value, or no usual one does.")
          @Nullable String format) {}
}
