package dev.headwater.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.http.Urls;
import dev.headwater.value.Json;
import dev.headwater.value.Python;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** The ways in which a request carries a secret, or a server quotes it back. */
public final class Spellings {
  /** A shorter text may well occur by chance. */
  public static final int DISTINCTIVE_LENGTH = 8;

  private static final Pattern NEVER_ESCAPED = Pattern.compile("[\\w.-]+");
  private static final Pattern PERCENT_ESCAPE = Pattern.compile("%[0-9A-F]{2}");

  private Spellings() {}

  /** As it is, and escaped for a URL, JSON, Python or markup. */
  static Set<String> escapesOf(String secret) {
    if (NEVER_ESCAPED.matcher(secret).matches()) {
      return Set.of(secret);
    }
    String form = Urls.encode(secret);
    String json = unquote(Json.print(secret));
    String markup = secret.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    HttpUrl inUrl =
        Urls.PLACEHOLDER.newBuilder().addEncodedPathSegments(secret).encodedQuery(secret).build();
    Set<String> escapes =
        new HashSet<>(
            List.of(
                secret,
                form,
                Urls.encode(form),
                form.replace("+", "%20"),
                form.replace("+", "%20").replace("%2F", "/"),
                URLEncoder.encode(secret, UTF_8),
                PERCENT_ESCAPE
                    .matcher(form)
                    .replaceAll(hex -> hex.group().toLowerCase(Locale.ROOT)),
                inUrl.encodedPath().substring(1),
                String.valueOf(inUrl.encodedQuery()),
                json,
                json.replace("/", "\\/"),
                json.replace("&", "\\u0026").replace("<", "\\u003c").replace(">", "\\u003e"),
                json.replace("=", "\\u003d"),
                unquote(Python.dumps(secret)),
                unquote(Python.repr(secret))));
    for (String quote : List.of("\"", "&quot;", "&#34;")) {
      for (String apostrophe : List.of("'", "&apos;", "&#39;", "&#039;", "&#x27;")) {
        escapes.add(markup.replace("\"", quote).replace("'", apostrophe));
      }
    }
    escapes.remove("");
    return escapes;
  }

  /**
   * As hexadecimal, and as the Base64 that it gives at each of the three offsets in longer text. A
   * secret that is not distinctive has none.
   */
  public static List<String> encodingsOf(String secret) {
    if (secret.length() < DISTINCTIVE_LENGTH) {
      return List.of();
    }
    byte[] bytes = secret.getBytes(UTF_8);
    List<String> encodings = new ArrayList<>(List.of(HexFormat.of().formatHex(bytes)));
    for (Base64.Encoder encoder : List.of(Base64.getEncoder(), Base64.getUrlEncoder())) {
      encodings.add(encoder.encodeToString(bytes));
      for (int skipped = 0; skipped < 3; skipped++) {
        int end = bytes.length - (bytes.length - skipped) % 3;
        encodings.add(encoder.encodeToString(Arrays.copyOfRange(bytes, skipped, end)));
      }
    }
    return encodings;
  }

  private static String unquote(String quoted) {
    return quoted.substring(1, quoted.length() - 1);
  }
}
