package dev.headwater.tools.audit;

import dev.headwater.failure.Location;
import dev.headwater.run.Doubt;
import dev.headwater.tools.audit.CheckResult.Finding;
import dev.headwater.tools.audit.CheckResult.Verdict;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A check's verdict, and why.
 *
 * @param leftOpen whether a check that applies to the stream came to no answer
 */
record Conclusion(Verdict verdict, String message, @Nullable Finding finding, boolean leftOpen) {
  private static final int MAX_REQUESTS = 4;

  static Conclusion passed(String message) {
    return new Conclusion(Verdict.PASSED, message, null, false);
  }

  /** The stream has nothing that the check is about. */
  static Conclusion skipped(String message) {
    return new Conclusion(Verdict.SKIPPED, message, null, false);
  }

  /** The check applies, but an audit has no means to make it. */
  static Conclusion untried(String message) {
    return new Conclusion(Verdict.SKIPPED, message, null, true);
  }

  static Conclusion inconclusive(String message) {
    return new Conclusion(Verdict.INCONCLUSIVE, message, null, true);
  }

  static Conclusion failed(Doubt doubt) {
    return new Conclusion(
        Verdict.FAILED,
        "two reads end in doubt (%s): %s".formatted(doubt.code(), doubt.evidence()),
        new Finding(List.of(), List.of(), doubt.location(), doubt.cure()),
        false);
  }

  /** The message's {@code %s} takes the number of records. */
  static Conclusion failed(
      String message,
      List<ObservedRead.Row> rows,
      Stream<String> requests,
      Location place,
      String fix) {
    List<String> keys = rows.stream().map(ObservedRead.Row::key).distinct().toList();
    return new Conclusion(
        Verdict.FAILED,
        message.replaceFirst("%s", records(keys.size())),
        new Finding(keys, requests.distinct().limit(MAX_REQUESTS).toList(), place, fix),
        false);
  }

  static String records(long count) {
    return count == 1 ? "1 record" : count + " records";
  }
}
