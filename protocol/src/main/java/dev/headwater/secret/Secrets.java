package dev.headwater.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.failure.Location;
import dev.headwater.value.Scalars;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The values that no message may show: the config's secrets, the tokens obtained with them, and
 * what templates make of either.
 */
public final class Secrets {
  /** What a recording holds in a secret's place. */
  public static final String STAND_IN = "redacted";

  /** What a message shows in a secret's place. */
  public static final String MASK = "****";

  /** A shorter text may well occur by chance. */
  public static final int DISTINCTIVE_LENGTH = 8;

  static final int RECENT_PER_PLACE = 512;

  private static final int MAX_HARMLESS = 256;
  private static final int MAX_HARMLESS_LENGTH = 4096;
  private static final Pattern SCHEME = Pattern.compile("(?i)^(?:basic|bearer|token)\\s+(?=\\S)");

  private record Match(int start, int end, String replacement) {}

  private final Set<String> lasting = new HashSet<>();
  private final List<SecretPattern> lastingPatterns = new ArrayList<>();
  private final Map<Location, Map<String, List<SecretPattern>>> recent = new HashMap<>();
  // A template that runs for each record takes the same steps each time, and a search is slow.
  private final Set<String> harmless = ConcurrentHashMap.newKeySet();

  /** A header's value without the Basic, Bearer or Token before its credential. */
  public static String withoutScheme(String value) {
    return SCHEME.matcher(value).replaceFirst("");
  }

  /** Adds a secret for good, or every text and number inside a list or object. */
  public synchronized void add(@Nullable Object secret) {
    if (secret instanceof Map<?, ?> object) {
      object.values().forEach(this::add);
    } else if (secret instanceof List<?> list) {
      list.forEach(this::add);
    } else if (secret instanceof String || secret instanceof Number) {
      String text = secret.toString().strip();
      if (isMaskable(text) && lasting.add(text)) {
        harmless.clear();
        lastingPatterns.addAll(patternsOf(text));
        for (String encoding : encodingsOf(text)) {
          lastingPatterns.addAll(SecretPattern.of(encoding));
        }
      }
    }
  }

  /** Adds a secret and each of its longer lines, for output that is masked a line at a time. */
  public void addWithLines(@Nullable Object secret) {
    add(secret);
    Scalars.forEach(
        secret,
        (key, value) ->
            add(
                value
                    .toString()
                    .lines()
                    .filter(line -> line.strip().length() >= DISTINCTIVE_LENGTH)
                    .toList()));
  }

  /**
   * Adds a credential that may differ with each request, such as a signature. Only the latest from
   * each place in the manifest are kept, so memory stays flat and no place crowds out another.
   */
  public synchronized void addRecent(Location place, String credential) {
    String text = credential.strip();
    if (!isMaskable(text) || lasting.contains(text)) {
      return;
    }
    Map<String, List<SecretPattern>> latest =
        recent.computeIfAbsent(place, unused -> new LinkedHashMap<>(16, 0.75f, true));
    if (latest.get(text) == null) {
      harmless.clear();
      latest.put(text, patternsOf(text));
    }
    if (latest.size() > RECENT_PER_PLACE) {
      latest.remove(latest.keySet().iterator().next());
    }
  }

  /**
   * Hears that a step of a template made one value from another. What comes of a secret is one too,
   * unless it shows the secret as it is, or is too small a piece to give it away.
   */
  public void addDerived(Location template, @Nullable Object source, @Nullable Object result) {
    // An item that is picked from a list, or a list made of one, is not made of the other items.
    if (source instanceof List<?> items && result instanceof String && !items.contains(result)) {
      addDerived(
          template, items.stream().filter(String.class::isInstance).toList().toString(), result);
    }
    if (!(source instanceof String || source instanceof Number)) {
      return;
    }
    String from = source.toString();
    if (result instanceof List<?> pieces) {
      pieces.forEach(piece -> addDerived(template, from, piece));
    } else if (result instanceof String text
        && text.length() >= Math.min(DISTINCTIVE_LENGTH, from.length())
        && !text.equals(from)
        && !harmless.contains(from)
        && holdsSecret(from)
        && !showsSecret(text)) {
      addRecent(template, text);
    }
  }

  public synchronized Set<String> values() {
    Set<String> values = new HashSet<>(lasting);
    recent.values().forEach(latest -> values.addAll(latest.keySet()));
    return values;
  }

  public boolean occurIn(String text) {
    return anyPattern(pattern -> pattern.occursIn(text));
  }

  /** Hides the secrets in a text that a person will read. */
  public String mask(String text) {
    return replace(text, pattern -> pattern.find(text), secret -> MASK);
  }

  /** Masks inside a value, so that it still prints as JSON. */
  public @Nullable Object maskValue(@Nullable Object value) {
    return Scalars.map(
        value,
        (key, scalar) ->
            !(scalar instanceof Boolean) && occurIn(scalar.toString())
                ? mask(scalar.toString())
                : scalar);
  }

  /**
   * Puts stand-ins in the place of the secrets in a text that a program will read. A short secret
   * counts only as a whole word, or it would shred the text around it.
   */
  public String redact(String text, UnaryOperator<String> standIn) {
    String lowerCase = text.toLowerCase(Locale.ROOT);
    return replace(
        text,
        pattern -> pattern.findDistinct(text, lowerCase),
        found -> lasting.contains(found) ? standIn.apply(found) : STAND_IN);
  }

  /** The start of a text, masked before it is cut so that no secret is left in half. */
  public String excerpt(String text, int length) {
    String masked = mask(text).strip().replaceAll("\\s+", " ");
    return masked.length() <= length ? masked : masked.substring(0, length) + "...";
  }

  private synchronized String replace(
      String text,
      Function<SecretPattern, List<MatchResult>> search,
      UnaryOperator<String> replacement) {
    List<SecretPattern> patterns = new ArrayList<>(lastingPatterns);
    recent.values().forEach(latest -> latest.values().forEach(patterns::addAll));
    // Finding all first keeps one secret from hiding only a part of another that it overlaps.
    List<Match> matches = new ArrayList<>();
    for (SecretPattern pattern : patterns) {
      for (MatchResult found : search.apply(pattern)) {
        matches.add(new Match(found.start(), found.end(), replacement.apply(pattern.secret())));
      }
    }
    matches.sort(Comparator.comparingInt(Match::start).thenComparingInt(match -> -match.end()));
    StringBuilder result = new StringBuilder();
    int done = 0;
    for (Match match : matches) {
      boolean continuesMask = done > 0 && match.start() == done && match.replacement().equals(MASK);
      if (match.start() >= done && !continuesMask) {
        result.append(text, done, match.start()).append(match.replacement());
      }
      done = Math.max(done, match.end());
    }
    return result.append(text, done, text.length()).toString();
  }

  private synchronized boolean anyPattern(Predicate<SecretPattern> test) {
    for (SecretPattern pattern : lastingPatterns) {
      if (test.test(pattern)) {
        return true;
      }
    }
    for (Map<String, List<SecretPattern>> latest : recent.values()) {
      for (List<SecretPattern> patterns : latest.values()) {
        for (SecretPattern pattern : patterns) {
          if (test.test(pattern)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** A short secret counts only as a whole word, or any text would seem to be made from it. */
  private synchronized boolean holdsSecret(String text) {
    boolean found = anyPattern(pattern -> pattern.occursDistinctlyIn(text));
    if (!found && text.length() <= MAX_HARMLESS_LENGTH) {
      if (harmless.size() == MAX_HARMLESS) {
        harmless.clear();
      }
      harmless.add(text);
    }
    return found;
  }

  private synchronized boolean showsSecret(String text) {
    return lasting.stream()
        .anyMatch(secret -> secret.length() >= DISTINCTIVE_LENGTH && text.contains(secret));
  }

  private static boolean isMaskable(String text) {
    return !text.isEmpty() && !text.equals(STAND_IN);
  }

  /** A server that refuses a header's credential often quotes it without its scheme. */
  private static List<SecretPattern> patternsOf(String secret) {
    List<SecretPattern> patterns = new ArrayList<>(SecretPattern.of(secret));
    String credential = withoutScheme(secret);
    if (!credential.equals(secret) && !credential.contains(" ") && isMaskable(credential)) {
      patterns.addAll(SecretPattern.of(credential));
    }
    return patterns;
  }

  /**
   * As hexadecimal, and as the Base64 that it gives at each of the three offsets in longer text.
   */
  private static Set<String> encodingsOf(String secret) {
    if (secret.length() < DISTINCTIVE_LENGTH) {
      return Set.of();
    }
    byte[] bytes = secret.getBytes(UTF_8);
    Set<String> encodings = new HashSet<>(Set.of(HexFormat.of().formatHex(bytes)));
    for (Base64.Encoder encoder : List.of(Base64.getEncoder(), Base64.getUrlEncoder())) {
      encodings.add(encoder.encodeToString(bytes));
      for (int skipped = 0; skipped < 3; skipped++) {
        int end = bytes.length - (bytes.length - skipped) % 3;
        encodings.add(encoder.encodeToString(Arrays.copyOfRange(bytes, skipped, end)));
      }
    }
    return encodings;
  }
}
