package dev.headwater.sync.capture;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.regex.Pattern;

/** Parts a database's URL into what is secret and what is not. */
final class Urls {
  private static final Pattern PASSWORD =
      Pattern.compile("(?s)://[^:/?]*:(?<inLogin>.*)@|[?&]\\w*[pP]assword=(?<inQuery>[^&]*)");

  private Urls() {}

  /** The servers and the database, without the login and the parameters. */
  static String place(String url) {
    return url.replaceFirst("(?s)\\?\\w+=.*", "").replaceFirst("(?s)^.*(://|@)", "");
  }

  static List<String> passwords(String url) {
    return PASSWORD
        .matcher(url)
        .results()
        .map(found -> requireNonNullElse(found.group(1), found.group(2)))
        .toList();
  }
}
