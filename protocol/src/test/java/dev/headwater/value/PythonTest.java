package dev.headwater.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PythonTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "0.1",
        "-0.0",
        "2e+23",
        "1e+16",
        "1000000000000000.0",
        "0.0001",
        "1.5e-05",
        "5e-324",
        "12345678.5"
      })
  void printsTheShortestDigitsOfADouble(String text) {
    assertThat(Python.repr(Double.parseDouble(text))).isEqualTo(text);
  }

  @Test
  void printsNestedValues() throws Exception {
    Object value = Json.parse("{\"a\": [1.50, null, true], \"it's\": \"é\\n\\u0000\"}");
    assertThat(Python.str(value)).isEqualTo("{'a': [1.50, None, True], \"it's\": 'é\\n\\x00'}");
  }

  @Test
  void comparesNumbersByValue() {
    assertThat(Python.equal(List.of(1L, true), List.of(new Decimal("1.0"), 1.0))).isTrue();
    assertThat(Python.equal(9007199254740993L, 9007199254740992.0)).isFalse();
    assertThat(Python.equal("1", 1L)).isFalse();
  }

  @Test
  void takesEmptyAndZeroForFalse() {
    assertThat(List.<Object>of("", 0L, new Decimal("0.0"), List.of(), Map.of()))
        .noneMatch(Python::truthy);
    assertThat(List.<Object>of("0", "False", Double.NaN, List.of(0L))).allMatch(Python::truthy);
  }
}
