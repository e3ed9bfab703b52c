package dev.headwater.failure;

import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds what a misspelt name was meant to be. */
public final class Suggestions {
  private Suggestions() {}

  /** Returns {@code "; did you mean X?"}, or nothing if no known name is close. */
  public static String didYouMean(String given, Collection<String> known) {
    String closest = closest(given, known);
    return closest == null ? "" : "; did you mean " + closest + "?";
  }

  /** The known name that a misspelt one was meant to be, or null. */
  public static @Nullable String closest(String given, Collection<String> known) {
    String closest = null;
    int least = Math.max(2, given.length() / 4) + 1;
    for (String name : known) {
      int distance = editDistance(given.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
      if (distance < least && distance < name.length()) {
        least = distance;
        closest = name;
      }
    }
    return closest;
  }

  private static int editDistance(String from, String to) {
    int[] row = new int[to.length() + 1];
    Arrays.setAll(row, j -> j);
    for (int i = 1; i <= from.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j < row.length; j++) {
        int replaced = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
