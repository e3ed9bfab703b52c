package dev.headwater.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileUploaderTest {
  @AutoClose final Workbench bench = new Workbench();
  private final Path staging = bench.folder.resolve("staging");

  private Workbench naming(String name, String more) {
    bench.environment.put("AIRBYTE_STAGING_DIRECTORY", staging.toString());
    bench.api.on("/items", Reply.json("{'data':[{'id':1,'href':'/blob','name':'" + name + "'}]}"));
    return bench.stream(
        """
        file_uploader:
          type: FileUploader
          requester: {url: "API{{ download_target }}"}
          download_target_extractor: {field_path: [href]}
          filename_extractor: "{{ record.name }}"
        """
            + more.indent(2));
  }

  @Test
  void aRecordRefersToItsFile() {
    byte[] content = {0, -1, 31, -117};
    bench.api.on("/blob", new Reply(200, content));
    Result result = naming("/a/b.bin", "").read().succeeded();

    assertThat(result.ids()).containsExactly("1");
    assertThat(Result.show(result.all("record/file_reference")))
        .isEqualTo(
            "[{'staging_file_url':'staging/items/a/b.bin','source_file_relative_path':'items/a/b.bin','file_size_bytes':4}]");
    assertThat(staging.resolve("items/a/b.bin")).hasBinaryContent(content);
    assertThat(bench.run("discover").all("catalog/streams/0/is_file_based")).containsExactly(true);
  }

  @Test
  void theContentMayLieInsideJson() {
    bench.api.on("/blob", Reply.json("{'text':'hello'}"));
    naming("a.txt", "file_extractor: {field_path: [text]}").read().succeeded();

    assertThat(staging.resolve("items/a.txt")).hasContent("hello");
  }

  @ParameterizedTest
  @ValueSource(strings = {"../../out/x", "../other/x", "link/x", "."})
  void noNameLeadsOutOfTheStreamsFolder(String name) throws IOException {
    Path outside = Files.createDirectories(bench.folder.resolve("out"));
    Files.createSymbolicLink(
        Files.createDirectories(staging.resolve("items")).resolve("link"), outside);
    bench.api.on("/blob", Reply.status(200, "x"));
    Result result = naming(name, "").read();

    assertThat(result.errors().get(0)).contains("does not lead to a file inside");
    assertThat(result.records()).isEmpty();
    assertThat(outside).isEmptyDirectory();
  }
}
