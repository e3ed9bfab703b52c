package dev.headwater.tools.publish;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.tools.demo.DemoShop;
import dev.headwater.tools.testing.Invocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What stops a publication before any registry answers. Every address here is a closed port. */
class RefusalsIT {
  private static final String SHOP = DemoShop.manifestText();

  @TempDir Path folder;
  private String closed;

  @BeforeEach
  void findClosedPort() throws IOException {
    closed = Host.closedAddress();
  }

  @Test
  void anUnreachableRegistry() throws IOException {
    assertThat(refusal(SHOP))
        .isEqualTo(
            "cannot reach the registry %s: the connection was refused; check the host, the port and any proxy",
            closed);
  }

  @Test
  void aBaseThatCannotBePulledSuggestsTheLocalOne() throws IOException {
    assertThat(
            run(
                write("manifest.yaml", SHOP),
                closed + "/shop:1.0.0",
                "--tar=" + folder.resolve("shop.tar")))
        .startsWith(
            "the base %s/jre:17 cannot be pulled: cannot reach the registry".formatted(closed))
        .endsWith("On Linux, --base local builds on this machine's Java instead");
    assertThat(folder.resolve("shop.tar")).doesNotExist();
  }

  @Test
  void aNameWithoutAVersionOrWithAScheme() throws IOException {
    Path manifest = write("manifest.yaml", SHOP);

    assertThat(run(manifest, closed + "/shop", "--insecure"))
        .startsWith("the image needs a version as its tag");
    assertThat(run(manifest, "https://" + closed + "/shop:1.0.0", "--insecure"))
        .startsWith("the image must be a name in lower case with no https://");
  }

  @Test
  void anInvalidStreamOrCheck() throws IOException {
    assertThat(refusal(SHOP.replace("type: OffsetIncrement", "type: OffsetIncremen")))
        .matches(
            "manifest.yaml:\\d+:19: unknown pagination_strategy \"OffsetIncremen\"; did you mean OffsetIncrement\\?");
    assertThat(refusal(SHOP.replace("[products]\n\nstreams", "[product]\n\nstreams")))
        .isEqualTo(
            "manifest.yaml:25:18: the manifest has no stream \"product\"; did you mean products?");
  }

  @Test
  void aStreamWhosePluginIsNotGiven() throws IOException {
    assertThat(refusal(Files.readString(Path.of("../examples/plugin/manifest.yaml"))))
        .contains("no --plugin supplies it");
  }

  @Test
  void aStreamWithNoSchema() throws IOException {
    assertThat(refusal(SHOP.replace("$ref: \"#/schemas/reviews\"", "type: object")))
        .contains("no schema lists the fields of reviews, and destinations drop");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "# was: sk/live+4f9a1c7e2b6d",
        "metadata: {url: 'https://a.example/?key=sk%2Flive%2B4f9a1c7e2b6d'}",
        "metadata: {escaped: \"\\x73k/live+4f9a1c7e2b6d\"}"
      })
  void aTestSecretInTheManifest(String line) throws IOException {
    Files.writeString(
        write("secrets/staging.json", ""), "{\"api_token\": \"sk/live+4f9a1c7e2b6d\"}", UTF_16);

    assertThat(refusal(line + "\n" + SHOP))
        .startsWith("manifest.yaml:1:")
        .endsWith(
            "this holds the value of api_token in secrets/staging.json, which anyone who pulls the image could read; take it from the config instead");
  }

  @Test
  void aSecretThatTheSpecDoesNotMarkButNotOtherValues() throws IOException {
    write(
        "secrets/config.json",
        "{\"base_url\": \"http://127.0.0.1:8099\", \"api_token\": \"x\", \"password\": \"hunter2\"}");

    assertThat(refusal(SHOP)).startsWith("cannot reach");
    assertThat(refusal("# hunter2\n" + SHOP))
        .contains("the value of password in secrets/config.json");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          config.json | {"api_token": "4f9a1c7e2b6d8053"} | Basic bWU6NGY5YTFjN2UyYjZkODA1Mw==
          config.json | {"api_token": "{\\"private_key\\": \\"4f9a1c7e2b6d8053\\"}"} | 4f9a1c7e2b6d8053
          config.json | {"secret_key": "4f9a1c7e2b6d8053"} | 4f9a1c7e2b6d8053
          .env.local  | KEY=4f9a1c7e2b6d80534f9a1c7e | 4f9a1c7e2b6d80534f9a1c7e
          """)
  void aSecretInAnotherFormOrPlace(String file, String content, String pasted) throws IOException {
    write("secrets/" + file, content);

    assertThat(refusal("# " + pasted + "\n" + SHOP))
        .startsWith("manifest.yaml:1:1: this holds the value of");
  }

  @Test
  void secretsThatCannotBeListed() throws IOException {
    Path secrets = Files.createDirectory(folder.resolve("secrets"));
    Files.createSymbolicLink(secrets.resolve("again"), secrets);

    assertThat(refusal(SHOP)).startsWith("publishing failed: ").endsWith("secrets/again");
  }

  @Test
  void aSchemaFromSecretsEvenThroughALinkOrACopy() throws IOException {
    String schema = "{\"properties\": {\"id\": {}}, \"api_token\": \"4f9a1c7e2b6d8053\"}";
    Path secret = write("secrets/config.json", schema);
    String manifest = SHOP.replaceFirst("type: InlineSchemaLoader", "file_path: FILE");
    Files.createSymbolicLink(folder.resolve("link.json"), secret);
    write("copy.json", schema);

    assertThat(refusal(manifest.replace("FILE", "secrets/config.json")))
        .isEqualTo("secrets/config.json: nothing from secrets/ may enter an image");
    assertThat(refusal(manifest.replace("FILE", "link.json")))
        .isEqualTo("link.json: nothing from secrets/ may enter an image");
    assertThat(refusal(manifest.replace("FILE", "copy.json")))
        .startsWith("copy.json:1:1: this holds the value");
  }

  @Test
  void unreadableSecretsAreNotQuoted() throws IOException {
    write("secrets/config.json", "{\"api_token\": hunter2}");

    assertThat(refusal(SHOP)).contains("repair or delete it").doesNotContain("hunter2");
  }

  private String refusal(String manifest) throws IOException {
    return run(write("manifest.yaml", manifest), closed + "/shop:1.0.0", "--insecure");
  }

  private String run(Path manifest, String image, String option) {
    Invocation result =
        Invocation.of(
            Map.of("HOME", folder.toString()),
            "publish",
            "--manifest",
            manifest,
            "--image",
            image,
            "--base",
            closed + "/jre:17",
            option);
    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.err()).hasLineCount(1).startsWith("error: ");
    return result.err().substring("error: ".length()).replace(folder + "/", "").strip();
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }
}
