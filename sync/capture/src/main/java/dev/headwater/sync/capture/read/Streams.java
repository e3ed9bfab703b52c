package dev.headwater.sync.capture.read;

import dev.headwater.protocol.OfferedStream;
import dev.headwater.sync.capture.database.Column;
import dev.headwater.sync.capture.database.Table;
import dev.headwater.sync.catalog.FieldType;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Describes tables as a catalog's streams. */
public final class Streams {
  static final String CURSOR = "_ab_cdc_cursor";
  static final String UPDATED_AT = "_ab_cdc_updated_at";
  static final String DELETED_AT = "_ab_cdc_deleted_at";

  private Streams() {}

  /** A table whose changes come from the log, where a record's place has these fields. */
  public static OfferedStream ofLog(Table table, List<Column> placeFields) {
    List<Column> columns = new ArrayList<>(table.columns());
    columns.addAll(placeFields);
    columns.add(Column.of(UPDATED_AT, FieldType.TIMESTAMP_WITH_TIMEZONE));
    columns.add(Column.of(DELETED_AT, FieldType.TIMESTAMP_WITH_TIMEZONE));
    columns.add(Column.of(CURSOR, FieldType.INTEGER));
    Map<String, @Nullable Object> stream = describe(table, columns);
    stream.put("source_defined_cursor", true);
    stream.put("default_cursor_field", List.of(CURSOR));
    return new OfferedStream(stream);
  }

  /** A table that is read in full, or by a cursor that the user chooses. */
  public static OfferedStream ofQueries(Table table) {
    return new OfferedStream(describe(table, table.columns()));
  }

  private static Map<String, @Nullable Object> describe(Table table, List<Column> columns) {
    Map<String, @Nullable Object> properties = new LinkedHashMap<>();
    columns.forEach(column -> properties.put(column.name(), schemaOf(column)));
    Map<String, @Nullable Object> schema = Values.objectOf("type", "object");
    schema.put("properties", properties);
    if (table.sampled()) {
      schema.put("headwater_sampled", true);
    }
    Map<String, @Nullable Object> stream = table.id().describe("name");
    stream.put("json_schema", schema);
    stream.put("supported_sync_modes", List.of("full_refresh", "incremental"));
    stream.put("source_defined_primary_key", table.key().stream().map(List::of).toList());
    stream.put("is_resumable", false);
    return stream;
  }

  private static Map<String, @Nullable Object> schemaOf(Column column) {
    Map<String, @Nullable Object> schema = schemaOf(column.type());
    if (column.items() != null) {
      schema.put("items", schemaOf(column.items()));
    }
    return schema;
  }

  private static Map<String, @Nullable Object> schemaOf(FieldType type) {
    return switch (type) {
      case STRING, BOOLEAN, INTEGER, NUMBER, OBJECT, ARRAY -> typed(type.toString());
      case BIG_INTEGER -> typed("integer", "airbyte_type", type.toString());
      case BIG_NUMBER -> typed("number", "airbyte_type", type.toString());
      case DOUBLE -> typed("number", "headwater_type", type.toString());
      case DATE -> typed("string", "format", "date");
      case TIMESTAMP_WITH_TIMEZONE, TIMESTAMP_WITHOUT_TIMEZONE ->
          typed("string", "format", "date-time", "airbyte_type", type.toString());
      case TIME_WITH_TIMEZONE, TIME_WITHOUT_TIMEZONE ->
          typed("string", "format", "time", "airbyte_type", type.toString());
      case ANY -> new LinkedHashMap<>();
    };
  }

  private static Map<String, @Nullable Object> typed(String type, String... keysAndValues) {
    Map<String, @Nullable Object> schema = Values.objectOf("type", List.of("null", type));
    for (int i = 0; i < keysAndValues.length; i += 2) {
      schema.put(keysAndValues[i], keysAndValues[i + 1]);
    }
    return schema;
  }
}
