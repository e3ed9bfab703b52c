package dev.headwater.sync.sql.tables;

import static dev.headwater.sync.sql.database.Database.literal;
import static dev.headwater.sync.sql.database.Database.quote;
import static dev.headwater.sync.sql.database.Dialect.when;
import static java.util.stream.Collectors.joining;

import dev.headwater.sync.catalog.FieldType;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.sql.database.Dialect;
import dev.headwater.sync.sql.database.Dialect.Extraction;
import dev.headwater.sync.sql.database.RowLimit;
import dev.headwater.sync.sql.database.TableNames;
import dev.headwater.sync.store.StreamLayout;
import dev.headwater.value.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** The query that turns raw rows into typed ones. Field number n is vn as text, and tn typed. */
final class TypedRows {
  static final String MISFIT = "misfit";
  static final String ROUNDED = "rounded";

  private final Dialect dialect;
  private final StreamLayout layout;
  private final ColumnPlacement placement;
  private final List<Extraction> extractions = new ArrayList<>();
  private final Set<Extraction> numeric = new HashSet<>();
  private final Map<String, String> outputs = new LinkedHashMap<>();

  TypedRows(Dialect dialect, StreamLayout layout) {
    this.dialect = dialect;
    this.layout = layout;
    this.placement = ColumnPlacement.of(layout, dialect);
    Set<StreamLayout.Column> movable = Set.copyOf(placement.movable());
    for (StreamLayout.Column column : placement.columns()) {
      String value = "t" + extractions.size();
      outputs.put(
          quote(column.name()),
          movable.contains(column) ? "CASE WHEN too_big THEN NULL ELSE " + value + " END" : value);
      Extraction field = new Extraction(column.path(), column.type() == FieldType.ANY);
      extractions.add(field);
      if (isNumeric(column)) {
        numeric.add(field);
      }
    }
    if (placement.limit() != null) {
      outputs.put(TableNames.OVERFLOW, overflow(placement.limit()));
    }
    outputs.put("_airbyte_ab_id", "_airbyte_ab_id");
    outputs.put("_airbyte_emitted_at", "_airbyte_emitted_at");
    outputs.put("_airbyte_meta", meta());
    if (layout.mode() == Mode.DEDUPLICATE) {
      String cursor = layout.cursor().isEmpty() ? "CAST(NULL AS TEXT)" : textAt(layout.cursor());
      String deleted = "(" + textAt(List.of("_ab_cdc_deleted_at")) + " IS NOT NULL)";
      outputs.put("_airbyte_unique_key", uniqueKey());
      outputs.put("_airbyte_cursor", cursor);
      outputs.put("_airbyte_deleted", deleted);
      outputs.put(
          "_airbyte_start_at",
          layout.columnAt(layout.cursor()).map(column -> "t" + numberOf(column)).orElse(cursor));
      outputs.put("_airbyte_active_row", "CASE WHEN " + deleted + " THEN 0 ELSE 1 END");
    }
  }

  /** Types only the key's columns, and gives the unique key and cursor in any mode. */
  static TypedRows ofKeys(Dialect dialect, StreamLayout layout) {
    List<StreamLayout.Column> keyColumns =
        layout.key().stream().flatMap(path -> layout.columnAt(path).stream()).distinct().toList();
    return new TypedRows(
        dialect,
        new StreamLayout(
            Mode.DEDUPLICATE, layout.key(), layout.cursor(), keyColumns, layout.shape()));
  }

  /** The query's columns, in order. */
  String columns() {
    return String.join(", ", outputs.keySet());
  }

  String query(String rawTable, String condition) {
    StringBuilder typed = new StringBuilder();
    for (int i = 0; i < placement.columns().size(); i++) {
      typed.append(", %s AS t%s".formatted(convert(placement.columns().get(i).type(), "v" + i), i));
    }
    String rows =
        "SELECT *%s FROM (%s) texts%s"
            .formatted(
                typed, dialect.extract(rawTable, condition, extractions, numeric), dialect.fence());
    if (placement.limit() != null) {
      rows =
          "SELECT *, %s AS too_big FROM (%s) unmeasured%s"
              .formatted(isTooBig(placement.limit()), rows, dialect.fence());
    }
    return "SELECT %s FROM (%s) typed"
        .formatted(
            outputs.entrySet().stream()
                .map(output -> output.getValue() + " AS " + output.getKey())
                .collect(joining(", ")),
            rows);
  }

  private String isTooBig(RowLimit limit) {
    return limit.isExceeded(
        placement.columns().stream().map(StreamLayout.Column::type).toList(),
        IntStream.range(0, placement.columns().size()).mapToObj(number -> "t" + number).toList());
  }

  private String overflow(RowLimit limit) {
    List<String> always =
        placement.unplaced().stream().map(column -> column.path().get(0)).toList();
    List<String> ofBigRow = new ArrayList<>(always);
    placement.movable().forEach(column -> ofBigRow.add(column.path().get(0)));
    return "CASE WHEN too_big THEN %s ELSE %s END"
        .formatted(limit.pick("_airbyte_data", ofBigRow), limit.pick("_airbyte_data", always));
  }

  /** U+FFFF stands for a character that the database cannot hold. */
  private String convert(FieldType type, String text) {
    String converted = dialect.convert(type, text);
    String whole = "strpos(%s, chr(65535)) = 0".formatted(text);
    return switch (type) {
      case STRING -> when(whole, converted);
      case OBJECT, ARRAY, ANY ->
          when(whole + " AND strpos(" + text + ", '\\uffff') = 0", converted);
      default -> converted;
    };
  }

  /** An object that names the row's columns whose values did not fit, or null if all did. */
  private String meta() {
    List<String> entries = new ArrayList<>(List.of("NULL"));
    for (StreamLayout.Column column : placement.columns()) {
      int number = numberOf(column);
      String name = Json.print(column.name()) + ":";
      entries.add(
          "CASE WHEN v%s IS NULL THEN NULL WHEN t%s IS NULL THEN %s WHEN %s THEN %s END"
              .formatted(
                  number,
                  number,
                  literal(name + Json.print(MISFIT)),
                  dialect.isRounded(column.type(), "v" + number),
                  literal(name + Json.print(ROUNDED))));
    }
    return "CAST('{' || nullif(%s, '') || '}' AS %s)"
        .formatted(dialect.joined(entries), dialect.columnType(FieldType.OBJECT));
  }

  /** Records without a key are not taken for one another, unless they are the same throughout. */
  private String uniqueKey() {
    return "coalesce(%s, '%s' || md5(CAST(_airbyte_data AS TEXT)))"
        .formatted(
            UniqueKey.join(layout.key().stream().map(this::keyPart).toList()), UniqueKey.NO_KEY);
  }

  // 1, 1.0 and "1" are one integer. Any other column's value could round two keys into one.
  private String keyPart(List<String> path) {
    String text = textAt(path);
    StreamLayout.Column column = layout.columnAt(path).orElse(null);
    // An inferred column may widen, which must not change how its keys are spelled.
    if (column == null || column.inferred() || column.type() == FieldType.ANY) {
      String isNumber =
          spellings(path).stream()
              .map(spelling -> dialect.isNumberAt("_airbyte_data", spelling))
              .collect(joining(", ", "coalesce(", ")"));
      return UniqueKey.byValue(dialect, text, isNumber);
    } else if (!isNumeric(column)) {
      return text;
    }
    String byValue = UniqueKey.byValue(dialect, text, "TRUE");
    return FieldType.BIG_INTEGER.includes(column.type())
        ? "coalesce(CAST(t%s AS TEXT), %s)".formatted(numberOf(column), byValue)
        : byValue;
  }

  static boolean isNumeric(StreamLayout.Column column) {
    return column.type().isNumeric();
  }

  private String textAt(List<String> path) {
    List<String> texts = spellings(path).stream().map(this::extracted).toList();
    return texts.size() == 1 ? texts.get(0) : "coalesce(" + String.join(", ", texts) + ")";
  }

  /** A manifest names a nested field with dots, unless a field has that very name. */
  private static List<List<String>> spellings(List<String> path) {
    return path.size() == 1 && path.get(0).contains(".")
        ? List.of(path, List.of(path.get(0).split("\\.", -1)))
        : List.of(path);
  }

  private String extracted(List<String> path) {
    Extraction extraction = new Extraction(path, false);
    if (!extractions.contains(extraction)) {
      extractions.add(extraction);
    }
    return "v" + extractions.indexOf(extraction);
  }

  private int numberOf(StreamLayout.Column column) {
    return placement.columns().indexOf(column);
  }
}
