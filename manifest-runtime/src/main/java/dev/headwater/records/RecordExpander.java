package dev.headwater.records;

import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.TemplatePath;
import dev.headwater.template.Scope;
import dev.headwater.value.Values;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

@Component("Replaces a record with the items of a list inside it.")
record RecordExpander(
    @Field("The keys that lead to the list; * matches every key or item.")
        TemplatePath expandRecordsFromField,
    @Field(
            "Whether each item carries the whole record under the key original_record. An item that is not an object, such as a number, then becomes an object that holds it under the key value.")
        boolean remainOriginalRecord,
    @Field(value = "What becomes of a record with no items.", orElse = "skip")
        OnNoRecords onNoRecords) {
  enum OnNoRecords {
    SKIP,
    EMIT_PARENT;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  void expand(@Nullable Object record, Scope scope, Consumer<@Nullable Object> sink) {
    if (!(record instanceof Map<?, ?>) || expandRecordsFromField.isEmpty()) {
      sink.accept(record);
      return;
    }
    boolean any = false;
    for (Object list : expandRecordsFromField.resolve(scope).values(record)) {
      for (Object item : Values.listOrEmpty(list)) {
        any = true;
        sink.accept(remainOriginalRecord ? withOriginal(item, record) : item);
      }
    }
    if (!any && onNoRecords == OnNoRecords.EMIT_PARENT) {
      sink.accept(record);
    }
  }

  private static Object withOriginal(@Nullable Object item, Object original) {
    Map<String, @Nullable Object> object = Values.asObject(item);
    Map<String, @Nullable Object> expanded =
        object == null ? Values.objectOf("value", item) : Values.copyObject(object);
    expanded.put("original_record", Values.copy(original));
    return expanded;
  }
}
