package dev.headwater.tools.audit;

import dev.headwater.document.Node;
import dev.headwater.engine.LoneStream;
import dev.headwater.failure.Location;
import dev.headwater.tools.audit.Sample.Row;
import java.time.Clock;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One stream under audit, with its first read: the one that the manifest describes. */
record Trial(Sampler sampler, LoneStream stream, Way asWritten, Sample first) {
  /** A way to read the stream. */
  record Way(Definition definition, @Nullable Node state) {
    Way with(String path, @Nullable Object value) {
      return new Way(definition.with(path, value), state);
    }

    Way as(Definition other) {
      return new Way(other, state);
    }

    Way from(Map<String, @Nullable Object> other) {
      return new Way(definition, Node.of(other, Location.of("a checkpoint")));
    }
  }

  /** Records that one way of reading lacks, with the requests that should have returned them. */
  record Loss(List<Row> rows, Stream<String> requests) {
    Conclusion blame(String message, Location place, String fix) {
      return Conclusion.failed(message, rows, requests, place, fix);
    }
  }

  Definition definition() {
    return asWritten.definition();
  }

  /** Throws {@link Unfinished} unless the read is whole. */
  Sample read(Way way) {
    return sampler.read(stream, way.definition(), way.state(), Long.MAX_VALUE).whole();
  }

  /** As {@link #read}, but null if the read fails. */
  @Nullable Sample readUnlessRefused(Way way) {
    Sample sample = sampler.read(stream, way.definition(), way.state(), Long.MAX_VALUE);
    return sample.isWhole() || sampler.left() == 0 ? sample.whole() : null;
  }

  /**
   * Finds the expected records that a suspect read lacks.
   *
   * <p>Any that seem lost get a second look: the suspect is read again, and then the witness. A
   * record is blamed only if the witness gave it unchanged both before and after a read without it.
   *
   * @param expected from an earlier read in the witness's way
   */
  @Nullable Loss lost(List<Row> expected, Way witness, Sample seen, Way suspect) {
    Set<String> present = seen.keys();
    if (expected.stream().allMatch(row -> present.contains(row.key()))) {
      return null;
    }
    Sample again = read(suspect);
    Set<String> presentAgain = again.keys();
    List<Row> lost = expected.stream().filter(row -> !presentAgain.contains(row.key())).toList();
    if (!lost.isEmpty()) {
      Set<List<?>> lasting =
          read(witness).rows().stream().map(Trial::version).collect(Collectors.toSet());
      if (Stream.concat(first.rows().stream(), expected.stream())
          .map(Trial::version)
          .noneMatch(lasting::contains)) {
        throw new Unfinished(
            "no record is the same in two reads; set a primary_key and a cursor that stay");
      }
      lost = lost.stream().filter(row -> lasting.contains(version(row))).toList();
    }
    return lost.isEmpty()
        ? null
        : new Loss(
            lost, lost.stream().limit(3).flatMap(row -> again.requestsFor(row, expected).stream()));
  }

  /** The distinct times of the first read's records, up to now, in order. */
  List<OffsetDateTime> times(Clock clock) {
    return first.rows().stream()
        .map(Row::time)
        .filter(time -> time != null && !time.toInstant().isAfter(clock.instant()))
        .distinct()
        .sorted()
        .toList();
  }

  // Other fields may change with each request, and say nothing of where a record belongs.
  private static List<?> version(Row row) {
    return Arrays.asList(row.key(), row.cursor());
  }
}
