package dev.headwater.tools.audit;

import dev.headwater.document.Node;
import dev.headwater.engine.IsolatedStream;
import dev.headwater.failure.Location;
import dev.headwater.tools.audit.ObservedRead.Row;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One stream under audit, with its first read: the one that the manifest describes. */
record StreamAudit(
    BudgetedReader reader, IsolatedStream stream, Variant asWritten, ObservedRead first) {
  /** A way to read the stream. */
  record Variant(StreamDefinition definition, @Nullable Node state) {
    Variant with(String path, @Nullable Object value) {
      return new Variant(definition.with(path, value), state);
    }

    Variant as(StreamDefinition other) {
      return new Variant(other, state);
    }

    Variant from(Map<String, @Nullable Object> other) {
      return new Variant(definition, Node.of(other, Location.of("a checkpoint")));
    }
  }

  /** Records that one way of reading lacks, with the requests that should have returned them. */
  record Loss(List<Row> rows, Stream<String> requests) {
    Conclusion blame(String message, Location place, String fix) {
      return Conclusion.failed(message, rows, requests, place, fix);
    }
  }

  StreamDefinition definition() {
    return asWritten.definition();
  }

  /** Throws {@link UnfinishedRead} unless the read is whole. */
  ObservedRead read(Variant variant) {
    return reader.read(stream, variant, Long.MAX_VALUE).whole();
  }

  /** As {@link #read}, but null if the read fails. */
  @Nullable ObservedRead readUnlessRefused(Variant variant) {
    ObservedRead read = reader.read(stream, variant, Long.MAX_VALUE);
    return read.isWhole() || reader.left() == 0 ? read.whole() : null;
  }

  /**
   * Finds the expected records that a suspect read lacks.
   *
   * <p>Any that seem lost get a second look: the suspect is read again, and then the witness. A
   * record is blamed only if the witness gave it unchanged both before and after a read without it.
   *
   * @param expected from an earlier read in the witness's way
   */
  @Nullable Loss lost(List<Row> expected, Variant witness, ObservedRead seen, Variant suspect) {
    Set<String> present = seen.keys();
    if (expected.stream().allMatch(row -> present.contains(row.key()))) {
      return null;
    }
    ObservedRead again = read(suspect);
    Set<String> presentAgain = again.keys();
    List<Row> lost = expected.stream().filter(row -> !presentAgain.contains(row.key())).toList();
    if (!lost.isEmpty()) {
      Set<List<?>> lasting =
          read(witness).rows().stream().map(StreamAudit::version).collect(Collectors.toSet());
      if (Stream.concat(first.rows().stream(), expected.stream())
          .map(StreamAudit::version)
          .noneMatch(lasting::contains)) {
        throw new UnfinishedRead(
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
  List<OffsetDateTime> times() {
    return first.rows().stream()
        .map(Row::time)
        .filter(time -> time != null && !time.toInstant().isAfter(reader.clock().instant()))
        .distinct()
        .sorted()
        .toList();
  }

  // Other fields may change with each request, and say nothing of where a record belongs.
  private static List<?> version(Row row) {
    return Arrays.asList(row.key(), row.cursor());
  }
}
