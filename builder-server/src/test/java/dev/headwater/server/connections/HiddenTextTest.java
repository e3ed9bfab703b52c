package dev.headwater.server.connections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Set;
import okio.ByteString;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HiddenTextTest {
  private static final Set<String> OF_SPEC = Set.of("pin");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "config:\n  api_token: s3cr3t # mine\n",
        "config:\r\n  api_token: s3cr3t\r\n  page: 1\r\n",
        "\uFEFFhash_key: 'it''s s3cr3t'\n",
        "config: {pin: \"a\\\"s3cr3t\", page: 1}\n",
        "config: {\"api_key\":\"s3cr3t\"}\n",
        "config: {user: me, password: s3cr3t}\n",
        "config:\n  password: a,b} s3cr3t\n",
        "config:\n  private_key: |\n    BEGIN\n\n    s3cr3t\n  page: 1\n",
        "config:\n  password:\n    s3cr3t\n",
        "config:\n  tokens: [s3cr3t, other]\n",
        "config:\n  a: &t s3cr3t\n  token: *t\n",
        "config:\n  token: ${PREFIX}s3cr3t\n",
        "to: postgresql://etl:p@s3cr3t@db/warehouse\n",
        "database: mysql://etl:s3cr3t@db:3306/shop\n",
        "database: mongodb://etl:s3cr3t@a:27017,b:27017/shop?replicaSet=rs\n",
        "database: mongodb+srv://db/shop?tlsCertificateKeyFilePassword=s3cr3t\n",
        "database: postgresql://etl:my s3cr3t word@db/shop\n",
        "to: postgresql://db/warehouse?user=etl&password=s3cr3t\n",
        "config: {url: 'https://api.test/?api_key=s3cr3t'}\n",
        "alerts: {webhook: https://hooks.test/T0/s3cr3t, max_age: 1h}\n",
        "after: PGPASSWORD=s3cr3t dbt build --token s3cr3t\n",
        "after: \"curl -H 'Authorization: Bearer s3cr3t-s3cr3t' x\"\n",
        "to: postgresql://etl:$s3cr3t@db/warehouse\n",
        "config:\n  password: *s3cr3t\n",
        "config:\n  tokens: [s3cr3t, other]\nbroken: [\n",
        "{config: {tokens: [s3cr3t]}}\n",
        "# api_token: s3cr3t\nversion: 1\n",
        "config: {token: \"s3cr3t\nbroken: [\n",
      })
  void aSecretIsHiddenOnItsLineAndComesBack(String text) {
    HiddenText hidden = hide(text);

    assertThat(hidden.shown()).doesNotContain("s3cr3t").hasLineCount((int) text.lines().count());
    assertThat(hidden.restore(hidden.shown() + "# edited\n", OF_SPEC))
        .isEqualTo(text + "# edited\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "config: {api_token: \"${TOKEN}\", password: '${file:secrets/password}'}\n",
        "config: shop/secrets/config.json\n",
        "to: postgresql://etl:${PASSWORD}@db:5432/warehouse\n",
        "streams:\n  tokens:\n    key: [id]\n    hash: [password]\n  keys: {key: id, cursor: at}\n",
        "defaults:\n  key: id\n",
        "after: dbt build --token $TOKEN --select source:shop+\n",
      })
  void whatIsNoSecretIsShown(String text) {
    assertThat(hide(text).shown()).isEqualTo(text);
  }

  @Test
  void aStandInCannotBeMovedIntoSight() {
    HiddenText hidden = hide("token: s3cr3t\n");

    assertThatThrownBy(() -> hidden.restore(hidden.shown().replace("token", "schema"), OF_SPEC))
        .hasMessageContaining("moved to where it would be shown");
    assertThatThrownBy(() -> hidden.restore("token: __hidden_000000000000__", OF_SPEC))
        .hasMessageContaining("no longer holds");
  }

  private static HiddenText hide(String text) {
    return new HiddenText(
        text, OF_SPEC, secret -> ByteString.encodeUtf8(secret).sha256().substring(0, 6).hex());
  }
}
