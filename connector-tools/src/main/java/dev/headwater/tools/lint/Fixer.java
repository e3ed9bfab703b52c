package dev.headwater.tools.lint;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** Applies the safe fixes to the text of a file. */
record Fixer(String file, Linter linter) {
  private static final int MAX_ROUNDS = 10;
  private static final Set<Rule> FAILS_A_READ =
      Set.of(Rule.INVALID, Rule.BROKEN_TEMPLATE, Rule.UNKNOWN_VARIABLE);

  /** A text after its fixes, with the findings that were fixed and those that are left. */
  record FixedText(String text, List<Finding> fixed, List<Finding> left) {}

  /** One fix can bring another mistake to light, so it goes on until none is left. */
  FixedText fix(String text) {
    FixedText result = new FixedText(text, List.of(), linter.lint(text, file).findings());
    for (int round = 0; round < MAX_ROUNDS; round++) {
      FixedText next = applyAll(result);
      if (next.text().equals(result.text()) || breaks(result, next)) {
        break;
      }
      result = next;
    }
    return new FixedText(
        result.text(), result.fixed(), result.left().stream().map(Fixer::leftToAuthor).toList());
  }

  private FixedText applyAll(FixedText before) {
    // From the end backwards, so that the offsets before an edit stay valid.
    NavigableMap<Integer, Finding> byStart = new TreeMap<>(Comparator.reverseOrder());
    for (Finding finding : before.left()) {
      if (finding.fix() != null && finding.fix().safe()) {
        byStart.putIfAbsent(finding.fix().start(), finding);
      }
    }
    List<Finding> safe = List.copyOf(byStart.values());
    FixedText all = apply(safe, before);
    if (!breaks(before, all)) {
      return all;
    }
    List<Finding> harmless =
        safe.stream().filter(finding -> !breaks(before, apply(List.of(finding), before))).toList();
    return apply(harmless, before);
  }

  /** A corrected key may be one that a reference names, or that needs another beside it. */
  private static boolean breaks(FixedText before, FixedText after) {
    return after.left().stream().anyMatch(finding -> finding.rule() == Rule.UNREADABLE)
        || failuresIn(after) > failuresIn(before);
  }

  private static long failuresIn(FixedText result) {
    return result.left().stream().map(Finding::rule).filter(FAILS_A_READ::contains).count();
  }

  private static Finding leftToAuthor(Finding finding) {
    return finding.fix() == null
        ? finding
        : new Finding(
            finding.rule(), finding.location(), finding.detail(), finding.fix().asGuess());
  }

  private FixedText apply(List<Finding> backwards, FixedText before) {
    if (backwards.isEmpty()) {
      return before;
    }
    String text = before.text();
    List<Finding> fixed = new ArrayList<>();
    int untouched = text.length();
    for (Finding finding : backwards) {
      Fix fix = Objects.requireNonNull(finding.fix());
      if (fix.end() <= untouched) {
        text = fix.applyTo(text);
        untouched = fix.start();
        fixed.add(0, finding);
      }
    }
    fixed.addAll(0, before.fixed());
    return new FixedText(text, fixed, linter.lint(text, file).findings());
  }
}
