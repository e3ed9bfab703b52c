package dev.headwater.secret;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.failure.Location;
import dev.headwater.value.Json;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
  @Test
  void aTextThatWasHarmlessCountsOnceItIsKnownAsASecret() {
    Secrets secrets = new Secrets();
    Location place = new Location("m.yaml", 1, 1);
    secrets.addDerived(place, "first-token", "FIRST-TOKEN");
    assertThat(secrets.values()).isEmpty();

    secrets.add("first-token");
    secrets.addDerived(place, "first-token", "FIRST-TOKEN");
    secrets.addDerived(place, "second-token", "SECOND-TOKEN");
    secrets.addRecent(place, "second-token");
    secrets.addDerived(place, "second-token", "SECOND-TOKEN");

    assertThat(secrets.mask("FIRST-TOKEN SECOND-TOKEN")).isEqualTo("**** ****");
  }

  @Test
  void signaturesCrowdOutOnlyOlderOnesFromTheSamePlace() {
    Secrets secrets = new Secrets();
    secrets.add("the-api-key");
    secrets.addDerived(new Location("m.yaml", 1, 1), "the-api-key", "hashed-once");

    for (int i = 0; i < 5_000; i++) {
      secrets.addRecent(new Location("m.yaml", 2, 1), "signature-" + i + "-end");
    }

    assertThat(secrets.values()).hasSize(Secrets.RECENT_PER_PLACE + 2);
    assertThat(secrets.mask("the-api-key hashed-once signature-4999-end"))
        .isEqualTo("**** **** ****");
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '`',
      value = {
        "it's<\"secret\">, it&#x27;s&lt;&quot;secret&quot;&gt;",
        "Basic dXNlcjpwdw==, dXNlcjpwdw%3D%3D",
        "a b/c&d=é, a+b%2Fc%26d%3D%C3%A9",
        "a b/c&d=é, a%2Bb%252fc%2526d%253d%25c3%25a9",
        "a b/c&d=é, a b\\/c\\u0026d\\u003d\\u00e9",
        "a\u00a0b's, a\\xa0b\\'s",
        "back\\slash, back/slash",
        "back\\slash, back\\\\slash",
        "two\tparts, twoparts",
        "abab, ababababab",
        "open-sesame, b3Blbi1zZXNhbWU=",
        "open-sesame, 6f70656e2d736573616d65"
      })
  void aServersOwnSpellingIsMasked(String secret, String quoted) {
    Secrets secrets = new Secrets();
    secrets.add(secret);

    assertThat(secrets.mask("bad " + quoted + "!")).isEqualTo("bad ****!");
  }

  @Test
  void aVeryLongSecretIsMaskedWhole() {
    StringBuilder key = new StringBuilder("start");
    for (int i = 0; i < 3_000; i++) {
      key.append("/+\n").append(i);
    }
    Secrets secrets = new Secrets();
    secrets.add(key.toString());

    assertThat(secrets.mask(Json.print(key.toString()))).isEqualTo("\"****\"");
  }

  @Test
  void aShortSecretIsMaskedAnywhereButRedactedOnlyAsAWord() {
    Secrets secrets = new Secrets();
    secrets.add(List.of("pin", "open-sesame"));

    assertThat(secrets.mask("spin pin")).isEqualTo("s**** ****");
    assertThat(secrets.redact("spin pin OPEN-SESAME", secret -> "?")).isEqualTo("spin ? ?");
  }

  @Test
  void aConfigsSecretsAreFoundByItsSpecAndByTheirKeys() {
    Map<String, Object> config =
        Map.of("pin", 1234, "dbpass", "line-one-of\nline-two-of", "user", "ann");
    Secrets secrets = new Secrets();

    secrets.add(
        ConfigSecrets.marked(
            Map.of("properties", Map.of("pin", Map.of("airbyte_secret", true))), config));
    secrets.addWithLines(ConfigSecrets.named(config));

    assertThat(secrets.maskValue(List.of(1234, "line-two-of", "ann", true)))
        .isEqualTo(List.of("****", "****", "ann", true));
  }
}
