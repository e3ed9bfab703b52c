package dev.headwater.python.environment;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CdkVersionTest {
  @TempDir Path folder;

  static String metadata(String image) {
    return "data:\n  connectorBuildOptions:\n    baseImage: \"" + image + "\"\n";
  }

  private CdkVersion namedIn(String text) throws IOException {
    return CdkVersion.namedIn(Files.writeString(folder.resolve("metadata.yaml"), text));
  }

  @ParameterizedTest
  @CsvSource({
    "docker.io/airbyte/source-declarative-manifest:7.10.1@sha256:0a1b, 7.10.1, 13",
    "airbyte/source-declarative-manifest:6.51.0, 6.51.0, 12",
    "mirror.test:5000/source-declarative-manifest:6.61.5, 6.61.5, 13",
    "source-declarative-manifest:7.8.1.post5.dev22418146992@sha256:0a, 7.8.1.post5.dev22418146992, 13",
    "source-declarative-manifest:7.34.0rc1, 7.34.0rc1, 14",
    "source-declarative-manifest:5.17.0, 5.17.0, 11",
    "source-declarative-manifest:4.6.2, 5.15.0, 11",
    "source-declarative-manifest:latest, 7.28.2, 13",
    "source-declarative-manifest@sha256:0a, 7.28.2, 13",
    "airbyte/python-connector-base:4.0.2@sha256:0a, 7.28.2, 13"
  })
  void theBaseImageNamesTheRelease(String image, String release, int python) throws IOException {
    CdkVersion named = namedIn(metadata(image));
    assertThat(named).hasToString(release);
    assertThat(named.newestPython()).isEqualTo(python);
  }

  @Test
  void aFileThatNamesNoneGivesTheDefault() throws IOException {
    assertThat(CdkVersion.namedIn(folder.resolve("none.yaml"))).isSameAs(CdkVersion.DEFAULT);
    for (String text :
        new String[] {"", "- a list", "data: {connectorBuildOptions: {baseImage: }}"}) {
      assertThat(namedIn(text)).isSameAs(CdkVersion.DEFAULT);
    }
  }

  @Test
  void aFileSavedOnWindowsReadsTheSame() throws IOException {
    String text = metadata("source-declarative-manifest:6.33.1").replace("\n", "\r\n");
    assertThat(CdkVersion.namedIn(Files.writeString(folder.resolve("m.yaml"), text, UTF_16)))
        .hasToString("6.33.1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"7.1.0 --pre", "7.1.0/../..", "7.1.0\\nsix", "7.1.0;os_name", "7.*", ""})
  void aTagThatIsNoReleaseIsRefusedAtItsLine(String tag) {
    assertThatThrownBy(() -> namedIn(metadata("source-declarative-manifest:" + tag)))
        .hasMessageEndingWith(
            "metadata.yaml:3:16: the tag of baseImage must be a release of airbyte-cdk, such as 7.28.2");
  }
}
