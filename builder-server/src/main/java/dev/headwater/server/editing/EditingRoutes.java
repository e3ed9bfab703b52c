package dev.headwater.server.editing;

import dev.headwater.inspect.Manifests;
import dev.headwater.inspect.TemplateLanguage;
import dev.headwater.server.api.EditingApi.Diagnostic;
import dev.headwater.server.api.EditingApi.QuickFix;
import dev.headwater.server.api.EditingApi.Severity;
import dev.headwater.server.api.EditingApi.StreamOutline;
import dev.headwater.server.api.EditingApi.TemplateVocabulary;
import dev.headwater.server.api.EditingApi.TemplateWord;
import dev.headwater.server.api.EditingApi.Validation;
import dev.headwater.server.api.EditingApi.ValidationRequest;
import dev.headwater.server.workspace.ManifestFile;
import dev.headwater.server.workspace.PythonGate;
import dev.headwater.tools.lint.Finding;
import dev.headwater.tools.lint.Fix;
import dev.headwater.tools.lint.Linter;
import dev.headwater.tools.lint.Report;
import dev.headwater.value.Json;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jboss.resteasy.reactive.RestPath;

@Path("/api")
public class EditingRoutes {
  private final PythonGate python;

  EditingRoutes(PythonGate python) {
    this.python = python;
  }

  @GET
  @Path("schema")
  @Operation(summary = "Get the JSON Schema of manifests")
  @Produces(MediaType.APPLICATION_JSON)
  @APIResponse(
      responseCode = "200",
      description = "A draft 7 schema.",
      content =
          @Content(
              schema = @Schema(type = SchemaType.OBJECT, additionalProperties = Schema.True.class)))
  public String getSchema() {
    return Json.print(Manifests.jsonSchema());
  }

  @GET
  @Path("templates")
  @Operation(summary = "List the variables, macros and filters of templates")
  public TemplateVocabulary getTemplateVocabulary() {
    return new TemplateVocabulary(
        words(TemplateLanguage.variables()),
        words(TemplateLanguage.macros()),
        words(TemplateLanguage.filters()));
  }

  @POST
  @Path("connectors/{name}/validate")
  @Operation(summary = "Lint a manifest, without any request")
  public Validation validate(@RestPath String name, ValidationRequest request) {
    return lint(python.toInspect(name, request.components()), request.text());
  }

  static Validation lint(ManifestFile file, String text) {
    int start = text.startsWith("\uFEFF") ? 1 : 0;
    Report report =
        new Linter(false, file.plugins()).lint(text.substring(start), file.path().toString());
    return new Validation(
        report.findings().stream().map(finding -> describe(finding, file, start)).toList(),
        report.streams().stream()
            .map(
                stream ->
                    new StreamOutline(
                        stream.name(), file.position(stream.location()), stream.binds()))
            .toList());
  }

  private static Diagnostic describe(Finding finding, ManifestFile file, int start) {
    Fix fix = finding.fix();
    return new Diagnostic(
        Severity.valueOf(finding.rule().severity().name()),
        finding.rule().id(),
        file.shorten(finding.detail()),
        finding.rule().advice(),
        file.position(finding.location()),
        fix == null
            ? null
            : new QuickFix(fix.title(), start + fix.start(), start + fix.end(), fix.replacement()));
  }

  private static List<TemplateWord> words(List<TemplateLanguage.Word> words) {
    return words.stream()
        .map(word -> new TemplateWord(word.name(), word.signature(), word.description()))
        .toList();
  }
}
