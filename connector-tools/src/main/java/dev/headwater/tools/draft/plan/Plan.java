package dev.headwater.tools.draft.plan;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a stream adds to the user's request.
 *
 * @param settings values in place of the request's own. Null leaves a parameter out
 * @param primaryKey the path of the one field that identifies a record, or empty
 */
public record Plan(
    RecordSource records,
    Map<Slot, @Nullable Object> settings,
    Paging paging,
    Cursor cursor,
    List<String> primaryKey) {
  /** The request as it is. */
  public static Plan of(RecordSource records) {
    return new Plan(records, Map.of(), Paging.NONE, Cursor.NONE, List.of());
  }

  public Plan with(Slot slot, @Nullable Object value) {
    return with(Collections.singletonMap(slot, value));
  }

  public Plan with(Map<Slot, ? extends @Nullable Object> values) {
    Map<Slot, @Nullable Object> changed = new LinkedHashMap<>(settings);
    changed.putAll(values);
    return new Plan(records, changed, paging, cursor, primaryKey);
  }

  public Plan with(Paging other) {
    return new Plan(records, settings, other, cursor, primaryKey);
  }

  public Plan with(Cursor other) {
    return new Plan(records, settings, paging, other, primaryKey);
  }
}
