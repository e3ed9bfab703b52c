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

  private static final class Reports {
    @Nullable Fix fix;
    int count;
    int reportsToShow;
    int reportsToFix;
  }

  private final String file;
  private final Map<Key, Reports> byKey = new LinkedHashMap<>();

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
    count(rule, location, detail, fix).reportsToFix = uses;
  }

  /** For a value that is no mistake as long as it is right in one of its uses. */
  void addIfUnanimous(Rule rule, Location location, String detail, @Nullable Fix fix, int uses) {
    count(rule, location, detail, fix).reportsToShow = uses;
  }

  List<Finding> all() {
    List<Finding> all = new ArrayList<>();
    byKey.forEach(
        (key, reports) -> {
          if (reports.count >= reports.reportsToShow) {
            Fix fix =
                reports.fix != null && reports.count < reports.reportsToFix
                    ? reports.fix.asGuess()
                    : reports.fix;
            all.add(new Finding(key.rule(), key.location(), key.detail(), fix));
          }
        });
    return all;
  }

  private Reports count(Rule rule, Location location, String detail, @Nullable Fix fix) {
    Reports reports = byKey.computeIfAbsent(new Key(rule, location, detail), key -> new Reports());
    if (reports.count++ == 0) {
      reports.fix = fix;
    } else if (reports.fix != null && !reports.fix.equals(fix)) {
      reports.fix = reports.fix.asGuess();
    }
    return reports;
  }
}
