package dev.headwater.sync.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** A manifest with the one stream s, and an API on loopback that says what a test tells it to. */
public final class ScriptedApi implements AutoCloseable {
  private final HttpServer server;
  private final Path manifest;
  private volatile Function<String, Answer> answers;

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
  }

  /** The stream has the fields id and at, and also these lines of YAML. */
  public ScriptedApi(Path folder, String... lines) throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          Answer answer = answers.apply(String.valueOf(exchange.getRequestURI().getQuery()));
          if (answer.namesNextPage()) {
            exchange.getResponseHeaders().add("Link", "</s?page=2>; rel=\"next\"");
          }
          List<String> records = answer.records().stream().map(ScriptedSource::json).toList();
          byte[] body = ("{\"data\": " + records + "}").getBytes(UTF_8);
          exchange.sendResponseHeaders(answer.status(), body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    server.start();
    manifest =
        Files.writeString(
            folder.resolve("manifest.yaml"),
            """
            streams:
              - name: s
                retriever:
                  requester: {url: "http://127.0.0.1:%s/s"}
                  record_selector: {extractor: {field_path: [data]}}
                schema_loader:
                  type: InlineSchemaLoader
                  schema: {properties: {id: {type: integer}, at: {type: string}}}
                %s
            """
                .formatted(server.getAddress().getPort(), String.join("\n    ", lines)));
  }

  /** Answers each request by its query, and returns the options that name the source. */
  public List<Object> answers(Function<String, Answer> byQuery) {
    answers = byQuery;
    return List.of("--name", "test", "--manifest", manifest);
  }

  public List<Object> answers(Answer answer) {
    return answers(query -> answer);
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
