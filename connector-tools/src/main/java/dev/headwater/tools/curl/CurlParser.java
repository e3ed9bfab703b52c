package dev.headwater.tools.curl;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.failure.Failure;
import dev.headwater.http.Request;
import dev.headwater.http.Urls;
import dev.headwater.tools.curl.CurlCommand.AwsSignature;
import dev.headwater.tools.curl.CurlCommand.ClientCertificate;
import dev.headwater.tools.curl.CurlOptions.Option;
import dev.headwater.tools.curl.Placeholder.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/** Makes of cURL's options the request that cURL would. */
final class CurlParser {
  private static final Pattern HAS_SCHEME = Pattern.compile("(?s)\\w+://.*");
  private static final Pattern ON_THIS_MACHINE =
      Pattern.compile("(?s)(localhost|127(\\.\\d+){3}|\\[::1])([:/?].*)?");
  // The passphrase follows a colon, but not the one of a drive such as C:\.
  private static final Pattern BEFORE_PASSPHRASE = Pattern.compile("(?<!^[A-Za-z]):");

  private final List<Option> options;
  private final Placeholders placeholders;
  private final CurlHeaders headers = new CurlHeaders();
  private final List<String> addresses = new ArrayList<>();
  private final List<String> query = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  /** The options of which the last one counts. */
  private final Map<String, String> settings = new HashMap<>();

  private @Nullable String data;

  CurlParser(List<Option> options, Placeholders placeholders) {
    this.options = options;
    this.placeholders = placeholders;
  }

  CurlCommand parse() {
    options.forEach(option -> apply(option.name(), option.value()));
    ClientCertificate certificate = certificate();
    placeholders.requireAll();
    if (settings.containsKey("get") && data != null) {
      query.add(0, data);
      data = null;
    }
    String method = method();
    HttpUrl url = url();
    String login =
        settings.getOrDefault(
            "user",
            url.username().isEmpty() && url.password().isEmpty()
                ? null
                : url.username() + ":" + url.password());
    AwsSignature signature = signature(url, login);
    if (signature == null && login != null) {
      String pair = login.contains(":") ? login : login + ":";
      headers.setDefault("Authorization", "Basic " + ByteString.encodeUtf8(pair).base64());
    }
    if (data != null && !data.isEmpty()) {
      headers.setDefault("Content-Type", "application/x-www-form-urlencoded");
    }
    if (settings.containsKey("insecure")
        || (certificate == null && settings.containsKey("cacert"))) {
      notes.add(
          "Headwater always checks the server's certificate, against Java's authorities and those in SSL_CERT_FILE.");
    }
    Request request =
        new Request(
            method,
            url.newBuilder().username("").password("").build(),
            headers.build(url),
            requireNonNullElse(data, ""));
    return new CurlCommand(
        request, signature, certificate, placeholders.variables(), List.copyOf(notes));
  }

  private void apply(String name, String value) {
    switch (name) {
      case "url" -> addresses.add(value);
      case "header" -> contentOf(value).lines().forEach(headers::add);
      case "data", "data-ascii" ->
          addData("&", value.startsWith("@") ? contentOf(value).replaceAll("[\r\n]", "") : value);
      case "data-binary" -> addData("&", contentOf(value));
      case "data-raw" -> addData("&", value);
      case "data-urlencode" -> addData("&", encoded(value));
      case "url-query" -> query.add(value.startsWith("+") ? value.substring(1) : encoded(value));
      case "json" -> {
        addData("", contentOf(value));
        headers.setDefault("Content-Type", "application/json");
        headers.setDefault("Accept", "application/json");
      }
      case "cookie" -> {
        if (!value.contains("=") && !value.isEmpty() && placeholders.areAllFilled()) {
          throw refusal(
              "The value of -b names a file. Give the cookies themselves, as in -b 'name=value'.");
        }
        headers.add("Cookie: " + value);
      }
      case "oauth2-bearer" -> headers.setDefault("Authorization", "Bearer " + value);
      case "user-agent" -> headers.setDefault("User-Agent", value);
      case "referer" -> headers.setDefault("Referer", value.replaceFirst(";auto$", ""));
      case "range" -> headers.setDefault("Range", "bytes=" + value);
      default -> settings.put(name, value);
    }
  }

  private void addData(String separator, String more) {
    data = data == null ? more : data + separator + more;
  }

  private String contentOf(String value) {
    return value.startsWith("@") ? file(value.substring(1)) : value;
  }

  private String file(String path) {
    return placeholders.fill(Source.FILE, path);
  }

  /** Takes content, =content, name=content, @file and name@file. */
  private String encoded(String pair) {
    int split = pair.contains("=") ? pair.indexOf('=') : pair.indexOf('@');
    String content = pair.substring(split + 1);
    return (split > 0 ? pair.substring(0, split) + "=" : "")
        + Urls.encode(split >= 0 && pair.charAt(split) == '@' ? file(content) : content);
  }

  private String method() {
    if (settings.containsKey("head")) {
      throw refusal(
          "With -I, cURL asks only for the headers. Remove it, so that the records come too.");
    }
    String method =
        settings.getOrDefault("request", data == null ? "GET" : "POST").toUpperCase(Locale.ROOT);
    if (!method.matches("[A-Z-]{1,20}")) {
      throw refusal("The option -X needs a method, such as GET.");
    } else if (!method.equals("GET") && !method.equals("POST")) {
      throw refusal(
          "A connector reads with GET or POST, and "
              + method
              + " could change data, so nothing was sent.");
    }
    return method;
  }

  private HttpUrl url() {
    if (addresses.size() > 1) {
      throw refusal("The command has more than one URL. Does a value with spaces lack its quotes?");
    }
    // A backslash keeps cURL from reading brackets and braces as a range of URLs.
    String address = String.join("", addresses).replaceAll("\\\\([\\[\\]{}])", "$1");
    String scheme = ON_THIS_MACHINE.matcher(address).matches() ? "http://" : "https://";
    HttpUrl url = HttpUrl.parse(HAS_SCHEME.matcher(address).matches() ? address : scheme + address);
    if (url == null || address.startsWith("/")) {
      throw refusal("Paste an http:// or https:// URL, or a cURL command that has one.");
    } else if (!url.host().matches("[\\w.:-]+")) {
      throw refusal("The URL's host is a placeholder. Put the API's address in its place.");
    }
    if (url.encodedQuery() != null) {
      query.add(0, url.encodedQuery());
    }
    query.removeIf(String::isEmpty);
    return url.newBuilder()
        .encodedQuery(query.isEmpty() ? null : String.join("&", query))
        .fragment(null)
        .build();
  }

  /**
   * Where the option leaves them out, the service and the region are the host's first two labels.
   */
  private @Nullable AwsSignature signature(HttpUrl url, @Nullable String login) {
    String setting = settings.get("aws-sigv4");
    if (setting == null) {
      return null;
    }
    List<String> parts = List.of(setting.split(":", -1));
    List<String> labels = List.of(url.host().split("\\.", -1));
    if (!parts.get(0).equalsIgnoreCase("aws")) {
      throw refusal("A connector signs only as AWS does, with --aws-sigv4 aws:amz:REGION:SERVICE.");
    } else if (login == null || !login.contains(":")) {
      throw refusal("--aws-sigv4 needs the keys. Add -u ACCESS_KEY_ID:SECRET_ACCESS_KEY.");
    } else if (parts.size() < 4 && (labels.size() < 3 || url.host().matches("[0-9.]+"))) {
      throw refusal(
          "The host names no region and service. Use --aws-sigv4 aws:amz:REGION:SERVICE.");
    }
    String[] keys = login.split(":", 2);
    // The signer sets these two for each request.
    headers.remove("X-Amz-Date");
    headers.remove("X-Amz-Content-Sha256");
    return new AwsSignature(
        keys[0],
        keys[1],
        headers.remove("X-Amz-Security-Token"),
        parts.size() > 2 ? parts.get(2) : labels.get(1),
        parts.size() > 3 ? parts.get(3) : labels.get(0));
  }

  private @Nullable ClientCertificate certificate() {
    String setting = settings.get("cert");
    if (setting == null) {
      if (settings.containsKey("key")) {
        throw refusal("--key needs the certificate that goes with it. Add --cert FILE.");
      }
      return null;
    }
    String[] parts = BEFORE_PASSPHRASE.split(setting, 2);
    if (parts[0].matches("(?i).*\\.(p12|pfx|der)")) {
      throw refusal(
          "A connector takes its certificate as PEM. Convert " + parts[0] + " with openssl first.");
    }
    String authority = settings.get("cacert");
    return new ClientCertificate(
        file(parts[0]),
        file(settings.getOrDefault("key", parts[0])),
        parts.length == 2 ? parts[1] : settings.get("pass"),
        authority == null ? null : file(authority));
  }

  private static Failure refusal(String reason) {
    return Failure.config(null, reason);
  }
}
