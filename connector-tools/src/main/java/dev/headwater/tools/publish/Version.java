package dev.headwater.tools.publish;

import dev.headwater.tools.diff.Step;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A tag that is a version, such as 1.2.0, v1.2.0 or 2.0.0-rc.1. Numbers that are left out, as in
 * 0.2 and v3, are zero, and whatever follows the numbers makes it a pre-release.
 */
record Version(String tag, long major, long minor, long patch, boolean released) {
  private static final Pattern FORM =
      Pattern.compile("[vV]?(\\d{1,18}+)(?:\\.(\\d{1,18}+))?(?:\\.(\\d{1,18}+))?(\\D.*)?");
  // Dates, build numbers and commit hashes begin with a number too.
  private static final Pattern SINGLE_NUMBER = Pattern.compile("[vV]?\\d{1,3}(-[a-zA-Z].*)?");

  /** Two spellings of one version rank alike. */
  static final Comparator<Version> RANK =
      Comparator.comparingLong(Version::major)
          .thenComparingLong(Version::minor)
          .thenComparingLong(Version::patch)
          .thenComparing(Version::released);

  static final Comparator<Version> ORDER =
      RANK.thenComparingInt(version -> version.tag().length()).thenComparing(Version::tag);

  /** Null for any other tag. */
  static @Nullable Version parse(String tag) {
    Matcher parts = FORM.matcher(tag);
    if (!parts.matches() || (parts.group(2) == null && !SINGLE_NUMBER.matcher(tag).matches())) {
      return null;
    }
    return new Version(
        tag, numberAt(parts, 1), numberAt(parts, 2), numberAt(parts, 3), parts.group(4) == null);
  }

  private static long numberAt(Matcher parts, int group) {
    return parts.group(group) == null ? 0 : Long.parseLong(parts.group(group));
  }

  Step stepFrom(Version earlier) {
    if (major != earlier.major) {
      return Step.MAJOR;
    } else if (minor != earlier.minor) {
      return Step.MINOR;
    }
    return patch != earlier.patch ? Step.PATCH : Step.NONE;
  }

  String after(Step step) {
    return (tag.startsWith("v") ? "v" : "")
        + switch (step) {
          case MAJOR -> (major + 1) + ".0.0";
          case MINOR -> major + "." + (minor + 1) + ".0";
          case PATCH, NONE -> major + "." + minor + "." + (patch + 1);
        };
  }
}
