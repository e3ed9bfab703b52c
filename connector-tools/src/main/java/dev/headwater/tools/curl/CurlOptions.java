package dev.headwater.tools.curl;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Suggestions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Sorts cURL's arguments into options under their long names, without those that change nothing.
 */
final class CurlOptions {
  /** An option, whose value is empty if it takes none. */
  record Option(String name, String value) {}

  private static final Set<String> FLAGS = setOf("get head insecure");
  private static final Set<String> WITH_VALUE =
      setOf(
          """
          aws-sigv4 cacert cert cookie data data-ascii data-binary data-raw data-urlencode header json
          key oauth2-bearer pass range referer request url url-query user user-agent""");
  private static final Set<String> IGNORED_FLAGS =
      setOf(
          """
          alpn anyauth basic buffer ca-native cert-status clobber compressed create-dirs disable fail
          fail-early fail-with-body false-start globoff http0.9 http1.0 http1.1 http2
          http2-prior-knowledge http3 http3-only ignore-content-length include ipv4 ipv6
          junk-session-cookies keepalive location location-trusted netrc-optional npn parallel
          path-as-is post301 post302 post303 progress-bar progress-meter raw remote-header-name
          remote-name remote-name-all remote-time remove-on-error retry-all-errors retry-connrefused
          sessionid show-error show-headers silent ssl ssl-no-revoke ssl-reqd ssl-revoke-best-effort
          styled-output tcp-fastopen tcp-nodelay tlsv1 tlsv1.0 tlsv1.1 tlsv1.2 tlsv1.3 tr-encoding
          trace-time verbose""");
  private static final Set<String> IGNORED_WITH_VALUE =
      setOf(
          """
          cert-type ciphers connect-timeout continue-at cookie-jar dump-header etag-compare etag-save
          expect100-timeout keepalive-time key-type limit-rate max-filesize max-redirs max-time noproxy
          output output-dir proto proto-default proto-redir rate retry retry-delay retry-max-time
          speed-limit speed-time stderr time-cond tls-max trace trace-ascii write-out""");
  private static final Map<String, String> LONG_NAMES =
      setOf(
              """
              #=progress-bar 0=http1.0 1=tlsv1 4=ipv4 6=ipv6 A=user-agent b=cookie C=continue-at
              c=cookie-jar D=dump-header d=data E=cert e=referer F=form f=fail G=get g=globoff H=header
              I=head i=include J=remote-header-name j=junk-session-cookies K=config k=insecure
              L=location m=max-time N=no-buffer n=netrc O=remote-name o=output q=disable R=remote-time
              r=range S=show-error s=silent T=upload-file U=proxy-user u=user v=verbose w=write-out
              X=request x=proxy Y=speed-limit y=speed-time Z=parallel z=time-cond""")
          .stream()
          .collect(Collectors.toMap(pair -> pair.substring(0, 1), pair -> pair.substring(2)));
  // A word processor makes a long dash of one hyphen or two.
  private static final Pattern LONG_DASH = Pattern.compile("^[\u2013\u2014]-?");

  private final Deque<String> words;
  private final List<Option> options = new ArrayList<>();

  private CurlOptions(List<String> words) {
    this.words = new ArrayDeque<>(words);
  }

  static List<Option> of(List<String> words) {
    return new CurlOptions(words).read();
  }

  private List<Option> read() {
    while (!words.isEmpty()) {
      String word = withHyphens(words.pop());
      if (word.startsWith("--") && !word.equals("--")) {
        longOption(word);
      } else if (word.startsWith("-")) {
        shortOptions(word.equals("--") ? "" : word.substring(1));
      } else {
        options.add(new Option("url", word));
      }
    }
    return options;
  }

  private static String withHyphens(String word) {
    String name = LONG_DASH.matcher(word).replaceFirst("");
    return name.equals(word) ? word : (isKnown(name.split("=", 2)[0]) ? "--" : "-") + name;
  }

  private void longOption(String word) {
    String[] parts = word.substring(2).split("=", 2);
    if (parts.length == 2 && takesValue(parts[0])) {
      words.push(parts[1]);
    }
    add(parts[0], "--" + parts[0]);
  }

  private void shortOptions(String letters) {
    for (int i = 0; i < letters.length(); i++) {
      String letter = letters.substring(i, i + 1);
      String name = LONG_NAMES.getOrDefault(letter, "");
      if (takesValue(name) && i + 1 < letters.length()) {
        words.push(letters.substring(i + 1));
      }
      add(name, "-" + letter);
      if (takesValue(name)) {
        return;
      }
    }
  }

  private void add(String name, String written) {
    if (!isKnown(name)) {
      throw Failure.config(null, refusalOf(name, written));
    } else if (takesValue(name) && words.isEmpty()) {
      throw Failure.config(null, "The option " + written + " needs a value.");
    }
    String value = takesValue(name) ? words.pop() : "";
    if (FLAGS.contains(name) || WITH_VALUE.contains(name)) {
      options.add(new Option(name, value));
    }
  }

  private static String refusalOf(String name, String written) {
    if (name.matches("(pre)?proxy.*|socks.*")) {
      return "Headwater takes its proxy from HTTPS_PROXY and HTTP_PROXY. Set those, and remove "
          + written
          + ".";
    }
    return switch (name) {
      case "form", "form-string" ->
          "A connector cannot send the multipart form of "
              + written
              + ". If the API takes a plain form, use -d.";
      case "upload-file" ->
          written + " uploads a file, which could change data, so nothing was sent.";
      case "digest", "ntlm", "negotiate" ->
          "A connector cannot sign in with "
              + written
              + ". Use a token or a plain password if the API takes one.";
      case "netrc", "netrc-file" ->
          "Remove " + written + ", and give the login with -u USER:PASSWORD.";
      default -> {
        List<String> known =
            Stream.of(FLAGS, WITH_VALUE, IGNORED_FLAGS)
                .flatMap(Set::stream)
                .sorted()
                .map(option -> "--" + option)
                .toList();
        String suggestion = name.isEmpty() ? "" : Suggestions.didYouMean(written, known);
        yield "A connector has no use for cURL's option "
            + written
            + (suggestion.isEmpty() ? ". Remove it and try again." : suggestion);
      }
    };
  }

  private static boolean isKnown(String name) {
    return takesValue(name)
        || FLAGS.contains(name)
        || IGNORED_FLAGS.contains(name.replaceFirst("^no-", ""));
  }

  private static boolean takesValue(String name) {
    return WITH_VALUE.contains(name) || IGNORED_WITH_VALUE.contains(name);
  }

  private static Set<String> setOf(String names) {
    return Set.of(names.split("\\s+", -1));
  }
}
