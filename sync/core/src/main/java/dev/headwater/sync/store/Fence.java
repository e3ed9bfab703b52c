package dev.headwater.sync.store;

import dev.headwater.failure.Failure;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A sync's place in a line of syncs of which a scheduler wants only the latest to run. A sync may
 * take its connection's lock away from an earlier one of the same line.
 *
 * @param line up to 16 hexadecimal digits
 */
public record Fence(String line, long place) {
  /** The variable in which a scheduler gives a sync its fence. */
  public static final String VARIABLE = "HEADWATER_FENCE";

  private static final Pattern FORM = Pattern.compile("([0-9a-f]{1,16})-([0-9]{1,18})");

  public static @Nullable Fence of(Map<String, String> environment) {
    String text = environment.get(VARIABLE);
    if (text == null) {
      return null;
    }
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      throw Failure.config(null, VARIABLE + " is for a worker to set; unset it");
    }
    return new Fence(parts.group(1), Long.parseLong(parts.group(2)));
  }

  @Override
  public String toString() {
    return line + "-" + place;
  }
}
