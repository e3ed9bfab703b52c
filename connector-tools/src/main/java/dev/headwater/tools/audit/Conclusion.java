package dev.headwater.tools.audit;

import dev.headwater.failure.Location;
import dev.headwater.run.Doubt;
import dev.headwater.tools.audit.CheckResult.Check;
import dev.headwater.tools.audit.CheckResult.Finding;
import dev.headwater.tools.audit.CheckResult.Verdict;
import dev.headwater.tools.audit.ObservedRead.Row;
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
        new Finding(doubt.location(), List.of(), List.of(), doubt.cure()),
        false);
  }

  /** For records that a read did return, with the requests that returned them. */
  static Conclusion failed(String message, List<Row> rows, Location place, String fix) {
    return failed(message, rows, rows.stream().map(Row::request), place, fix);
  }

  /** The message's {@code %s} takes the number of records. */
  static Conclusion failed(
      String message, List<Row> rows, Stream<String> requests, Location place, String fix) {
    List<String> keys = rows.stream().map(Row::key).distinct().toList();
    return new Conclusion(
        Verdict.FAILED,
        message.replaceFirst("%s", records(keys.size())),
        new Finding(place, keys, requests.distinct().limit(MAX_REQUESTS).toList(), fix),
        false);
  }

  CheckResult about(String stream, Check check) {
    return new CheckResult(stream, check, verdict, message, finding, leftOpen);
  }

  static String records(long count) {
    return count == 1 ? "1 record" : count + " records";
  }
}
