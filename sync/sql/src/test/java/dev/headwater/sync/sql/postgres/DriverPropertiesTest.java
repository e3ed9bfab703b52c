package dev.headwater.sync.sql.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DriverPropertiesTest {
  @Test
  void aClientCertificateIsOfferedOnlyIfItsFileExists(@TempDir Path folder) throws IOException {
    Path certificate = folder.resolve("client.crt");
    Map<String, String> variables =
        Map.of("PGSSLCERT", certificate.toString(), "PGSSLKEY", "client.pk8");
    LibpqParameters parameters = new LibpqParameters("postgresql://h/d", variables);

    assertThat(DriverProperties.of(parameters, variables)).doesNotContainKeys("sslcert", "sslkey");

    Files.createFile(certificate);
    assertThat(DriverProperties.of(parameters, variables))
        .containsEntry("sslcert", certificate.toString())
        .containsEntry("sslkey", "client.pk8");
  }
}
