package dev.headwater.records;

import dev.headwater.failure.Failure;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.value.Values;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Marks a record as Airbyte's change capture does, which destinations know to remove. */
@Component(
    value = "Marks a record as deleted, so that a sync removes the row with its primary key.",
    extension = true)
public record MarkDeleted(
    @Field("A record is deleted when this is true, such as {{ record.get('deleted') }}.")
        Template condition)
    implements Transformation.OneByOne {
  static final String FIELD = "_ab_cdc_deleted_at";

  public MarkDeleted {
    if (condition.isConstant()) {
      throw Failure.config(
          condition.location(),
          "\"condition\" must be a template, such as {{ record.get('deleted') }}");
    }
  }

  @Override
  public void apply(Map<String, @Nullable Object> record, Scope scope) {
    if (condition.holds(scope)) {
      record.putIfAbsent(FIELD, scope.clock().instant().truncatedTo(ChronoUnit.SECONDS).toString());
    }
  }

  /** A later step may replace a record or rename its keys, which must not undo a deletion. */
  static Records keptThrough(Records records, UnaryOperator<Records> laterSteps) {
    return sink -> {
      Queue<Optional<Object>> marks = new ArrayDeque<>();
      laterSteps
          .apply(records.after(record -> marks.add(Optional.ofNullable(record.get(FIELD)))))
          .after(record -> marks.remove().ifPresent(mark -> record.put(FIELD, mark)))
          .forEach(sink);
    };
  }

  public static boolean isMarked(Map<String, @Nullable Object> record) {
    return record.get(FIELD) != null;
  }

  /** Adds the mark to a schema's fields. One that declares none stays open to all. */
  public static Map<String, @Nullable Object> declaredIn(Map<String, @Nullable Object> schema) {
    Map<String, @Nullable Object> fields =
        new LinkedHashMap<>(Values.objectOrEmpty(schema.get("properties")));
    if (fields.isEmpty()) {
      return schema;
    }
    Map<String, @Nullable Object> mark = Values.objectOf("type", List.of("null", "string"));
    mark.put("format", "date-time");
    fields.putIfAbsent(FIELD, mark);
    Map<String, @Nullable Object> extended = new LinkedHashMap<>(schema);
    extended.put("properties", fields);
    return extended;
  }
}
