package dev.headwater.sync.capture.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.headwater.failure.Failure;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a URL says. No error quotes a part of it, since a mistyped password may be in any part.
 *
 * @param authorities a PEM file of the certificates to trust; null for the JVM's own
 */
record MysqlLogin(
    String host,
    int port,
    String database,
    String user,
    String password,
    TlsMode tls,
    @Nullable String authorities) {

  private static final int DEFAULT_PORT = 3306;
  private static final Pattern URL =
      Pattern.compile(
          "(?s)\\w+://(?<user>[^:/?]+)(:(?<password>.*))?@(?<host>[\\w.-]+|\\[[\\p{XDigit}:.]+])(:(?<port>\\d{1,5}))?/(?<database>[^/?]+)(\\?(?<query>.*))?");

  /** The values of {@code ssl-mode}, which mean what they do to the mysql client. */
  enum TlsMode {
    DISABLED,
    PREFERRED,
    REQUIRED,
    VERIFY_CA,
    VERIFY_IDENTITY;

    boolean verifies() {
      return this == VERIFY_CA || this == VERIFY_IDENTITY;
    }
  }

  /** The URL's own password counts for more than the other. */
  static MysqlLogin parse(String url, @Nullable String otherPassword) {
    Matcher parts = URL.matcher(url);
    if (!parts.matches()) {
      throw refusal("must look like mysql://user@host:3306/database");
    }
    int port = parts.group("port") == null ? DEFAULT_PORT : Integer.parseInt(parts.group("port"));
    if (port < 1 || port > 65_535) {
      throw refusal("needs a port from 1 to 65535");
    }
    Map<String, String> parameters = parameters(requireNonNullElse(parts.group("query"), ""));
    String authorities = parameters.get("ssl-ca");
    TlsMode tls =
        tlsMode(
            parameters.getOrDefault("ssl-mode", authorities == null ? "preferred" : "verify_ca"));
    if (authorities != null && !tls.verifies()) {
      throw refusal("has ssl-ca, which needs the ssl-mode verify_ca or verify_identity");
    }
    String password = parts.group("password");
    return new MysqlLogin(
        parts.group("host"),
        port,
        decode(parts.group("database")),
        decode(parts.group("user")),
        password == null ? requireNonNullElse(otherPassword, "") : decode(password),
        tls,
        authorities);
  }

  /** Leaves out the password. */
  @Override
  public String toString() {
    return host + ":" + port + "/" + database;
  }

  private static Map<String, String> parameters(String query) {
    Map<String, String> parameters = new HashMap<>();
    for (String parameter : query.split("&", -1)) {
      String[] sides = parameter.split("=", 2);
      if (sides.length == 2 && Set.of("ssl-mode", "ssl-ca").contains(sides[0])) {
        parameters.put(sides[0], decode(sides[1]));
      } else if (!parameter.isEmpty()) {
        throw refusal("takes no other parameters than ssl-mode and ssl-ca");
      }
    }
    return parameters;
  }

  private static TlsMode tlsMode(String name) {
    try {
      return TlsMode.valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_'));
    } catch (IllegalArgumentException unknown) {
      throw refusal(
          "takes disabled, preferred, required, verify_ca or verify_identity as its ssl-mode");
    }
  }

  /** A plus sign is itself, and so is a percent sign that begins no escape. */
  private static String decode(String text) {
    return URLDecoder.decode(
        text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
  }

  private static Failure refusal(String reason) {
    return Failure.config(null, "the source's URL " + reason);
  }
}
