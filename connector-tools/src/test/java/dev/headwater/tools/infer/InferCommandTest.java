package dev.headwater.tools.infer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.tools.testing.Invocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InferCommandTest {
  private static final String MANIFEST =
      """
      spec: {connection_specification: {properties: {token: {airbyte_secret: true}}}}
      streams:
        - name: items
          retriever:
            requester: {url: "{{ config.url }}/items"}
            record_selector: {extractor: {field_path: []}}
          schema_loader:
            type: InlineSchemaLoader
            schema:
              properties:
                id: {type: integer} # The key
        - name: tags
          retriever:
            requester: {url: "{{ config.url }}/tags"}
            record_selector: {extractor: {field_path: []}}
      """;

  private final MockApi api = new MockApi();
  @TempDir Path folder;

  @BeforeEach
  void prepare() throws IOException {
    api.on("/items", call -> Reply.json("[{'id':1,'price':1.50},{'id':'x'}]"));
    api.on("/tags", call -> Reply.json("[]"));
    Files.writeString(folder.resolve("m.yaml"), "\uFEFF" + MANIFEST);
    Files.writeString(
        folder.resolve("c.yaml"), "{url: '" + api.url() + "', token: " + "s3cret".repeat(9) + "}");
  }

  @AfterEach
  void stop() {
    api.close();
  }

  private Invocation infer(String... options) {
    Stream<String> files =
        Stream.of("infer", "--manifest", folder + "/m.yaml", "--config", folder + "/c.yaml");
    return Invocation.in(folder, Stream.concat(files, Stream.of(options)).toArray(String[]::new));
  }

  @Test
  void itOnlyReportsUnlessAskedToWrite() {
    assertThat(infer())
        .isEqualTo(
            new Invocation(
                1,
                """
                items: 2 fields differ in 2 records
                  ~ id: "x" is not of the type integer
                  + price: number (big_number)
                tags: there are no records to compare with
                Run again with --write to update the schemas.
                """,
                ""));
    assertThat(folder.resolve("m.yaml")).hasContent("\uFEFF" + MANIFEST);
  }

  @Test
  void afterWritingTheSchemasFit() {
    Invocation written = infer("--write");

    assertThat(written.exit()).isZero();
    assertThat(written.out()).endsWith("Updated m.yaml\n");
    assertThat(folder.resolve("m.yaml"))
        .content()
        .startsWith("\uFEFFspec")
        .contains(
            "id: {type: [integer, string]} # The key\n          price: {type: [number, \"null\"], airbyte_type: big_number}\n");
    assertThat(infer("--stream", "items"))
        .isEqualTo(new Invocation(0, "items: the schema fits 2 records\n", ""));
  }

  @Test
  void scriptsGetJson() {
    assertThat(
            infer("--stream", "items", "--limit", "1", "--format", "json").out().replace('"', '\''))
        .isEqualTo(
            "{'streams':[{'name':'items','records':1,'fields':["
                + "{'path':'id','status':'fits','declared':'integer','seen':'integer','reason':null},"
                + "{'path':'price','status':'new','declared':null,'seen':'number (big_number)','reason':null}"
                + "],'omitted':[],'doubts':[],'failure':null,'problem':null}],'written':[]}\n");
  }

  @Test
  void aStreamThatFailsDoesNotStopTheOthers() {
    api.on("/items", call -> Reply.status(404, "{}"));
    api.on("/tags", call -> Reply.json("[{'name':'new'}]"));

    Invocation done = infer("--write");

    assertThat(done.exit()).isEqualTo(1);
    assertThat(done.out()).contains("items: the read failed: ", "404", "  + name: string\n");
    assertThat(folder.resolve("m.yaml")).content().contains("name: {type: [string, \"null\"]}");
  }

  @Test
  void aSecretInARecordIsNeitherPrintedNorWritten() throws IOException {
    api.on("/items", call -> Reply.json("[{'id':'" + "s3cret".repeat(9) + "'}]"));
    Files.writeString(folder.resolve("m.yaml"), MANIFEST.replace("type: integer", "enum: [a]"));

    assertThat(infer("--write").out()).contains("is not in the enum").doesNotContain("s3cret");
    assertThat(folder.resolve("m.yaml")).content().doesNotContain("s3cret");
  }

  @Test
  void aFieldThatCannotBeDeclaredIsNamed() {
    api.on("/items", call -> Reply.json("[{'id':1,'owner':{'$ref':'a'}},{'owner':{'$ref':'b'}}]"));

    assertThat(infer("--write").out()).containsOnlyOnce("  ! owner.$ref: left out, since");
  }

  @Test
  void badOptionsAreRefusedBeforeAnyRequest() {
    assertThat(infer("--limit", "0").err()).isEqualTo("error: --limit must be at least 1, not 0\n");
    Invocation unknown = infer("--stream", "itemz");
    assertThat(unknown.exit()).isEqualTo(2);
    assertThat(unknown.err()).contains("did you mean items?");
    assertThat(api.calls()).isEmpty();
  }
}
