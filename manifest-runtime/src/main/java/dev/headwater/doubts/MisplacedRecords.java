package dev.headwater.doubts;

import dev.headwater.value.FieldPath;
import dev.headwater.value.Values;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Looks for the records of a response that has none at the record path. */
final class MisplacedRecords {
  /** The lists that an answer has also when it is empty. */
  private static final Pattern NOT_RECORDS =
      Pattern.compile(
          "links?|errors?|warnings?|notices?|meta|metadata|schema|fields|columns|facets|aggregations"
              + "|filters?|sort|sorts|sorting|orderby|parameters|params|query|request|debug|extensions|status|.*headers?");

  // A view of XML would load all of a longer list to give its first item.
  private static final int MAX_ITEMS_SEARCHED = 1000;

  private MisplacedRecords() {}

  /** The keys that lead to a list of objects, unless the path is right and its list is empty. */
  static Optional<List<String>> find(@Nullable Object sketch, List<String> path) {
    if (sketch instanceof List<?> documents) {
      boolean empty = documents.stream().anyMatch(document -> endsEmpty(document, path));
      return !empty && holdsObjects(documents) ? Optional.of(List.of()) : Optional.empty();
    }
    return endsEmpty(sketch, path) ? Optional.empty() : nearestList(Values.objectOrEmpty(sketch));
  }

  private static boolean endsEmpty(@Nullable Object document, List<String> path) {
    for (int length = 0; length <= path.size(); length++) {
      for (Object value : FieldPath.of(path.subList(0, length)).values(document)) {
        if (List.of().equals(value)
            || Map.of().equals(value)
            || (length == path.size() && value != null)) {
          return true;
        }
      }
    }
    return false;
  }

  private static Optional<List<String>> nearestList(Map<String, @Nullable Object> root) {
    Deque<ObjectAtPath> objects = new ArrayDeque<>(List.of(new ObjectAtPath(List.of(), root)));
    while (!objects.isEmpty()) {
      ObjectAtPath outer = objects.removeFirst();
      for (Map.Entry<String, @Nullable Object> member : outer.object().entrySet()) {
        if (NOT_RECORDS.matcher(ResponseMetadata.plain(member.getKey())).matches()) {
          continue;
        }
        List<String> keys = new ArrayList<>(outer.keys());
        keys.add(member.getKey());
        if (holdsObjects(Values.listOrEmpty(member.getValue()))) {
          return Optional.of(keys);
        }
        objects.addLast(new ObjectAtPath(keys, Values.objectOrEmpty(member.getValue())));
      }
    }
    return Optional.empty();
  }

  private static boolean holdsObjects(List<?> items) {
    return items.size() > MAX_ITEMS_SEARCHED
        || (!items.isEmpty() && !Values.objectOrEmpty(items.get(0)).isEmpty());
  }

  private record ObjectAtPath(List<String> keys, Map<String, @Nullable Object> object) {}
}
