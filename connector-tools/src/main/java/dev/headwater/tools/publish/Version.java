package dev.headwater.tools.publish;

import dev.headwater.tools.diff.Step;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A tag that is a version, such as 1.2.0, v1.2.0, 2.0.0-rc.1, 0.2 or v3. Numbers that are left out
 * are zero.
 *
 * @param numbers how many of the three it gives
 * @param released false if anything but further numbers follows them
 */
record Version(String tag, long major, long minor, long patch, int numbers, boolean released) {
  private static final Pattern FORM =
      Pattern.compile(
          "[vV]?(\\d{1,18}+)(?:\\.(\\d{1,18}+))?(?:\\.(\\d{1,18}+))?(?:\\.\\d+)*+(\\D.*)?");
  // Dates, build numbers and commit hashes begin with a number too.
  private static final Pattern SINGLE_NUMBER = Pattern.compile("[vV]?\\d{1,3}(-[a-zA-Z].*)?");
  private static final Pattern FIXED = Pattern.compile("v?(\\d{1,18}\\.){2}\\d{1,18}(-.+)?");

  /** Two spellings of one version rank alike. */
  private static final Comparator<Version> RANK =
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
        tag,
        numberAt(parts, 1),
        numberAt(parts, 2),
        numberAt(parts, 3),
        parts.group(2) == null ? 1 : parts.group(3) == null ? 2 : 3,
        parts.group(4) == null);
  }

  private static long numberAt(Matcher parts, int group) {
    return parts.group(group) == null ? 0 : Long.parseLong(parts.group(group));
  }

  /** Whether a tag promises one image for good. Any other, such as v1 or dev, is meant to move. */
  static boolean isFixed(String tag) {
    return FIXED.matcher(tag).matches();
  }

  /**
   * The release that the users of a tag come from, if any. A release that is replaced precedes
   * itself, and a short version such as v1 follows every 1.x.
   */
  static @Nullable Version previous(String tag, List<Version> published) {
    Version version = parse(tag);
    if (version != null && version.released && published.contains(version)) {
      return version;
    }
    return published.stream()
        .filter(Version::released)
        .filter(earlier -> version == null || RANK.compare(earlier, version.highest()) <= 0)
        .max(ORDER)
        .orElse(null);
  }

  private Version highest() {
    long any = Long.MAX_VALUE;
    return new Version(
        tag, major, numbers < 2 ? any : minor, numbers < 3 ? any : patch, numbers, released);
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
