package dev.headwater.doubts;

import dev.headwater.value.FieldPath;
import dev.headwater.value.Values;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Looks for the records of a response that has none at the record path. */
final class MisplacedRecords {
  /** The lists that an answer has also when it is empty. */
  private static final Pattern NOT_RECORDS =
      Pattern.compile(
          "links?|errors?|warnings?|notices?|meta|metadata|schema|fields|columns|facets|aggregations"
              + "|filters?|sort|sorts|sorting|orderby|parameters|params|query|request|debug|extensions|status|.*headers?");

  private static final Pattern COUNT = Pattern.compile("total.*|count|resultsize.*|numresults");

  // A view of XML would load all of a longer list to give its first item.
  private static final int MAX_ITEMS_SEARCHED = 1000;

  private MisplacedRecords() {}

  /** The keys that lead to a list of objects, unless the path is right and its list is empty. */
  static Optional<List<String>> find(@Nullable Object sketch, List<String> path) {
    if (sketch instanceof List<?> documents) {
      boolean empty = documents.stream().anyMatch(document -> endsEmpty(document, path));
      return !empty && holdsObjects(documents) ? Optional.of(List.of()) : Optional.empty();
    }
    return endsEmpty(sketch, path)
        ? Optional.empty()
        : listOfObjectsIn(Values.objectOrEmpty(sketch));
  }

  /** Whether the path names a key that the response lacks, though it has others there. */
  static boolean lacksPath(@Nullable Object sketch, List<String> path) {
    if (sketch instanceof List<?> documents) {
      return documents.stream().allMatch(document -> lacksPath(document, path));
    }
    return sketch != null
        && !endsEmpty(sketch, path)
        && FieldPath.of(path).values(sketch).isEmpty();
  }

  /** The keys that lead to an empty list, where the records would be if there were any. */
  static Optional<List<String>> findEmpty(@Nullable Object sketch) {
    return List.of().equals(sketch)
        ? Optional.of(List.of())
        : nearest(Values.objectOrEmpty(sketch), List.of()::equals);
  }

  static Optional<List<String>> listOfObjectsIn(Map<String, @Nullable Object> object) {
    return nearest(object, value -> holdsObjects(Values.listOrEmpty(value)));
  }

  static boolean countsZero(Map<String, @Nullable Object> object) {
    return object.entrySet().stream()
        .filter(member -> COUNT.matcher(ResponseMetadata.plain(member.getKey())).matches())
        .anyMatch(member -> String.valueOf(member.getValue()).equals("0"));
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

  private static Optional<List<String>> nearest(
      Map<String, @Nullable Object> root, Predicate<@Nullable Object> wanted) {
    Deque<ObjectAtPath> objects = new ArrayDeque<>(List.of(new ObjectAtPath(List.of(), root)));
    while (!objects.isEmpty()) {
      ObjectAtPath outer = objects.removeFirst();
      for (Map.Entry<String, @Nullable Object> member : outer.object().entrySet()) {
        if (NOT_RECORDS.matcher(ResponseMetadata.plain(member.getKey())).matches()) {
          continue;
        }
        List<String> keys = ResponseMetadata.append(outer.keys(), member.getKey());
        if (wanted.test(member.getValue())) {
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
