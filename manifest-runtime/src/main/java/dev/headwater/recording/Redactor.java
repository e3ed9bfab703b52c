package dev.headwater.recording;

import static dev.headwater.run.Spellings.DISTINCTIVE_LENGTH;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.run.Secrets;
import dev.headwater.run.Spellings;
import dev.headwater.value.Values;
import java.net.URL;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Puts stand-ins in the place of secrets, however they are escaped or encoded. */
final class Redactor {
  private static final String NUMBER = "999999999";
  private static final String URL = "https://" + Secrets.STAND_IN + ".invalid";
  private static final Pattern WORD = Pattern.compile("[A-Za-z0-9]+");
  private static final Pattern HARMLESS_NAME =
      Pattern.compile("(?i)(.*_)?(type|scopes?|ur[il]|message)|.*(expir|reset|error).*");

  private final Map<String, Rule> rules = new ConcurrentHashMap<>();

  /** The anchor is text that every match holds, which is much quicker to look for. */
  private record Rule(String anchor, Pattern pattern, String standIn) {}

  private record Match(int start, int end, String standIn) {}

  /** Whether a field of this name, beside credentials, is none itself. */
  static boolean namesHarmless(String name) {
    return HARMLESS_NAME.matcher(name).matches();
  }

  void add(String given) {
    String secret = given.strip();
    if (secret.isEmpty() || secret.equals(Secrets.STAND_IN) || rules.containsKey(secret)) {
      return;
    }
    // A template may take such a secret apart, so it keeps its keys.
    if (Leaves.parsed(secret) instanceof Map<?, ?> object) {
      Leaves.forEach(
          object,
          (name, leaf) -> {
            if (!namesHarmless(name) && !(leaf instanceof Boolean)) {
              add(leaf.toString());
            }
          });
      return;
    }
    rules.put(secret, ruleFor(secret, standInFor(secret)));
    for (String encoding : Spellings.encodingsOf(secret)) {
      rules.putIfAbsent(encoding, ruleFor(encoding, Secrets.STAND_IN));
    }
  }

  String text(String text) {
    String lowerCase = text.toLowerCase(Locale.ROOT);
    List<Match> matches = new ArrayList<>();
    for (Rule rule : rules.values()) {
      if (lowerCase.contains(rule.anchor())) {
        rule.pattern()
            .matcher(text)
            .results()
            .forEach(found -> matches.add(new Match(found.start(), found.end(), rule.standIn())));
      }
    }
    matches.sort(Comparator.comparingInt(Match::start).thenComparingInt(match -> -match.end()));
    StringBuilder redacted = new StringBuilder();
    int done = 0;
    for (Match match : matches) {
      if (match.start() >= done) {
        redacted.append(text, done, match.start()).append(match.standIn());
      }
      done = Math.max(done, match.end());
    }
    return redacted.append(text, done, text.length()).toString();
  }

  @Nullable Object value(@Nullable Object value) {
    return Leaves.map(
        value,
        (name, leaf) -> {
          String redacted = leaf instanceof Boolean ? leaf.toString() : text(leaf.toString());
          if (redacted.equals(leaf.toString())) {
            return leaf;
          }
          return leaf instanceof Number ? (Object) Long.valueOf(NUMBER) : redacted;
        });
  }

  /** One that can stand where the secret did: as a JSON number, or as a base URL. */
  private static String standInFor(String secret) {
    if (Values.exactNumber(secret) != null && !secret.matches(".*[eE].*")) {
      return NUMBER;
    }
    return HttpUrl.parse(secret) == null
        ? Secrets.STAND_IN
        : URL + (secret.endsWith("/") ? "/" : "");
  }

  private static Rule ruleFor(String secret, String standIn) {
    String spelled =
        secret.codePoints().mapToObj(Redactor::spellingsOf).collect(Collectors.joining());
    String anchor =
        WORD.matcher(secret)
            .results()
            .map(word -> word.group().toLowerCase(Locale.ROOT))
            .max(Comparator.comparingInt(String::length))
            .orElse("");
    // A short secret counts only as a whole word, or it would shred the text around it.
    Pattern pattern =
        secret.length() >= DISTINCTIVE_LENGTH
            ? Pattern.compile(spelled, Pattern.CASE_INSENSITIVE)
            : Pattern.compile(
                "(?:(?<![A-Za-z0-9])|(?<=%\\p{XDigit}{2}|\\\\[nrt]|\\\\u\\p{XDigit}{4}))"
                    + spelled
                    + "(?![A-Za-z0-9])");
    return new Rule(anchor, pattern, standIn);
  }

  /** A character as it is, or escaped for JSON, a URL or markup, also twice over. */
  private static String spellingsOf(int character) {
    String plain = Character.toString(character);
    if (WORD.matcher(plain).matches()) {
      return plain;
    }
    StringBuilder escaped = new StringBuilder();
    plain.chars().forEach(unit -> escaped.append("\\\\+u%04x".formatted(unit)));
    escaped.append('|');
    for (byte unit : plain.getBytes(UTF_8)) {
      escaped.append("%%(?:25)*%02x".formatted(unit));
    }
    String special =
        switch (character) {
          case ' ' -> "|\\+|%2b";
          case '\n' -> "|\\\\+n";
          case '\r' -> "|\\\\+r";
          case '\t' -> "|\\\\+t";
          default -> "";
        };
    return String.format(
        Locale.ROOT,
        "(?i:%s|&#0*%d;|&#x0*%x;|&[a-z]{2,8};%s|\\\\*%s)",
        escaped,
        character,
        character,
        special,
        Pattern.quote(plain));
  }
}
