package dev.headwater.tools.draft;

import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A place in a response, and the records there. */
record RecordPath(List<String> path, List<Map<String, @Nullable Object>> records, boolean isList) {
  private static final String USUAL =
      "data|results?|items|records|values?|entries|rows|objects|elements|content|list|hits|edges|nodes";
  private static final String UNUSUAL = "errors?|warnings|links|included|facets|columns|fields";
  private static final int MAX_DEPTH = 4;

  Candidate candidate() {
    String name = path.isEmpty() ? "the response itself" : String.join(".", path);
    return new Candidate(
        Json.print(path),
        isList ? "The list at " + name : "The whole response as one record",
        !isList
            ? "For an endpoint that describes one thing."
            : records.isEmpty()
                ? "It is a list, though an empty one."
                : "It is a list of "
                    + records.size()
                    + (records.size() == 1 ? " object." : " objects."),
        (manifest, stream) -> stream.recordPath = path);
  }

  /** Proposes where in a response the records are, the likeliest place first. */
  static List<RecordPath> propose(@Nullable Object body, String resource) {
    List<RecordPath> places = new ArrayList<>();
    find(body, List.of(), places);
    places.sort(Comparator.comparingInt((RecordPath place) -> place.score(resource)).reversed());
    if (!(body instanceof List<?>) || places.isEmpty()) {
      Map<String, @Nullable Object> whole = Values.objectOrEmpty(body);
      // An object with an id of its own is a record, and the lists in it are its fields.
      boolean isRecord =
          whole.containsKey("id")
              && places.stream().allMatch(place -> place.score(resource) < 2_000);
      places.add(
          isRecord ? 0 : places.size(),
          new RecordPath(List.of(), whole.isEmpty() ? List.of() : List.of(whole), false));
    }
    return places;
  }

  private static void find(@Nullable Object value, List<String> path, List<RecordPath> places) {
    if (value instanceof List<?> list && list.stream().allMatch(Map.class::isInstance)) {
      List<Map<String, @Nullable Object>> records =
          list.stream().map(Values::objectOrEmpty).toList();
      if (!records.isEmpty()
          && records.stream().allMatch(edge -> edge.get("node") instanceof Map<?, ?>)) {
        places.add(
            new RecordPath(
                longer(longer(path, "*"), "node"),
                records.stream().map(edge -> Values.objectOrEmpty(edge.get("node"))).toList(),
                true));
      }
      places.add(new RecordPath(path, records, true));
    } else if (path.size() < MAX_DEPTH) {
      Values.objectOrEmpty(value).forEach((key, inner) -> find(inner, longer(path, key), places));
    }
  }

  private int score(String resource) {
    String name = path.isEmpty() ? "data" : EndpointFacts.normalized(EndpointFacts.last(path));
    int byName =
        name.equals(EndpointFacts.normalized(resource)) || name.equals("node")
            ? 3_000
            : name.matches(USUAL) ? 2_000 : name.matches(UNUSUAL) ? -2_000 : 0;
    return byName + Math.min(records.size(), 900);
  }

  private static List<String> longer(List<String> path, String key) {
    List<String> longer = new ArrayList<>(path);
    longer.add(key);
    return longer;
  }
}
