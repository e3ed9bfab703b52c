package dev.headwater.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchemaFilesTest {
  @AutoClose final Workbench bench = new Workbench();
  @TempDir Path outside;

  private void write(String file, String json) {
    bench.write(file, json.replace('\'', '"').getBytes(UTF_8));
  }

  private String schema(String loader) {
    return Result.show(
        bench.stream(loader)
            .run("discover")
            .succeeded()
            .all("catalog/streams/0/json_schema")
            .get(0));
  }

  @Test
  void aStreamWithoutALoaderUsesItsDefaultFileIfThereIsOne() {
    assertThat(schema("")).isEqualTo("{}");
    write("schemas/items.json", "{'type':'object'}");
    assertThat(schema("")).isEqualTo("{'type':'object'}");
  }

  @Test
  void referencesAreInlined() {
    write(
        "schemas/a.json",
        "{'properties':{'home':{'$ref':'place.json'},'zip':{'$ref':'shared/place.json#/definitions/zip'}}}");
    write(
        "schemas/shared/place.json",
        "{'definitions':{'zip':{'type':'string'}},'properties':{'near':{'$ref':'#'}}}");

    assertThat(schema("schema_loader: {file_path: ./source_shop/schemas/a.json}"))
        .isEqualTo("{'properties':{'home':{'properties':{'near':{}}},'zip':{'type':'string'}}}");
  }

  @Test
  void nothingOutsideTheFolderIsRead() throws IOException {
    Path file = Files.writeString(outside.resolve("x.json"), "{\"title\":\"private\"}");
    Files.createSymbolicLink(bench.folder.resolve("link.json"), file);
    Files.createSymbolicLink(bench.folder.resolve("linked"), outside);
    write("ref.json", "{'$ref':'" + file + "'}");

    for (String path :
        List.of(
            bench.folder.relativize(file).toString(), "link.json", "linked/x.json", "ref.json")) {
      assertThat(bench.stream("schema_loader: {file_path: " + path + "}").run("discover").out())
          .contains("leads out of the manifest's folder")
          .doesNotContain("private\\\"");
    }
  }

  @Test
  void aMissingFileIsNamed() {
    assertThat(
            bench.stream("schema_loader: {type: JsonFileSchemaLoader}")
                .run("discover")
                .errors()
                .get(0))
        .contains("has no schema file schemas/items.json");
  }
}
