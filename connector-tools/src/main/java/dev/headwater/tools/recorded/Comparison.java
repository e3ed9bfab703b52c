package dev.headwater.tools.recorded;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.Sets;
import dev.headwater.recording.ReadOutput;
import dev.headwater.recording.ReadOutput.StreamOutput;
import dev.headwater.tools.recorded.TestResult.Difference;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Finds the differences between two reads. The order of records and of their fields is free. */
record Comparison(String stream, List<List<String>> primaryKey, List<Difference> differences) {
  static List<Difference> between(ReadOutput expected, ReadOutput actual) {
    List<Difference> differences = new ArrayList<>();
    Set<String> streams = Sets.union(expected.streams().keySet(), actual.streams().keySet());
    for (String stream : new TreeSet<>(streams)) {
      new Comparison(stream, actual.primaryKeyOf(stream), differences)
          .compare(expected.streams().get(stream), actual.streams().get(stream));
    }
    return differences;
  }

  private void compare(@Nullable StreamOutput expected, @Nullable StreamOutput actual) {
    if (expected == null || actual == null) {
      differ("the stream", summary(expected), summary(actual));
      return;
    }
    differ("the ending", Json.print(expected.ending()), Json.print(actual.ending()));
    differ("the state", expected.state(), actual.state());
    Multiset<Object> before = recordsOf(expected);
    Multiset<Object> after = recordsOf(actual);
    ListMultimap<String, Object> added =
        MultimapBuilder.linkedHashKeys().linkedListValues().build();
    Multisets.difference(after, before).forEach(record -> added.put(nameOf(record), record));
    for (Object record : Multisets.difference(before, after)) {
      List<Object> namesakes = added.get(nameOf(record));
      if (primaryKey.isEmpty() || namesakes.isEmpty()) {
        differ(nameOf(record), Json.print(record), null);
      } else {
        compareFields("", record, namesakes.remove(0), nameOf(record));
      }
    }
    added.forEach((name, record) -> differ(name, null, Json.print(record)));
  }

  private void compareFields(String prefix, Object expected, Object actual, String record) {
    Map<String, @Nullable Object> before = Values.objectOrEmpty(expected);
    Map<String, @Nullable Object> after = Values.objectOrEmpty(actual);
    for (String field : Sets.union(before.keySet(), after.keySet())) {
      if (before.get(field) instanceof Map<?, ?> was && after.get(field) instanceof Map<?, ?> is) {
        compareFields(prefix + field + ".", was, is, record);
      } else {
        differ(
            prefix + field + " of " + record,
            before.containsKey(field) ? Json.print(before.get(field)) : null,
            after.containsKey(field) ? Json.print(after.get(field)) : null);
      }
    }
  }

  private void differ(String subject, @Nullable String expected, @Nullable String actual) {
    if (!Objects.equals(expected, actual)) {
      differences.add(new Difference(stream, subject, expected, actual));
    }
  }

  private String nameOf(Object record) {
    return primaryKey.isEmpty()
        ? "a record"
        : primaryKey.stream()
            .map(
                path -> String.join(".", path) + "=" + Json.print(FieldPath.of(path).first(record)))
            .collect(Collectors.joining(", ", "the record ", ""));
  }

  private static @Nullable String summary(@Nullable StreamOutput result) {
    return result == null
        ? null
        : "{\"records\":" + result.records().size() + ",\"ending\":\"" + result.ending() + "\"}";
  }

  private static Multiset<Object> recordsOf(StreamOutput output) {
    return output.records().stream()
        .map(record -> requireNonNull(Uncheck.get(() -> Json.parse(record))))
        .collect(Collectors.toCollection(LinkedHashMultiset::create));
  }
}
