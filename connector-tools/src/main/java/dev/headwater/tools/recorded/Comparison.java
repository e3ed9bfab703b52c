package dev.headwater.tools.recorded;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.recording.ReadOutput;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the differences between two reads. The order of records and of their fields is free. */
final class Comparison {
  private final String stream;
  private final List<List<String>> primaryKey;
  private final List<Difference> differences;

  private Comparison(String stream, List<List<String>> primaryKey, List<Difference> differences) {
    this.stream = stream;
    this.primaryKey = primaryKey;
    this.differences = differences;
  }

  static List<Difference> between(ReadOutput expected, ReadOutput actual) {
    List<Difference> differences = new ArrayList<>();
    Set<String> streams = new TreeSet<>(expected.streams().keySet());
    streams.addAll(actual.streams().keySet());
    for (String stream : streams) {
      new Comparison(stream, actual.primaryKeyOf(stream), differences)
          .compare(expected.streams().get(stream), actual.streams().get(stream));
    }
    return differences;
  }

  private void compare(
      ReadOutput.@Nullable StreamOutput expected, ReadOutput.@Nullable StreamOutput actual) {
    if (expected == null || actual == null) {
      differ("the stream", summary(expected), summary(actual));
      return;
    }
    differ("the ending", Json.print(expected.ending()), Json.print(actual.ending()));
    differ("the state", expected.state(), actual.state());
    Map<Object, Integer> surplus = new LinkedHashMap<>();
    actual.records().forEach(record -> surplus.merge(parse(record), 1, Integer::sum));
    expected.records().forEach(record -> surplus.merge(parse(record), -1, Integer::sum));
    Map<String, Deque<Object>> added = new LinkedHashMap<>();
    List<Object> gone = new ArrayList<>();
    surplus.forEach(
        (record, count) -> {
          Collection<Object> side =
              count < 0 ? gone : added.computeIfAbsent(nameOf(record), name -> new ArrayDeque<>());
          side.addAll(Collections.nCopies(Math.abs(count), record));
        });
    for (Object record : gone) {
      Deque<Object> namesakes = primaryKey.isEmpty() ? null : added.get(nameOf(record));
      if (namesakes == null || namesakes.isEmpty()) {
        differ(nameOf(record), Json.print(record), null);
      } else {
        compareFields("", record, namesakes.remove(), nameOf(record));
      }
    }
    added.forEach(
        (name, records) -> records.forEach(record -> differ(name, null, Json.print(record))));
  }

  private void compareFields(String prefix, Object expected, Object actual, String record) {
    Map<String, @Nullable Object> before = Values.objectOrEmpty(expected);
    Map<String, @Nullable Object> after = Values.objectOrEmpty(actual);
    Set<String> fields = new LinkedHashSet<>(before.keySet());
    fields.addAll(after.keySet());
    for (String field : fields) {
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

  private static @Nullable String summary(ReadOutput.@Nullable StreamOutput result) {
    return result == null
        ? null
        : "{\"records\":" + result.records().size() + ",\"ending\":\"" + result.ending() + "\"}";
  }

  private static Object parse(String record) {
    try {
      return requireNonNull(Json.parse(record));
    } catch (JsonProcessingException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
