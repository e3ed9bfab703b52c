package dev.headwater.tools.audit;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.headwater.failure.Location;
import dev.headwater.tools.audit.ObservedRead.Row;
import java.util.List;
import java.util.Set;

/** Is the primary key there, and does it tell records apart? */
record KeyCheck(StreamAudit audit) {
  Conclusion run() {
    ObservedRead first = audit.first();
    Location place = audit.definition().placeOf("primary_key");
    if (first.rows().isEmpty()) {
      first.whole();
      return Conclusion.inconclusive("the stream has no records");
    } else if (!first.hasPrimaryKey()) {
      return Conclusion.skipped("there is no primary key, so whole records are compared");
    }
    List<Row> keyless = first.rows().stream().filter(row -> !row.keyed()).toList();
    if (!keyless.isEmpty()) {
      return Conclusion.failed(
          "the primary key is missing from %s",
          keyless, place, "Name fields that every record has as the primary_key.");
    }
    if (audit.definition().hasTokenCursor()) {
      return Conclusion.passed("every record has a key, which a feed of changes may repeat");
    }
    Set<String> shared = Row.keysOf(sharing(first));
    List<Row> confirmed =
        shared.isEmpty()
            ? List.of()
            : sharing(audit.read(audit.asWritten())).stream()
                .filter(row -> shared.contains(row.key()))
                .toList();
    if (confirmed.isEmpty()) {
      return Conclusion.passed(
          Conclusion.records(first.whole().keys().size()) + ", and no key is shared");
    }
    return Conclusion.failed(
        "records that differ share %s keys, and a destination keeps one for each"
            .formatted(Row.keysOf(confirmed).size()),
        confirmed,
        place,
        "Add the field that tells them apart, such as the parent's id, to the primary_key.");
  }

  /** The records whose key also belongs to one with other content. */
  private static List<Row> sharing(ObservedRead read) {
    SetMultimap<String, Long> contents = HashMultimap.create();
    read.rows().forEach(row -> contents.put(row.key(), row.content()));
    return read.rows().stream().filter(row -> contents.get(row.key()).size() > 1).toList();
  }
}
