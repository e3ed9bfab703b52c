package dev.headwater.doubts;

import dev.headwater.value.FieldPath;
import dev.headwater.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells the wrapping of a response from its records, where the record path leads to something. A
 * record may hold lists too, and a list may rightly be empty, so it goes by the members' names.
 *
 * @param stream the name of the stream that is read
 */
record Envelopes(ExpectedResponse expected, List<String> path, String stream) {
  private static final String PAGING =
      "pag(ination|ing|er|einfo)|perpage|pagesize|offset|has(more|next.*)|next(page.*|cursor|token|url|link)?"
          + "|total(count|pages|results|items|records)";
  private static final String METADATA = "(response)?meta(data)?|links";
  private static final Pattern ABOUT_PAGING = Pattern.compile(PAGING);
  private static final Pattern NO_RECORDS =
      Pattern.compile(PAGING + "|" + METADATA + "|errors|warnings");
  private static final Pattern ABOUT_THE_RESPONSE =
      Pattern.compile(
          NO_RECORDS.pattern()
              + "|(request|trace|correlation|query)?id|object|kind|type|status|ok|success|code|message|error"
              + "|jsonrpc|(api)?version|took|timestamp|generatedat|url|self|count|total|page|limit|cursor|prev(ious)?");
  private static final Pattern SIDELOADED = Pattern.compile("include[ds]|linked|references");

  /** The keys to a list of objects that the one object at the path only wraps. */
  Optional<List<String>> listInside(Map<String, @Nullable Object> object) {
    return MisplacedRecords.listOfObjectsIn(object).filter(keys -> wraps(object, keys));
  }

  /** The keys to a list of objects, if the one object at the path only describes the response. */
  Optional<List<String>> listBesideMetadata(
      @Nullable Object sketch, Map<String, @Nullable Object> object) {
    boolean describes = leadsToNoRecords() || (!expected.hasKey(object) && speaksOfPaging(object));
    return describes && !object.isEmpty() ? listElsewhere(sketch) : Optional.empty();
  }

  /** The keys to a list of objects, if the path gave nothing and that is not to be expected. */
  Optional<List<String>> listBesideEmpty(@Nullable Object sketch, boolean firstRead) {
    if (leadsToNoRecords()) {
      return listElsewhere(sketch);
    }
    // From a state, one kind of change is often absent while another is not.
    return firstRead
        ? listElsewhere(sketch).filter(keys -> isTheAnswer(sketch, keys))
        : Optional.empty();
  }

  private Optional<List<String>> listElsewhere(@Nullable Object sketch) {
    if (path.stream().anyMatch(this::namesTheStream)) {
      return Optional.empty();
    }
    Map<String, @Nullable Object> root = new LinkedHashMap<>(Values.objectOrEmpty(sketch));
    root.keySet().removeIf(key -> is(key, SIDELOADED));
    // A path that goes into a list's items means something that they may lack.
    return MisplacedRecords.listOfObjectsIn(root)
        .filter(keys -> keys.size() > path.size() || !keys.equals(path.subList(0, keys.size())));
  }

  /** Whether nothing on the way to a list counts zero, or is a record that the list belongs to. */
  private boolean isTheAnswer(@Nullable Object sketch, List<String> list) {
    for (int depth = 0; depth < list.size(); depth++) {
      Map<String, @Nullable Object> outer =
          Values.objectOrEmpty(FieldPath.of(list.subList(0, depth)).first(sketch));
      if (MisplacedRecords.countsZero(outer) || !wraps(outer, list.subList(depth, list.size()))) {
        return false;
      }
    }
    return true;
  }

  /**
   * An object with a key is a record, unless the list's items have keys and it says nothing else.
   */
  private boolean wraps(Map<String, @Nullable Object> object, List<String> list) {
    if (!expected.hasKey(object)) {
      return true;
    }
    boolean keyedItems =
        Values.listOrEmpty(FieldPath.of(list).first(object)).stream()
            .limit(1)
            .anyMatch(item -> expected.hasKey(Values.objectOrEmpty(item)));
    return keyedItems
        && (list.stream().anyMatch(this::namesTheStream)
            || speaksOfPaging(object)
            || object.keySet().stream()
                .allMatch(key -> key.equals(list.get(0)) || is(key, ABOUT_THE_RESPONSE)));
  }

  private boolean leadsToNoRecords() {
    return !path.isEmpty()
        && is(path.get(path.size() - 1), NO_RECORDS)
        && !ResponseMetadata.plain(stream)
            .contains(ResponseMetadata.plain(path.get(path.size() - 1)));
  }

  private boolean namesTheStream(String key) {
    String name = ResponseMetadata.plain(key);
    return !name.isEmpty() && name.equals(ResponseMetadata.plain(stream));
  }

  private static boolean speaksOfPaging(Map<String, @Nullable Object> object) {
    return object.keySet().stream().anyMatch(key -> is(key, ABOUT_PAGING));
  }

  private static boolean is(String key, Pattern names) {
    return names.matcher(ResponseMetadata.plain(key)).matches();
  }
}
