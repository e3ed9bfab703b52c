package dev.headwater.tools.publish;

import static org.assertj.core.api.Assertions.assertThat;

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
    "1.2.3.4, 1, 2, 3, false",
    "1.2., 1, 2, 0, false"
  })
  void whatReadsAsAVersionIsOne(String tag, long major, long minor, long patch, boolean released) {
    assertThat(Version.parse(tag)).isEqualTo(new Version(tag, major, minor, patch, released));
  }

  @ParameterizedTest
  @ValueSource(strings = {"dev", "latest", "20240131", "2024-01-31", "1a2b3c4", "4815162"})
  void namesDatesAndHashesAreNot(String tag) {
    assertThat(Version.parse(tag)).isNull();
  }
}
