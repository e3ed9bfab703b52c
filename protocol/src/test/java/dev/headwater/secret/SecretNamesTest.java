package dev.headwater.secret;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretNamesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      useHeadersInDisplayName = true,
      textBlock =
          """
          name              | credential | ending | looks | config | request
          api_key           | x          | x      | x     | x      | x
          apiKey            | x          | x      | x     | x      | x
          X-API-Key         | x          | x      | x     | x      | x
          client_secret     | x          | x      | x     | x      | x
          password          | x          | x      | x     | x      | x
          token             | x          | x      | x     | x      | x
          refresh_token     | x          | x      | x     | x      | x
          signing_key       | x          | x      | x     | x      | x
          subscription_key  | x          | x      | x     | x      | x
          page_access_token | x          | x      | x     | x      | x
          Authorization     | x          | -      | x     | x      | x
          bot_token         | -          | x      | x     | x      | x
          jwt               | -          | -      | x     | x      | x
          db_pass           | -          | -      | x     | x      | -
          sshKey            | -          | -      | x     | x      | -
          signature         | -          | -      | x     | x      | x
          secret_name       | -          | -      | x     | x      | x
          token_url         | -          | -      | -     | x      | x
          key               | -          | -      | -     | x      | x
          dbpass            | -          | -      | -     | x      | -
          session_id        | -          | -      | -     | -      | x
          Cookie            | -          | -      | -     | -      | x
          sig               | -          | -      | -     | -      | x
          page_token        | -          | x      | -     | x      | -
          nextToken         | -          | x      | -     | x      | -
          token_type        | -          | -      | -     | x      | -
          sort_key          | -          | -      | -     | x      | -
          primary_key       | -          | -      | -     | x      | -
          Idempotency-Key   | -          | -      | -     | x      | -
          bypass_cache      | -          | -      | -     | x      | -
          author            | -          | -      | -     | -      | -
          cursor            | -          | -      | -     | -      | -
          keyword           | -          | -      | -     | -      | -
          client_id         | -          | -      | -     | -      | -
          start_date        | -          | -      | -     | -      | -
          """)
  void aNameIsEvidenceOfASecret(
      String name, String credential, String ending, String looks, String config, String request) {
    assertThat(
            Stream.of(
                    SecretNames.isCredential(name),
                    SecretNames.endsInSecretWord(name),
                    SecretNames.looksSecret(name),
                    SecretNames.mayBeSecretInConfig(name),
                    SecretNames.mayBeSecretInRequest(name))
                .map(secret -> secret ? "x" : "-"))
        .containsExactly(credential, ending, looks, config, request);
  }
}
