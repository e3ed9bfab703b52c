package dev.headwater.tools.publish;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VersionTest {
  @ParameterizedTest
  @CsvSource({
    "0.2, 0, 2, 0, true",
    "3, 3, 0, 0, true",
    "v3, 3, 0, 0, true",
    "V1.2.3, 1, 2, 3, true",
    "2-rc.1, 2, 0, 0, false",
    "0.2-beta, 0, 2, 0, false",
    "1.2.0rc1, 1, 2, 0, false",
    "1.2.3.4, 1, 2, 3, true",
    "1.2., 1, 2, 0, false"
  })
  void whatReadsAsAVersionIsOne(String tag, long major, long minor, long patch, boolean released) {
    assertThat(Version.parse(tag))
        .extracting(Version::major, Version::minor, Version::patch, Version::released)
        .containsExactly(major, minor, patch, released);
  }

  @Test
  void onlyAWholeSemanticVersionIsFixed() {
    assertThat(List.of("1.2.0", "v1.2.0", "2.0.0-rc.1")).allMatch(Version::isFixed);
    assertThat(List.of("v1", "0.2", "1.2-slim", "V1.2.3", "1.2.3.4", "dev"))
        .noneMatch(Version::isFixed);
  }

  @ParameterizedTest
  @CsvSource({
    "v1,      0.9.0 1.0.0 1.4.2 2.0.0,    1.4.2",
    "v1,      1.0.0 1.4.2 v1,             v1",
    "1.4,     1.4.0 1.4.2 1.5.0,          1.4.2",
    "0.2,     0.1.0 1.0.0,                0.1.0",
    "0.2.1,   0.1.0 0.2,                  0.2",
    "1.0.1,   v1 1.0 1.0.0 1.4.2,         1.0.0",
    "1.2.3.5, 1.2.3.4,                    1.2.3.4",
    "2.0.0-b, 1.0.0 2.0.0-b 2.0.0,        1.0.0",
    "dev,     1.0.0 2.0.0 3.0.0-rc.1,     2.0.0"
  })
  void aTagIsComparedWithWhatItsUsersHave(String tag, String published, String previous) {
    List<Version> versions = Stream.of(published.split(" ")).map(Version::parse).toList();

    assertThat(Version.previous(tag, versions)).isEqualTo(Version.parse(previous));
  }

  @ParameterizedTest
  @ValueSource(strings = {"dev", "latest", "20240131", "2024-01-31", "1a2b3c4", "4815162"})
  void namesDatesAndHashesAreNot(String tag) {
    assertThat(Version.parse(tag)).isNull();
  }
}
