package dev.headwater.server.api;

import dev.headwater.server.api.PythonApi.EditedComponents;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** What helps while typing. */
public final class EditingApi {
  private EditingApi() {}

  @Schema(description = "A manifest that need not be saved.")
  public record UnsavedText(@Schema(description = "The text in the editor.") String text) {}

  @Schema(description = "A connector to lint, which need not be saved.")
  public record ValidationRequest(
      @Schema(description = "The manifest in the editor.") String text,
      @Schema(description = "The components.py in the editor. By default the file.")
          @Nullable EditedComponents components) {}

  @Schema(description = "What is wrong with a manifest.")
  public record Validation(
      @Schema(description = "In the order of their lines.") List<Diagnostic> diagnostics,
      @Schema(
              description =
                  "The streams that could be found, with references and $parameters resolved.")
          List<StreamOutline> streams) {}

  @Schema(
      description = "An error is certainly broken, a warning can harm data, and a note is advice.")
  public enum Severity {
    ERROR,
    WARNING,
    NOTE
  }

  @Schema(description = "One finding of lint.")
  public record Diagnostic(
      @Schema(description = "How bad it is.") Severity severity,
      @Schema(description = "The rule's id.") String rule,
      @Schema(description = "What is wrong, without the place.") String message,
      @Schema(description = "What goes wrong for the data, and the cure.") String advice,
      @Schema(description = "Where the key or value at fault starts.") Position position,
      @Schema(description = "An edit for the author to apply.") @Nullable QuickFix fix) {}

  @Schema(description = "An edit of the text that was sent. Offsets count UTF-16 code units.")
  public record QuickFix(
      @Schema(description = "What it does.") String title,
      @Schema(description = "The first offset to replace.") int from,
      @Schema(description = "The offset after the last.") int to,
      @Schema(description = "The new text.") String insert) {}

  @Schema(description = "A stream of a manifest.")
  public record StreamOutline(
      String name,
      @Schema(description = "Where it is defined.") Position position,
      @Schema(description = "Whether it binds without an error.") boolean valid) {}

  @Schema(description = "The names that templates can use.")
  public record TemplateVocabulary(
      @Schema(description = "Variables. Most exist only in some fields.")
          List<TemplateWord> variables,
      @Schema(description = "Functions.") List<TemplateWord> macros,
      @Schema(description = "What may follow a |.") List<TemplateWord> filters) {}

  @Schema(description = "A name to complete.")
  public record TemplateWord(
      String name,
      @Schema(description = "The name with its parameters.") String signature,
      @Schema(description = "What it is, in a line.") @Nullable String description) {}
}
