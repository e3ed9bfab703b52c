package dev.headwater.tools.lint;

import static dev.headwater.tools.lint.Sample.CLEAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Headwater's additions to the language lint clean, and are each named by {@code --portable}. */
class AdditionsTest {
  private static final String AUTHENTICATOR = "type: BearerAuthenticator, api_token";
  private static final String TOKEN_CURSOR =
      "incremental_sync: {type: TokenCursor, token: \"{{ response.seq }}\"}\n";
  private static final Sample BY_TOKEN =
      new Sample(
          CLEAN.text().replaceFirst("(?s)incremental_sync:.*field_name: to}\n", TOKEN_CURSOR));
  private static final Sample HMAC =
      CLEAN.with("status: all", "status: \"{{ 'a' | hmac(config.get('api_key', ',')) }}\"");

  static Stream<Arguments> additions() {
    return Stream.of(
        arguments(
            "ScalarExtractor", CLEAN.with("field_path:", "type: ScalarExtractor, field_path:")),
        arguments("MapExtractor", CLEAN.with("field_path:", "type: MapExtractor, field_path:")),
        arguments("TableExtractor", CLEAN.with("field_path:", "type: TableExtractor, field_path:")),
        arguments(
            "stop_condition",
            CLEAN.with("page_size: 3", "page_size: 3, stop_condition: \"{{ response.last }}\"")),
        arguments(
            "TokenCursor", BY_TOKEN.with("status: all", "since: \"{{ stream_slice.token }}\"")),
        arguments(
            "MarkDeleted",
            CLEAN.before(
                "schema_loader",
                "transformations: [{type: MarkDeleted, condition: \"{{ record.gone }}\"}]")),
        arguments(
            "timezone",
            CLEAN
                .with("%SZ", "%S")
                .with(":00Z", ":00")
                .before("lookback_window", "timezone: Asia/Tokyo")),
        arguments(
            "skip_rows",
            CLEAN.before("record_selector", "decoder: {type: CsvDecoder, skip_rows: 1}")),
        arguments(
            "column_names",
            CLEAN.before("record_selector", "decoder: {type: CsvDecoder, column_names: [id]}")),
        arguments(
            "AwsSigV4Authenticator",
            CLEAN.with(
                AUTHENTICATOR,
                "type: AwsSigV4Authenticator, access_key_id: a, region: r, service: s3, secret_access_key")),
        arguments(
            "OAuth1Authenticator",
            CLEAN.with(
                AUTHENTICATOR, "type: OAuth1Authenticator, consumer_key: a, consumer_secret")),
        arguments(
            "ClientCertificate",
            CLEAN.before(
                "request_parameters",
                "client_certificate: {type: ClientCertificate, certificate: a, private_key: \"{{ config.api_key }}\"}")),
        arguments("hmac", HMAC.with("','))", "','), 'sha512')")),
        arguments("hmac", HMAC.with("','))", "','), encoding='base64')")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("additions")
  void anAdditionIsNamedOnlyAsNotPortable(String name, Sample sample) {
    assertThat(sample.lint()).isEmpty();
    assertThat(Sample.describe(sample.findings(true)))
        .anySatisfy(finding -> assertThat(finding).contains(name, "is Headwater's own"));
  }

  @Test
  void aFieldThatChangesTheRecordsIsMoreThanANote() {
    Sample sample = CLEAN.before("record_selector", "decoder: {type: CsvDecoder, skip_rows: 1}");

    assertThat(Sample.describe(sample.findings(true)))
        .singleElement()
        .asString()
        .contains("portable-data-loss: \"skip_rows\"");
  }

  @Test
  void whatAirbyteHasTooIsPortable() {
    assertThat(HMAC.findings(true)).isEmpty();
    assertThat(HMAC.with("','))", "','), 'sha256')").findings(true)).isEmpty();
    assertThat(CLEAN.before("lookback_window", "$parameters: {timezone: local}").findings(true))
        .isEmpty();
  }

  @Test
  void aTokenMustBeSent() {
    assertThat(BY_TOKEN.lint()).singleElement().asString().contains("cursor-not-sent");
  }
}
