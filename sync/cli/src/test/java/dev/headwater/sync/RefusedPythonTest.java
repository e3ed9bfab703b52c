package dev.headwater.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.testing.Result;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RefusedPythonTest {
  private static final String MANIFEST =
      """
      streams:
        - name: plain
          retriever:
            requester: {url: "%s/plain"}
            record_selector: {extractor: {field_path: []}}
        - name: custom
          retriever: {type: CustomRetriever, class_name: source_declarative_manifest.components.R}
      """;
  private static final String FILE =
      "version: 1\nsource: {manifest: manifest.yaml}\ndestination: {to: shop.duckdb}\n";

  @TempDir Path folder;

  @Test
  void aRunFailsUnlessTheStreamThatNeedsPythonIsNotChosen() throws IOException {
    try (MockApi api = new MockApi()) {
      api.on("/plain", call -> Reply.json("[{\"id\": 1}]"));
      Files.writeString(folder.resolve("manifest.yaml"), MANIFEST.formatted(api.url()));
      Files.writeString(folder.resolve("components.py"), "raise SystemExit\n");

      Result all = sync(FILE);

      assertThat(all.exit()).isEqualTo(1);
      assertThat(all.err()).contains("may run no Python", "custom is left out");
      assertThat(sync(FILE + "streams: {plain: {}}\n").exit()).isZero();
    }
  }

  private Result sync(String text) throws IOException {
    Path file = Files.writeString(folder.resolve("shop.connection.yaml"), text);
    return Result.of(Map.of(), List.of("sync", "--connection", file, "--no-python"));
  }
}
