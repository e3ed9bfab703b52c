package dev.headwater.run;

import static dev.headwater.run.Spellings.DISTINCTIVE_LENGTH;

import dev.headwater.failure.Location;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The values that no message may show: the config's secrets, the tokens obtained with them, and
 * what templates make of either.
 */
public final class Secrets {
  /** What a recording holds in a secret's place. */
  public static final String STAND_IN = "redacted";

  static final int RECENT_PER_PLACE = 512;

  private static final int MAX_HARMLESS = 256;
  private static final int LONGEST_HARMLESS = 4096;
  private static final String MASK = "****";
  private static final Pattern AFTER_SCHEME = Pattern.compile("(?i)(?:basic|bearer|token) +(\\S+)");

  private final Set<String> lasting = new HashSet<>();
  private final Set<String> lastingSpellings = new HashSet<>();
  private final Map<Location, Map<String, Set<String>>> recent = new HashMap<>();
  // A template that runs for each record takes the same steps each time, and a search is slow.
  private final Set<String> harmless = ConcurrentHashMap.newKeySet();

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
        lastingSpellings.addAll(spellingsOf(text));
        for (String encoding : Spellings.encodingsOf(text)) {
          lastingSpellings.addAll(Spellings.escapesOf(encoding));
        }
      }
    }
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
    Map<String, Set<String>> latest =
        recent.computeIfAbsent(place, unused -> new LinkedHashMap<>(16, 0.75f, true));
    if (latest.get(text) == null) {
      harmless.clear();
      latest.put(text, spellingsOf(text));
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
    return anySpelling(text::contains);
  }

  public synchronized String mask(String text) {
    // Marking first keeps one secret from hiding only a part of another that it overlaps.
    BitSet hidden = new BitSet();
    mark(lastingSpellings, text, hidden);
    for (Map<String, Set<String>> latest : recent.values()) {
      latest.values().forEach(spellings -> mark(spellings, text, hidden));
    }
    StringBuilder masked = new StringBuilder();
    int shown = 0;
    for (int at = hidden.nextSetBit(0); at >= 0; at = hidden.nextSetBit(shown)) {
      masked.append(text, shown, at).append(MASK);
      shown = hidden.nextClearBit(at);
    }
    return masked.append(text, shown, text.length()).toString();
  }

  /** The start of a text, masked before it is cut so that no secret is left in half. */
  public String excerpt(String text, int length) {
    String masked = mask(text).strip().replaceAll("\\s+", " ");
    return masked.length() <= length ? masked : masked.substring(0, length) + "...";
  }

  private synchronized boolean anySpelling(Predicate<String> test) {
    if (lastingSpellings.stream().anyMatch(test)) {
      return true;
    }
    for (Map<String, Set<String>> latest : recent.values()) {
      for (Set<String> spellings : latest.values()) {
        for (String spelling : spellings) {
          if (test.test(spelling)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private synchronized boolean holdsSecret(String text) {
    boolean found = anySpelling(spelling -> holds(text, spelling));
    if (!found && text.length() <= LONGEST_HARMLESS) {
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

  /** A short secret counts only as a whole word, or any text would seem to be made from it. */
  private static boolean holds(String text, String secret) {
    return text.contains(secret)
        && (secret.length() >= DISTINCTIVE_LENGTH
            || Pattern.compile("(?<!\\p{Alnum})" + Pattern.quote(secret) + "(?!\\p{Alnum})")
                .matcher(text)
                .find());
  }

  private static void mark(Set<String> spellings, String text, BitSet hidden) {
    for (String spelling : spellings) {
      for (int at = text.indexOf(spelling); at >= 0; at = text.indexOf(spelling, at + 1)) {
        hidden.set(at, at + spelling.length());
      }
    }
  }

  private static boolean isMaskable(String text) {
    return !text.isEmpty() && !text.equals(STAND_IN);
  }

  /** A server that refuses a header's credential often quotes it without its scheme. */
  private static Set<String> spellingsOf(String secret) {
    Set<String> spellings = new HashSet<>(Spellings.escapesOf(secret));
    Matcher header = AFTER_SCHEME.matcher(secret);
    if (header.matches() && isMaskable(header.group(1))) {
      spellings.addAll(Spellings.escapesOf(header.group(1)));
    }
    return spellings;
  }
}
