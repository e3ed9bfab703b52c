package dev.headwater.tools.draft;

import dev.headwater.failure.Failure;
import dev.headwater.http.Request;
import dev.headwater.http.Urls;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okio.ByteString;

/** Reads a URL or a cURL command as a request. It opens no file that the command names. */
final class CurlParser {
  private static final String SHORT_WITH_VALUE = "HXdubAeomwFTx";
  private static final String SHORT_IGNORED = "sSLivkgfN#46";
  private static final Set<String> IGNORED =
      Set.of(
          "--silent",
          "--show-error",
          "--location",
          "--include",
          "--verbose",
          "--insecure",
          "--globoff",
          "--fail",
          "--fail-with-body",
          "--compressed",
          "--http1.1",
          "--http2",
          "--no-buffer",
          "--basic",
          "--no-progress-meter");
  // The transport sets these, and a copied If-None-Match would get an empty answer.
  private static final Pattern NOT_COPIED =
      Pattern.compile(
          "(?i)host|content-length|connection|accept-encoding|if-none-match|if-modified-since|sec-.*|priority|te");

  private final Deque<String> words;
  private final Headers.Builder headers = new Headers.Builder();
  private final List<String> data = new ArrayList<>();
  private String address = "";
  private String method = "";
  private boolean dataInQuery;

  private CurlParser(List<String> words) {
    this.words = new ArrayDeque<>(words);
  }

  static Request parse(String command) {
    String text =
        command.replace("\uFEFF", "").replace('\u00a0', ' ').strip().replaceFirst("^\\$ +", "");
    if (text.contains("Invoke-WebRequest")
        || text.contains("Invoke-RestMethod")
        || text.matches("(?s)(await )?fetch\\(.*")) {
      throw refusal("This is not a cURL command. In the browser, choose Copy as cURL.");
    }
    boolean isCommand = text.matches("(?is)curl(\\.exe)?(\\s.*)?");
    List<String> words = isCommand ? ShellWords.split(text) : List.of("curl", "--url", text);
    return new CurlParser(words.subList(1, words.size())).read();
  }

  private Request read() {
    while (!words.isEmpty()) {
      String word = words.pop();
      if (word.startsWith("--")) {
        option(word);
      } else if (word.startsWith("-") && word.length() > 1) {
        shortOptions(word);
      } else {
        words.push(word);
        option("--url");
      }
    }
    HttpUrl url = HttpUrl.parse(address.contains("://") ? address : "https://" + address);
    if (url == null) {
      throw refusal("Paste an http:// or https:// URL, or a cURL command that has one.");
    }
    if (!url.username().isEmpty()) {
      basic(url.username() + ":" + url.password());
    }
    HttpUrl.Builder target = url.newBuilder().username("").password("").fragment(null);
    String body = String.join("&", data);
    if (dataInQuery && !body.isEmpty()) {
      target.encodedQuery(url.encodedQuery() == null ? body : url.encodedQuery() + "&" + body);
      body = "";
    }
    if (!body.isEmpty() && headers.get("Content-Type") == null) {
      header("Content-Type", "application/x-www-form-urlencoded");
    }
    String verb = !method.isEmpty() ? method : body.isEmpty() ? "GET" : "POST";
    if (!verb.equals("GET") && !verb.equals("POST")) {
      throw refusal(
          "A connector reads with GET or POST, and "
              + verb
              + " could change data, so nothing was sent.");
    }
    return new Request(verb, target.build(), headers.build(), body);
  }

  private void shortOptions(String word) {
    for (int i = 1; i < word.length(); i++) {
      char letter = word.charAt(i);
      boolean takesValue = SHORT_WITH_VALUE.indexOf(letter) >= 0;
      if (takesValue && i + 1 < word.length()) {
        words.push(word.substring(i + 1));
      }
      if (SHORT_IGNORED.indexOf(letter) < 0) {
        option("-" + letter);
      }
      if (takesValue) {
        return;
      }
    }
  }

  private void option(String name) {
    switch (name) {
      case "--url" -> {
        if (!address.isEmpty()) {
          throw refusal(
              "The command has more than one URL. Does a value with spaces lack its quotes?");
        }
        address = value(name);
      }
      case "-X", "--request" -> method = value(name).toUpperCase(Locale.ROOT);
      case "-H", "--header" -> {
        String[] parts = inline(name).split(":", 2);
        header(parts[0].strip(), parts.length == 2 ? parts[1].strip() : "");
      }
      case "-d", "--data", "--data-binary", "--data-ascii" -> data.add(inline(name));
      case "--data-raw" -> data.add(value(name));
      case "--data-urlencode" -> {
        String pair = inline(name);
        int start = pair.indexOf('=') + 1;
        data.add((start > 1 ? pair.substring(0, start) : "") + Urls.encode(pair.substring(start)));
      }
      case "--json" -> {
        data.add(inline(name));
        header("Content-Type", "application/json");
      }
      case "-G", "--get" -> dataInQuery = true;
      case "-u", "--user" -> basic(value(name));
      case "--oauth2-bearer" -> header("Authorization", "Bearer " + value(name));
      case "-b", "--cookie" -> header("Cookie", value(name));
      case "-A", "--user-agent" -> header("User-Agent", value(name));
      case "-e", "--referer" -> header("Referer", value(name));
      case "-o",
          "--output",
          "-m",
          "--max-time",
          "-w",
          "--write-out",
          "--connect-timeout",
          "--retry" ->
          value(name);
      default -> {
        if (!IGNORED.contains(name)) {
          throw refusal(
              "A connector has no use for cURL's option "
                  + name.split("=", 2)[0]
                  + ". Remove it and try again.");
        }
      }
    }
  }

  private String value(String option) {
    if (words.isEmpty()) {
      throw refusal("The option " + option + " needs a value.");
    }
    return words.pop();
  }

  private String inline(String option) {
    String value = value(option);
    if (value.startsWith("@")) {
      throw refusal(option + " " + value + " names a file. Paste its content instead.");
    }
    return value;
  }

  private void basic(String pair) {
    String credentials = pair.contains(":") ? pair : pair + ":";
    header("Authorization", "Basic " + ByteString.encodeUtf8(credentials).base64());
  }

  private void header(String name, String value) {
    try {
      if (!value.isEmpty() && !NOT_COPIED.matcher(name).matches()) {
        headers.set(name, value);
      }
    } catch (IllegalArgumentException malformed) {
      throw refusal("The header \"" + name + "\" holds a character that HTTP does not allow.");
    }
  }

  private static Failure refusal(String reason) {
    return Failure.config(null, reason);
  }
}
