package dev.headwater.template;

import static dev.headwater.template.Templates.EMPTY;
import static dev.headwater.template.Templates.template;
import static dev.headwater.template.Templates.withRecord;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.template.python.AttributeSource;
import dev.headwater.value.Decimal;
import dev.headwater.value.Json;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TemplateTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          -7                                => -7
          ` 1.50 `                          => 1.50
          123456789012345678901234567890    => 123456789012345678901234567890
          True                              => true
          None                              => null
          '7'                               => "7"
          'a' "b\\x41"                      => "abA"
          [1e3, 0x1F, (1,), {2}, -.5,]      => [1e3,31,[1],[2],-0.5]
          {2: None, True: 'a', None: []}    => {"2":null,"true":"a","null":[]}
          """)
  void readsLiterals(String text, String json) {
    assertThat(Json.print(Template.literal(text))).isEqualTo(json);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "007",
        "12e3",
        "+1555",
        "1_000",
        "0x1F",
        "42 #vip",
        "1,2",
        "(1)",
        "1.",
        "true",
        "[null]",
        "2024-01-01",
        "[1",
        "\n  [1]"
      })
  void leavesOtherTextAlone(String text) {
    assertThat(Template.literal(text)).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"{{ record.n }}", " {% if true %}{{ record.n }}{% endif %}\n"})
  void aCopiedNumberKeepsItsDigits(String source) {
    assertThat(template(source).value(withRecord("{\"n\": 1.50E-7}")))
        .isEqualTo(new Decimal("1.50E-7"));
  }

  @Test
  void aValueThatHoldsADateIsText() {
    assertThat(template("{{ [today_utc()] }}").value(EMPTY))
        .isEqualTo("[datetime.date(2024, 3, 31)]");
  }

  @Test
  void textIsVerbatim() {
    assertThat(template("{{ record.key }}").text(withRecord("{\"key\": \"'1.10'\"}")))
        .isEqualTo("'1.10'");
    assertThat(template("{{ 7 | string }}").text(EMPTY)).isEqualTo("7");
    assertThat(template("a\r\nb\n").text(EMPTY)).isEqualTo("a\nb");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{{ record.a }}", "{{ record.a.b }}"})
  void whatIsMissingCanBeEmpty(String source) {
    Scope scope = withRecord("{}");
    assertThat(template(source).textOrEmpty(scope)).isEmpty();
    assertThat(template(source).valueOrNull(scope)).isNull();
    assertThat(template(source).textOrList(scope)).isNull();
    assertThat(template(source).test(scope)).isFalse();
  }

  @Test
  void aQueryValueIsTextOrAListOfScalars() {
    assertThat(template("{{ [1, 'a'] }}").textOrList(EMPTY)).isEqualTo(List.of(1L, "a"));
    assertThat(template("1.10").textOrList(EMPTY)).isEqualTo("1.10");
    assertThat(template("'a'").textOrList(EMPTY)).isEqualTo("a");
    assertThat(template("[{\"a\":1}]").textOrList(EMPTY)).isEqualTo("[{\"a\":1}]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          {{ '123' }}                               => "123"
          {{ 123 }}                                 => 123
          {{ 123 | string }}                        => "123"
          {% if true %} {{ '1.50' }} {% endif %}    => "1.50"
          {{ {}.next }}                             => null
          {{ today_utc() }}                         => "2024-03-31"
          {{ 1 }}{{ 2 }}                            => 12
          """)
  void aPageTokenKeepsItsType(String source, String json) {
    assertThat(Json.print(template(source).evaluated(EMPTY))).isEqualTo(json);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "false", "{{ 1 > 2 }}", "{{ '0' }}", "{{ 0.0 }}", " {{ [] }} ", "{{ {} }}"})
  void falseConditions(String source) {
    assertThat(template(source).test(EMPTY)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"{{ none }}", "no", " ", "{{ [0] }}", "{{ [] | select }}"})
  void trueConditions(String source) {
    assertThat(template(source).test(EMPTY)).isTrue();
  }

  @Test
  void aTypeErrorInAConditionIsTrueAndWarnsOnce() {
    List<String> warnings = new ArrayList<>();
    Scope scope = Scope.root(Templates.CLOCK, warnings::add);
    Template condition = template("{% if 'next' in none %}False{% endif %}");
    assertThat(List.of(condition.test(scope), condition.test(scope))).containsOnly(true);
    assertThat(warnings)
        .containsExactly(
            "orders.yaml:4:9: template error: expected something to iterate over, but got NoneType; the condition counts as true");
  }

  @Test
  void seesParametersAndTheAliasesOfTheSlice() {
    Template template =
        template("{{ parameters.name }} {{ stream_partition.id }} {{ stream_interval.id }}");
    assertThat(template.text(EMPTY.with("stream_slice", Map.of("id", 1L)))).isEqualTo("orders 1 1");
    assertThat(template.mentions("stream_slice")).isTrue();
    assertThat(template.mentions("id")).isFalse();
  }

  @Test
  void anAttributeWinsAfterADotAndAKeyInBrackets() {
    Scope scope =
        EMPTY.with(
            "slice", new LookupOnly(Map.of("a", "key"), Map.of("a", "attribute", "b", "other")));
    assertThat(template("{{ slice.a }} {{ slice['a'] }} {{ slice['b'] }}").text(scope))
        .isEqualTo("attribute key other");
  }

  @Test
  void changesReachNeitherTheScopeNorALazyViewsOtherKeys() {
    Scope scope =
        EMPTY.with("response", new LookupOnly(Map.of("rows", List.of(Map.of("a", 1L))), Map.of()));
    Template template =
        template(
            "{% for row in response.rows %}{% set _ = row.update(a=row.a + 1) %}{% endfor %}{{ response.rows }}");
    assertThat(List.of(template.text(scope), template.text(scope))).containsOnly("[{'a': 2}]");
  }

  /** A view that fails if it is read as a whole. */
  private static final class LookupOnly extends AbstractMap<String, Object>
      implements AttributeSource {
    private final Map<String, Object> keys;
    private final Map<String, Object> attributes;

    LookupOnly(Map<String, Object> keys, Map<String, Object> attributes) {
      this.keys = keys;
      this.attributes = attributes;
    }

    @Override
    public Object get(Object key) {
      return keys.get(key);
    }

    @Override
    public boolean containsKey(Object key) {
      return keys.containsKey(key);
    }

    @Override
    public Set<Map.Entry<String, Object>> entrySet() {
      throw new AssertionError("the whole view was read");
    }

    @Override
    public Map<String, Object> attributes() {
      return attributes;
    }
  }
}
