package dev.headwater.sync.sql.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.sync.failure.SyncError;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A connection's parameters, gathered as libpq does: the URL's, a service's, the environment's. */
final class LibpqParameters {
  private static final String HOST = "(?:[\\w.-]+|\\[[0-9a-fA-F:.]+])?(?::[0-9]{1,5})?";
  // The user's part ends at the first @ that a whole address follows, since people escape no @.
  private static final Pattern URL =
      Pattern.compile(
          "(?s)\\w+://(?:(?<user>[^:/?]*)(?::(?![0-9]+(?:,[^@/?]+)?(?:/[^@?]*)?\\?\\w+=)(?<password>.*?))?@)?"
              + "(?<hosts>%1$s(?:,%1$s)*)".formatted(HOST)
              + "(?:/(?<dbname>[^?@]*))?(?:\\?(?<query>\\w+=.*)?)?");

  // Each has the variable PG and its name in capitals without underscores, or the one given below.
  private static final List<String> NAMES =
      List.of(
          """
          host hostaddr port dbname user password service options application_name connect_timeout
          target_session_attrs load_balance_hosts require_auth channel_binding requirepeer
          sslmode sslnegotiation sslcert sslkey sslcertmode sslrootcert sslcrl sslcrldir sslsni
          ssl_min_protocol_version ssl_max_protocol_version min_protocol_version
          gssencmode krbsrvname gsslib"""
              .split("\\s"));
  private static final Map<String, String> ODD_VARIABLES =
      Map.of(
          "dbname", "PGDATABASE",
          "application_name", "PGAPPNAME",
          "connect_timeout", "PGCONNECT_TIMEOUT");

  // These tune libpq itself, and say nothing of where rows go or how they are protected.
  private static final Pattern WITHOUT_EFFECT =
      Pattern.compile(
          "keepalives(_idle|_interval|_count)?|tcp_user_timeout|client_encoding|fallback_application_name|sslcompression");

  /** A value, and where it was given, for messages. */
  private record Given(String value, String origin) {}

  private final Map<String, Given> given = new HashMap<>();

  LibpqParameters(String url, Map<String, String> environment) {
    readUrl(url);
    offer("service", environment.get("PGSERVICE"), "PGSERVICE");
    if (has("service")) {
      readService(environment);
    }
    for (String name : NAMES) {
      String variable =
          ODD_VARIABLES.getOrDefault(name, "PG" + name.replace("_", "").toUpperCase(Locale.ROOT));
      offer(name, environment.get(variable), variable);
    }
    if (environment.getOrDefault("PGREQUIRESSL", "").startsWith("1")) {
      offer("sslmode", "require", "PGREQUIRESSL");
    }
  }

  boolean has(String name) {
    return given.containsKey(name);
  }

  String get(String name, String otherwise) {
    Given found = given.get(name);
    return found == null ? otherwise : found.value();
  }

  /** The value, which must be one of the choices. The first is the default. */
  String oneOf(String name, String... choices) {
    String value = get(name, choices[0]);
    if (!List.of(choices).contains(value)) {
      throw refusal(name, "must be one of " + String.join(", ", choices));
    }
    return value;
  }

  /** Names the parameter and never its value, which may be part of a mistyped password. */
  Failure refusal(String name, String reason) {
    Given found = given.get(name);
    return new Failure(
        SyncError.INVALID_ADDRESS, null, (found == null ? name : found.origin()) + " " + reason);
  }

  static Failure malformed() {
    return new Failure(
        SyncError.INVALID_ADDRESS,
        null,
        "the destination is not a URL of the form postgresql://user:password@host:port/database");
  }

  private void readUrl(String text) {
    Matcher url = URL.matcher(text);
    if (!url.matches()) {
      throw malformed();
    }
    List<String> pairs = List.of(requireNonNullElse(url.group("query"), "").split("&", -1));
    for (int i = pairs.size() - 1; i >= 0; i--) {
      String[] parts = pairs.get(i).split("=", 2);
      if (parts.length == 2 && NAMES.contains(parts[0])) {
        offer(parts[0], decode(parts[1]), parts[0] + " in the destination");
      } else if (!pairs.get(i).isEmpty() && !WITHOUT_EFFECT.matcher(parts[0]).matches()) {
        throw new Failure(
            SyncError.INVALID_ADDRESS,
            null,
            "the destination has a parameter that is none of "
                + String.join(", ", new TreeSet<>(NAMES)));
      }
    }
    for (String part : List.of("user", "password", "dbname")) {
      offer(
          part,
          decode(requireNonNullElse(url.group(part), "")),
          "the " + part + " in the destination");
    }
    List<String> hosts = new ArrayList<>();
    List<String> ports = new ArrayList<>();
    for (String server : url.group("hosts").split(",", -1)) {
      String[] parts = server.split(":(?=[0-9]+$)", -1);
      hosts.add(parts[0].replaceAll("[\\[\\]]", ""));
      ports.add(parts.length > 1 ? parts[1] : "");
    }
    offer("host", String.join(",", hosts), "the host in the destination");
    offer("port", String.join(",", ports), "the port in the destination");
  }

  private void readService(Map<String, String> environment) {
    String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
    List<String> files = new ArrayList<>();
    files.add(environment.getOrDefault("PGSERVICEFILE", home + "/.pg_service.conf"));
    if (environment.containsKey("PGSYSCONFDIR")) {
      files.add(environment.get("PGSYSCONFDIR") + "/pg_service.conf");
    }
    for (String file : files) {
      List<String> lines = linesOf(Path.of(file));
      int heading = lines.indexOf("[" + get("service", "") + "]");
      if (heading >= 0) {
        readSection(file, lines, heading + 1);
        return;
      }
    }
    throw refusal("service", "names a service that is not in " + String.join(" or ", files));
  }

  private void readSection(String file, List<String> lines, int start) {
    for (int i = start; i < lines.size() && !lines.get(i).startsWith("["); i++) {
      String[] parts = lines.get(i).split("=", 2);
      if (parts.length == 2 && NAMES.contains(parts[0])) {
        offer(parts[0], parts[1], parts[0] + " in " + file);
      } else if (!lines.get(i).isEmpty()
          && !lines.get(i).startsWith("#")
          && !WITHOUT_EFFECT.matcher(parts[0]).matches()) {
        throw Failure.config(
            Location.of(file), "line " + (i + 1) + " sets no parameter that Headwater knows");
      }
    }
  }

  private static List<String> linesOf(Path file) {
    try {
      return Files.exists(file)
          ? Files.readAllLines(file).stream().map(String::strip).toList()
          : List.of();
    } catch (IOException unreadable) {
      throw Failure.config(
          Location.of(file.toString()), "the service file cannot be read: " + unreadable);
    }
  }

  /** The first value offered counts. */
  private void offer(String name, @Nullable String value, String origin) {
    if (value != null && !value.isEmpty()) {
      given.putIfAbsent(name, new Given(value, origin));
    }
  }

  private static String decode(String text) {
    return URLDecoder.decode(
        text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
  }
}
