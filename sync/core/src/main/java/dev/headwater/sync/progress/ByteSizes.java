package dev.headwater.sync.progress;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sizes as a person writes them, in powers of 1,000. */
public final class ByteSizes {
  private static final Pattern SIZE = Pattern.compile("(\\d{1,6}(?:\\.\\d{1,3})?) ?([KMGT])B");

  private ByteSizes() {}

  /** Null unless it is above zero and has a unit, as 500MB and 1.5GB do. */
  public static @Nullable Long parse(String text) {
    Matcher size = SIZE.matcher(text.toUpperCase(Locale.ROOT));
    if (!size.matches()) {
      return null;
    }
    int zeros = 3 * " KMGT".indexOf(size.group(2));
    long bytes = new BigDecimal(size.group(1)).movePointRight(zeros).longValueExact();
    return bytes == 0 ? null : bytes;
  }

  public static String print(long bytes) {
    int unit = Math.min(4, (Long.toString(bytes).length() - 1) / 3);
    return unit == 0
        ? bytes + " B"
        : String.format(
            Locale.ROOT, "%.1f %sB", bytes / Math.pow(1000, unit), " kMGT".charAt(unit));
  }
}
