package dev.headwater.tools.lint;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Collects findings, and keeps one of those that the uses of a shared definition repeat. */
final class Findings {
  private record Key(Rule rule, Location location, String detail) {}

  private static final class Occurrences {
    @Nullable Fix fix;
    int count;
    int neededToShow;
    int neededToFix;
  }

  private final String file;
  private final Map<Key, Occurrences> byKey = new LinkedHashMap<>();

  Findings(String file) {
    this.file = file;
  }

  /** A failure in another file, such as a schema, is reported there. */
  void add(Rule rule, Failure failure) {
    add(rule, Objects.requireNonNullElse(failure.location(), Location.of(file)), failure.reason());
  }

  void add(Rule rule, Location location, String detail) {
    add(rule, location, detail, null);
  }

  void add(Rule rule, Location location, String detail, @Nullable Fix fix) {
    count(rule, location, detail, fix);
  }

  /** For a value that several parts use: its fix is safe only if all of them call for it. */
  void addShared(Rule rule, Location location, String detail, @Nullable Fix fix, int uses) {
    count(rule, location, detail, fix).neededToFix = uses;
  }

  /** For a value that is no mistake as long as it is right in one of its uses. */
  void addIfUnanimous(Rule rule, Location location, String detail, @Nullable Fix fix, int uses) {
    count(rule, location, detail, fix).neededToShow = uses;
  }

  List<Finding> all() {
    List<Finding> all = new ArrayList<>();
    byKey.forEach(
        (key, found) -> {
          if (found.count >= found.neededToShow) {
            Fix fix =
                found.fix != null && found.count < found.neededToFix
                    ? found.fix.asGuess()
                    : found.fix;
            all.add(new Finding(key.rule(), key.location(), key.detail(), fix));
          }
        });
    return all;
  }

  private Occurrences count(Rule rule, Location location, String detail, @Nullable Fix fix) {
    Occurrences found =
        byKey.computeIfAbsent(new Key(rule, location, detail), key -> new Occurrences());
    if (found.count++ == 0) {
      found.fix = fix;
    } else if (found.fix != null && !found.fix.equals(fix)) {
      found.fix = found.fix.asGuess();
    }
    return found;
  }
}
