package dev.headwater.tools.draft;

import static dev.headwater.tools.draft.EndpointFacts.isNamed;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Proposes what identifies a record, the likeliest field first. */
final class PrimaryKeys {
  private PrimaryKeys() {}

  static List<Candidate> propose(List<Map<String, @Nullable Object>> records, String resource) {
    Set<String> fields = records.isEmpty() ? Set.of() : records.get(0).keySet();
    String own =
        EndpointFacts.normalized(resource).replaceFirst("ies$", "y").replaceFirst("s$", "") + "id";
    List<String> ranks =
        List.of("id", "uuid|guid|gid|" + own, ".*id", "key|sku|code|slug|number|email|name");
    List<Candidate> candidates = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (String rank : ranks) {
      // A few rows can make any reference to another table look unique.
      if (rank.equals(".*id")) {
        candidates.add(
            Candidate.none(
                "No primary key",
                candidates.isEmpty()
                    ? "No field is named like an id and differs in every record."
                    : "A destination then appends every record that it gets."));
      }
      for (String field : fields) {
        if (isNamed(field, rank) && isUnique(records, field) && seen.add(field)) {
          candidates.add(
              new Candidate(
                  "field:" + field,
                  field,
                  records.size() == 1
                      ? "Its name suggests it; one record cannot show that it is unique."
                      : "All " + records.size() + " records have a different " + field + ".",
                  (manifest, stream) -> stream.primaryKey = List.of(field)));
        }
      }
    }
    return candidates;
  }

  private static boolean isUnique(List<Map<String, @Nullable Object>> records, String field) {
    Set<Object> values = new HashSet<>();
    return records.stream()
        .map(record -> record.get(field))
        .allMatch(
            value -> (value instanceof String || value instanceof Number) && values.add(value));
  }
}
