package dev.headwater.sync.capture.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.sync.capture.database.Settings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MysqlLoginTest {
  @Test
  void aPasswordNeedsNoEscapes() {
    MysqlLogin login = MysqlLogin.parse("mysql://etl:p@s/s:w+%zz%21@db:3307/my%20shop", "other");
    assertThat(login.user()).isEqualTo("etl");
    assertThat(login.password()).isEqualTo("p@s/s:w+%zz!");
    assertThat(login).hasToString("db:3307/my shop");
  }

  @Test
  void thePasswordMayComeFromTheEnvironment() {
    MysqlLogin login =
        new MysqlServer(settings("mariadb://etl@[::1]/shop"), Map.of("MYSQL_PWD", "secret"))
            .login();
    assertThat(login.password()).isEqualTo("secret");
    assertThat(login).hasToString("[::1]:3306/shop");
  }

  @Test
  void aFileOfAuthoritiesTurnsVerificationOn() {
    assertThat(MysqlLogin.parse("mysql://etl@db/shop?ssl-ca=/ca.pem", null).tls())
        .isEqualTo(MysqlLogin.TlsMode.VERIFY_CA);
  }

  @Test
  void aRefusalQuotesNothing() {
    Map.of(
            "mysql://etl:secret@db", "must look like mysql://user@host:3306/database",
            "mysql://etl:secret@db:99999/shop", "needs a port from 1 to 65535",
            "mysql://etl@db/shop?allowLocalInfile=secret",
                "takes no other parameters than ssl-mode and ssl-ca",
            "mysql://etl@db/shop?ssl-mode=secret",
                "takes disabled, preferred, required, verify_ca or verify_identity as its ssl-mode",
            "mysql://etl@db/shop?ssl-mode=required&ssl-ca=secret",
                "has ssl-ca, which needs the ssl-mode verify_ca or verify_identity")
        .forEach(
            (url, reason) ->
                assertThatThrownBy(() -> MysqlLogin.parse(url, null))
                    .hasMessage("the source's URL " + reason));
  }

  static Settings settings(String url) {
    return new Settings(
        url, null, List.of(), null, true, Duration.ZERO, null, null, 1, 1, 1, null, "");
  }
}
