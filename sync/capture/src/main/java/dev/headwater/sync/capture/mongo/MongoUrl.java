package dev.headwater.sync.capture.mongo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.mongodb.ConnectionString;
import com.mongodb.MongoConfigurationException;
import dev.headwater.failure.Failure;
import dev.headwater.sync.capture.database.Settings;
import dev.headwater.sync.failure.SyncError;
import java.net.URLEncoder;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a URL without ever quoting its password. */
final class MongoUrl {
  private static final Pattern USER_ALONE = Pattern.compile("(?s)([^/]*//[^:/?@]+)(@[^@]*)");

  private MongoUrl() {}

  /** The URL's own password counts for more than the setting. */
  static ConnectionString parse(Settings settings) {
    String url = settings.scheme() + settings.url().substring(settings.scheme().length());
    Matcher login = USER_ALONE.matcher(url);
    if (login.matches() && settings.password() != null) {
      String password = URLEncoder.encode(settings.password(), UTF_8).replace("+", "%20");
      url = login.group(1) + ":" + password + login.group(2);
    } else if (login.matches() && !url.toLowerCase(Locale.ROOT).contains("authmechanism=")) {
      throw Failure.config(
          null, "the URL names a user, who needs a password; set " + Settings.PASSWORD_VARIABLE);
    }
    ConnectionString parsed = parse(url);
    if (parsed.getDatabase() == null || parsed.getCollection() != null) {
      throw Failure.config(
          null, "the URL must name one database after its servers, as in mongodb://host/shop");
    }
    return parsed;
  }

  private static ConnectionString parse(String url) {
    try {
      return new ConnectionString(url);
    } catch (IllegalArgumentException | UnsupportedOperationException malformed) {
      // The driver quotes the part that it does not understand, which may be half a password.
      boolean mayHoldSecret = url.matches("(?is).*(@|password|token).*");
      throw Failure.config(
          null,
          "the URL is not of the form mongodb://user@host:27017/shop?option=value"
              + (mayHoldSecret
                  ? "; check its options, and percent-encode each of : / ? @ % in its user and password"
                  : ": " + malformed.getMessage()));
    } catch (MongoConfigurationException noRecord) {
      throw new Failure(
          SyncError.SOURCE_UNREACHABLE,
          null,
          "the DNS records of the URL's host cannot be read; check its name");
    }
  }
}
