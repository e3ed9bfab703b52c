package dev.headwater.sync.sql.postgres;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import org.postgresql.ssl.DefaultJavaSSLFactory;

/** Says libpq's parameters in the JDBC driver's terms, and refuses those that it cannot honour. */
final class DriverProperties {
  private static final Map<String, String> NAMES =
      Map.ofEntries(
          Map.entry("user", "user"),
          Map.entry("password", "password"),
          Map.entry("options", "options"),
          Map.entry("application_name", "ApplicationName"),
          Map.entry("connect_timeout", "connectTimeout"),
          Map.entry("require_auth", "requireAuth"),
          Map.entry("channel_binding", "channelBinding"),
          Map.entry("sslmode", "sslmode"),
          Map.entry("sslnegotiation", "sslNegotiation"),
          Map.entry("sslcert", "sslcert"),
          Map.entry("sslkey", "sslkey"),
          Map.entry("sslrootcert", "sslrootcert"),
          Map.entry("gssencmode", "gssEncMode"),
          Map.entry("krbsrvname", "kerberosServerName"),
          Map.entry("gsslib", "gsslib"));

  // What the driver has no setting for, with the values that ask for no more than it does anyway.
  private static final Map<String, List<String>> FIXED =
      Map.of(
          "sslcrl", List.of(),
          "sslcrldir", List.of(),
          "requirepeer", List.of(),
          "sslsni", List.of("1"),
          "sslcertmode", List.of("allow"),
          "ssl_min_protocol_version", List.of("TLSv1", "TLSv1.1", "TLSv1.2"),
          "ssl_max_protocol_version", List.of("TLSv1.3"),
          "min_protocol_version", List.of("3.0"));

  private static final List<String> SYSTEM_ROOTS =
      List.of(
          "/etc/ssl/certs/ca-certificates.crt",
          "/etc/pki/tls/certs/ca-bundle.crt",
          "/etc/ssl/cert.pem");

  private DriverProperties() {}

  static Properties of(LibpqParameters parameters, Map<String, String> environment) {
    FIXED.forEach(
        (name, harmless) -> {
          if (parameters.has(name) && !harmless.contains(parameters.get(name, ""))) {
            throw parameters.refusal(
                name, "asks for what Headwater cannot do; remove it to connect without that");
          }
        });
    Properties properties = new Properties();
    properties.setProperty("ApplicationName", "headwater");
    properties.setProperty("tcpKeepAlive", "true");
    properties.setProperty("user", System.getProperty("user.name"));
    NAMES.forEach(
        (name, driverName) -> {
          if (parameters.has(name)) {
            properties.setProperty(driverName, parameters.get(name, ""));
          }
        });
    // libpq goes on without a certificate that is not there, and the driver would fail.
    if (parameters.has("sslcert") && Files.notExists(Path.of(parameters.get("sslcert", "")))) {
      properties.remove("sslcert");
      properties.remove("sslkey");
    }
    String roots = parameters.get("sslrootcert", "");
    if (roots.equals("system")) {
      trustTheSystem(parameters, environment, properties);
    } else if (parameters.get("sslmode", "").equals("require")
        && Files.isRegularFile(Path.of(roots))) {
      // libpq checks the certificate whenever it has a root for it, and the driver would not.
      properties.setProperty("sslmode", "verify-ca");
    }
    return properties;
  }

  private static void trustTheSystem(
      LibpqParameters parameters, Map<String, String> environment, Properties properties) {
    if (!parameters.get("sslmode", "verify-full").equals("verify-full")) {
      throw parameters.refusal(
          "sslmode",
          "must be verify-full with sslrootcert=system, since anyone can get a public certificate");
    }
    properties.setProperty("sslmode", "verify-full");
    Optional<String> bundle =
        Stream.concat(
                Stream.ofNullable(environment.get("SSL_CERT_FILE")),
                SYSTEM_ROOTS.stream().filter(file -> Files.exists(Path.of(file))))
            .findFirst();
    if (bundle.isPresent() && System.getProperty("javax.net.ssl.trustStore") == null) {
      properties.setProperty("sslrootcert", bundle.get());
    } else if (properties.containsKey("sslcert")) {
      throw parameters.refusal(
          "sslcert", "cannot be used with Java's trust store; give sslrootcert a file");
    } else {
      properties.setProperty("sslfactory", DefaultJavaSSLFactory.class.getName());
    }
  }
}
