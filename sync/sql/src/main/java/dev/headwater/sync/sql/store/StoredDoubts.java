package dev.headwater.sync.sql.store;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.run.Doubt;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A stream's doubts as the history keeps them: a JSON list, or null if there are none. */
final class StoredDoubts {
  private StoredDoubts() {}

  static @Nullable String write(List<Doubt> doubts) {
    return doubts.isEmpty() ? null : Json.print(doubts.stream().map(StoredDoubts::entry).toList());
  }

  static List<Doubt> read(String stream, @Nullable String json) {
    return Values.listOrEmpty(json == null ? null : StoreFormat.parse(json)).stream()
        .map(Values::objectOrEmpty)
        .map(
            entry ->
                new Doubt(
                    stream,
                    codeCalled(String.valueOf(entry.get("code"))),
                    Location.of(String.valueOf(entry.get("location"))),
                    String.valueOf(entry.get("evidence")),
                    String.valueOf(entry.get("cure"))))
        .toList();
  }

  private static Map<String, @Nullable Object> entry(Doubt doubt) {
    Map<String, @Nullable Object> entry = Values.objectOf("code", doubt.code().toString());
    entry.put("location", doubt.location().toString());
    entry.put("evidence", doubt.evidence());
    entry.put("cure", doubt.cure());
    return entry;
  }

  private static Doubt.Code codeCalled(String name) {
    return Arrays.stream(Doubt.Code.values())
        .filter(code -> code.toString().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                Failure.config(
                    null, "the history holds an unknown doubt, " + name + "; upgrade Headwater"));
  }
}
