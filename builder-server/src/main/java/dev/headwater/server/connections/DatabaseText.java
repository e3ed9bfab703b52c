package dev.headwater.server.connections;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.ConnectionApi.NewDatabase;
import dev.headwater.value.Json;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes a form's database as the source of a connection's file, which holds no password. */
record DatabaseText(NewDatabase database) {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{[A-Za-z_]\\w*}");
  private static final Pattern HOST = Pattern.compile("[\\w.-]+|\\[[0-9A-Fa-f:.]+]");
  private static final Pattern PARAMETERS = Pattern.compile("([\\w-]+=[\\w.%+/,~-]*+(&|$))*+");
  private static final Pattern SECRET_PARAMETER = Pattern.compile("(?i)password\\d?=");

  /** Null if there is none, or it names a variable. */
  @Nullable String passwordToKeep() {
    String password = password();
    return password.isEmpty() || VARIABLE.matcher(password).matches() ? null : password;
  }

  /** The lines under {@code source}. */
  String lines(String passwordFile) {
    List<String> config = new ArrayList<>();
    if (!password().isEmpty()) {
      String reference = passwordToKeep() == null ? password() : "${file:" + passwordFile + "}";
      config.add("password: " + Json.print(reference));
    }
    if (!database.tables().isEmpty()) {
      config.add("tables: " + Json.print(database.tables()).replace("${", "$${"));
    }
    if (!database.log()) {
      config.add("log: false");
    }
    return "  database: %s\n%s"
        .formatted(
            url(),
            config.isEmpty() ? "" : "  config:\n    " + String.join("\n    ", config) + "\n");
  }

  private String url() {
    Integer port = database.port();
    String user = database.user();
    String parameters = Objects.requireNonNullElse(database.parameters(), "");
    if (!HOST.matcher(database.host()).matches()) {
      throw ApiException.invalid(
          "The host is a name or an address alone, such as db.example.com, 10.0.0.5 or [::1].");
    } else if (port != null && (port < 1 || port > 65_535)) {
      throw ApiException.invalid("The port is a number from 1 to 65535.");
    } else if (database.name().isBlank()) {
      throw ApiException.invalid("Name the database to read.");
    } else if (!PARAMETERS.matcher(parameters).matches()) {
      throw ApiException.invalid("Parameters are written as in a URL, such as a=1&b=2.");
    } else if (SECRET_PARAMETER.matcher(parameters).find()) {
      throw ApiException.invalid(
          "Parameters go into the connection's file, so they take no password. Use the field for it, or add the parameter under Settings with ${NAME} as its value.");
    }
    return "%s://%s%s%s/%s%s"
        .formatted(
            database.kind().name().toLowerCase(Locale.ROOT),
            user == null || user.isEmpty() ? "" : escaped(user) + "@",
            database.host(),
            port == null ? "" : ":" + port,
            escaped(database.name()),
            parameters.isEmpty() ? "" : "?" + parameters);
  }

  private String password() {
    return Objects.requireNonNullElse(database.password(), "");
  }

  private static String escaped(String part) {
    return URLEncoder.encode(part, UTF_8).replace("+", "%20");
  }
}
