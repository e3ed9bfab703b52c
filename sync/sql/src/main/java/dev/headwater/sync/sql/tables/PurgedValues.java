package dev.headwater.sync.sql.tables;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.sync.catalog.FieldType;
import dev.headwater.sync.plan.Purge;
import dev.headwater.sync.privacy.Redaction;
import dev.headwater.sync.store.StreamLayout;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a purge makes of the texts in tables. Each method gives null for one that stays. */
record PurgedValues(Purge purge) {
  @Nullable String record(long row, String json) {
    Map<String, @Nullable Object> record = Values.objectOrEmpty(parsed(json));
    Map<String, @Nullable Object> purged = purge.forRow(row).apply(record);
    return purged.equals(record) ? null : Json.print(purged);
  }

  /** A column that is private, or has something private inside it. */
  @Nullable String cell(long row, String text, StreamLayout.Column column, boolean hashed) {
    boolean isText =
        column.type() == FieldType.DATE
            || (column.type() == FieldType.STRING && !text.matches("(?s)[{\\[].*"));
    Object value = isText ? text : parsed(text);
    Object purged =
        purge.forRow(row).apply(Values.objectOf(column.field(), value)).get(column.field());
    if (purged == null || purged.equals(value)) {
      return null;
    }
    return hashed && purged instanceof String hash ? hash : Json.print(purged);
  }

  /** A unique key is its one part, or its parts as JSON texts between commas. */
  @Nullable String uniqueKey(long row, String text, List<List<String>> key) {
    if (text.startsWith(UniqueKey.NO_KEY)) {
      return null;
    }
    Redaction redaction = purge.forRow(row);
    List<@Nullable Object> parts =
        key.size() == 1 ? List.of(text) : Values.listOrEmpty(parsed("[" + text + "]"));
    List<String> spelled = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      Object part = parts.get(i);
      if (part != null && redaction.hash().contains(String.join(".", key.get(i)))) {
        part = requireNonNull(redaction.hasher()).of(part);
      }
      spelled.add(key.size() == 1 ? String.valueOf(part) : Json.print(part));
    }
    return String.join(",", spelled);
  }

  /** A text column may hold JSON, or only look like it. */
  private static @Nullable Object parsed(String text) {
    try {
      return Json.parse(text);
    } catch (JsonProcessingException plainText) {
      return text;
    }
  }
}
