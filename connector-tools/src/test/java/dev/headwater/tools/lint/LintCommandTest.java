package dev.headwater.tools.lint;

import static dev.headwater.tools.lint.Sample.CLEAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.tools.testing.Invocation;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Json;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LintCommandTest {
  private static final Sample NO_LOOKBACK = CLEAN.without("lookback_window");

  @TempDir Path folder;

  @Test
  void textExplainsEachRuleOnce() throws IOException {
    Path first = write("a.yaml", NO_LOOKBACK);
    Path second = write("b.yaml", NO_LOOKBACK.without("airbyte_secret"));

    assertThat(lint(first, second).out().replace(folder + "/", ""))
        .isEqualTo(
            """
            a.yaml:28:13: warning: this cursor has no lookback_window [no-lookback]
                A row that the API lists after a newer one falls behind the saved cursor and is never read.
                Set lookback_window to the longest that a row can take to appear.
            b.yaml:8:7: warning: the input "api_key" holds a credential but is not marked as secret [unmarked-secret]
                Its value is shown, stored and logged in the clear.
                Set airbyte_secret: true.
            b.yaml:27:13: warning: this cursor has no lookback_window [no-lookback]
            3 warnings; --fix corrects 1.
            """);
  }

  @Test
  void errorsFailTheCommandAndWarningsOnlyIfStrict() throws IOException {
    Path note = write("note.yaml", CLEAN.plus("definitions: {spare: 1}"));
    Path warning = write("warning.yaml", NO_LOOKBACK);
    Path extension =
        write(
            "extension.yaml",
            CLEAN.with("field_path: [data]", "type: JsonPathExtractor, path: $.data"));

    assertThat(lint("--strict", note, extension).exit()).isZero();
    assertThat(lint(warning).exit()).isZero();
    assertThat(lint("--strict", warning).exit()).isOne();
    assertThat(lint("--portable", extension).exit()).isOne();
    assertThat(lint().exit()).isEqualTo(2);
    assertThat(lint("--format", "xml", note).exit()).isEqualTo(2);
  }

  @Test
  void jsonIsOneArrayAndABadFileDoesNotStopTheOthers() throws IOException {
    Path malformed = write("a.yaml", new Sample("streams: \"orders"));

    Invocation run =
        lint("--format", "json", malformed, folder.resolve("gone"), write("b.yaml", NO_LOOKBACK));

    assertThat(run.exit()).isOne();
    assertThat(run.err()).isEmpty();
    assertThat(run.out().replace(folder + "/", ""))
        .isEqualTo(
            """
            [
              {"file":"a.yaml","line":1,"column":10,"rule":"unreadable","severity":"error","message":"not valid YAML: this quote is never closed. Nothing can be read. Correct the file."},
              {"file":"gone","line":1,"column":1,"rule":"unreadable","severity":"error","message":"the manifest file does not exist. Nothing can be read. Correct the file."},
              {"file":"b.yaml","line":28,"column":13,"rule":"no-lookback","severity":"warning","message":"this cursor has no lookback_window. A row that the API lists after a newer one falls behind the saved cursor and is never read. Set lookback_window to the longest that a row can take to appear."}
            ]
            """);
    assertThat(lint("--format", "json", write("c.yaml", CLEAN)).out()).isEqualTo("[]\n");
  }

  @Test
  void sarifHasUrisAndDoubledBraces() throws IOException {
    Path file = write("my shop.yaml", CLEAN.with("status: all", "status: \"{{ 'all'\""));

    Object log = Json.parse(lint("--format", "sarif", file).out());

    assertThat(FieldPath.parse("version").first(log)).isEqualTo("2.1.0");
    assertThat(FieldPath.parse("runs/*/tool/driver/rules/*/id").values(log))
        .contains("broken-template");
    assertThat(Json.print(FieldPath.parse("runs/*/results/*").values(log)))
        .isEqualTo(
            """
            [{"level":"error","locations":[{"physicalLocation":{"artifactLocation":{"uri":"%smy%%20shop.yaml"},\
            "region":{"startColumn":38,"startLine":19}}}],"message":{"text":"template error: a tag is not closed with }}}}. \
            The stream fails when it reaches the template. Correct the template."},"ruleId":"broken-template"}]\
            """
                .formatted(folder.toUri()));
  }

  @Test
  void fixKeepsTheEncodingTheLineEndsThePermissionsAndLinks() throws IOException {
    Sample defective = CLEAN.without("airbyte_secret").with("lookback_window", "lookback_windw");
    Path file = folder.resolve("m.yaml");
    Path link = Files.createSymbolicLink(folder.resolve("link.yaml"), file);
    for (Charset charset :
        List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
      // Only UTF-8 may come without a byte order mark.
      for (String mark :
          charset.equals(StandardCharsets.UTF_8) ? List.of("", "\uFEFF") : List.of("\uFEFF")) {
        String start = mark + "# Café 🛒\n";
        for (String lineEnd : List.of("\n", "\r\n", "\r")) {
          Files.writeString(file, (start + defective.text()).replace("\n", lineEnd), charset);
          Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));

          assertThat(lint("--fix", link).out().replace(folder + "/", ""))
              .isEqualTo(
                  """
                  link.yaml:9:7: fixed: Add airbyte_secret: true [unmarked-secret]
                  link.yaml:32:7: fixed: Change lookback_windw to lookback_window [unknown-field]
                  No findings.
                  """);
          assertThat(lint("--fix", link).out()).isEqualTo("No findings.\n");
          assertThat(file)
              .hasBinaryContent((start + CLEAN.text()).replace("\n", lineEnd).getBytes(charset));
          assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
              .isEqualTo("rw-r-----");
        }
      }
    }
    assertThat(link).isSymbolicLink();
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("m.yaml", "link.yaml");
  }

  @Test
  void aFileThatChangedMeanwhileIsNotOverwritten() throws IOException {
    Path file = write("m.yaml", NO_LOOKBACK);

    assertThatThrownBy(() -> SourceFiles.save(file, CLEAN.text(), "fixed"))
        .hasMessage("it changed after it was read");
    assertThat(file).hasContent(NO_LOOKBACK.text());
  }

  private Path write(String name, Sample manifest) throws IOException {
    return Files.writeString(folder.resolve(name), manifest.text());
  }

  private static Invocation lint(Object... arguments) {
    return Invocation.of(
        Map.of(), Stream.concat(Stream.of("lint"), Stream.of(arguments)).toArray());
  }
}
