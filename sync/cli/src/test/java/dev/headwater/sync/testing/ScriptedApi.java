package dev.headwater.sync.testing;

import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** A manifest with the one stream s, and an API on loopback that says what a test tells it to. */
public final class ScriptedApi implements AutoCloseable {
  private final MockApi api = new MockApi();
  private final Path manifest;

  /** A page. If it names a next one, which the manifest cannot follow, the read is in doubt. */
  public record Answer(int status, boolean namesNextPage, List<String> records) {
    public static Answer whole(String... records) {
      return new Answer(200, false, List.of(records));
    }

    public static Answer cutShort(String... records) {
      return new Answer(200, true, List.of(records));
    }

    public static Answer refusal() {
      return new Answer(400, false, List.of());
    }

    private Reply reply() {
      Reply reply =
          Reply.status(
              status, "{\"data\": " + records.stream().map(ScriptedSource::json).toList() + "}");
      return namesNextPage ? reply.header("Link", "</s?page=2>; rel=\"next\"") : reply;
    }
  }

  /** The stream has the fields id and at, and also these lines of YAML. */
  public ScriptedApi(Path folder, String... lines) throws IOException {
    manifest =
        Files.writeString(
            folder.resolve("manifest.yaml"),
            """
            streams:
              - name: s
                retriever:
                  requester: {url: "%s/s"}
                  record_selector: {extractor: {field_path: [data]}}
                schema_loader:
                  type: InlineSchemaLoader
                  schema: {properties: {id: {type: integer}, at: {type: string}}}
                %s
            """
                .formatted(api.url(), String.join("\n    ", lines)));
  }

  /** Answers each request by its query, and returns the options that name the source. */
  public List<Object> answers(Function<String, Answer> byQuery) {
    api.on("/s", call -> byQuery.apply(String.valueOf(call.url().query())).reply());
    return List.of("--name", "test", "--manifest", manifest);
  }

  public List<Object> answers(Answer answer) {
    return answers(query -> answer);
  }

  @Override
  public void close() {
    api.close();
  }
}
