package dev.headwater.sync.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Comparator;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Predicate;

/** Turns any text into a name that a database keeps as it is, when it is quoted. */
public final class Identifiers {
  /** The lowest limit of any database. All keep to it, so that names are the same everywhere. */
  public static final int MAX_BYTES = 63;

  /** Who gets a name that several want: the one in lower case, whatever the source's order. */
  public static final Comparator<String> PRECEDENCE =
      Comparator.comparing((String name) -> !name.equals(name.toLowerCase(Locale.ROOT)))
          .thenComparing(Comparator.naturalOrder());

  private static final String UNPRINTABLE = "[\\p{Cc}\\p{Cs}\\uFFFF]";
  private static final int SUFFIX_BYTES = 9;

  private Identifiers() {}

  public static boolean isValid(String name) {
    return !name.isEmpty() && shorten(name, MAX_BYTES).equals(name);
  }

  /**
   * The wanted name if it can be had, or else its start and a hash of the identity.
   *
   * @param identity tells apart the things that may want one name
   */
  public static String choose(
      String wanted, String identity, int maxBytes, Predicate<String> isFree) {
    if (!wanted.isEmpty() && shorten(wanted, maxBytes).equals(wanted) && isFree.test(wanted)) {
      return wanted;
    }
    for (String seed = identity; ; seed += "'") {
      String hash = UUID.nameUUIDFromBytes(seed.getBytes(UTF_8)).toString();
      String name =
          shorten(wanted, maxBytes - SUFFIX_BYTES) + "_" + hash.substring(0, SUFFIX_BYTES - 1);
      if (isFree.test(name)) {
        return name;
      }
    }
  }

  private static String shorten(String name, int maxBytes) {
    String start = name.replaceAll(UNPRINTABLE, "_");
    while (start.getBytes(UTF_8).length > maxBytes) {
      start = start.substring(0, start.offsetByCodePoints(start.length(), -1));
    }
    return start;
  }
}
