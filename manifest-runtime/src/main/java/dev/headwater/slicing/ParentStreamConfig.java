package dev.headwater.slicing;

import static dev.headwater.template.Variable.STREAM_SLICE;

import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.TemplatePath;
import dev.headwater.records.MarkDeleted;
import dev.headwater.requests.RequestOption;
import dev.headwater.requests.RequestParts;
import dev.headwater.run.Context;
import dev.headwater.run.Doubt;
import dev.headwater.run.Origin;
import dev.headwater.run.Slice;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One parent of a stream. */
@Component("A parent stream, and the field of its records that identifies a partition.")
public record ParentStreamConfig(
    Location location,
    @Field(value = "The parent.", impliedType = "DeclarativeStream") ParentStream stream,
    @Field("The field to take from each parent record; a/b names a nested one.") Template parentKey,
    @Field("The key under which templates find that value in stream_partition.")
        Template partitionField,
    @Field(value = "Where the value goes in the request.", sees = STREAM_SLICE)
        @Nullable RequestOption requestOption,
    @Field(
            "Whether only parents that changed since the last read are visited. Safe only if a child's change also moves its parent's cursor.")
        boolean incrementalDependency,
    @Field(
            value =
                "Paths of more parent fields, which templates find in stream_slice.extra_fields.",
            orElse = "[]")
        List<TemplatePath> extraFields,
    @Field(
            value =
                "Where a parent record holds the first page of its children, which a first read then need not request.",
            orElse = "[]")
        TemplatePath lazyReadPointer) {
  /** The extra field that holds the embedded first page. */
  public static final String FIRST_PAGE = "child_response";

  public ParentStream.Reading open(Context child, Map<String, @Nullable Object> childState) {
    Context context = child.forParent(stream.name());
    return incrementalDependency
        ? stream.open(context, stateIn(childState, context))
        : stream.open(context.withDependent(null), Map.of());
  }

  /** Doubts a dependency that cannot keep any parent record from being visited again. */
  public void checkDependency(Context child) {
    if (!incrementalDependency) {
      return;
    }
    if (child.dependent() == null) {
      if (child.origin().purpose() == Origin.Purpose.RECORDS) {
        doubtDependency(child, child.origin().reading());
      }
    } else if (!stream.isIncremental()) {
      doubtDependency(child, stream.name());
    }
  }

  private void doubtDependency(Context child, String withoutCursor) {
    child.doubt(
        Doubt.Code.NO_EFFECT,
        location,
        "incremental_dependency does nothing, since %s has no cursor, so each read visits all of %s"
            .formatted(withoutCursor, stream.name()),
        "give %s an incremental_sync, or remove the setting".formatted(withoutCursor));
  }

  /**
   * A state from before the dependency was declared has no parent state. The child's cursor stands
   * in.
   */
  private Map<String, @Nullable Object> stateIn(
      Map<String, @Nullable Object> childState, Context context) {
    Map<String, @Nullable Object> own =
        Values.asObject(Values.objectOrEmpty(childState.get("parent_state")).get(stream.name()));
    if (own != null) {
      return own;
    }
    if (childState.containsKey("state")) {
      return Values.objectOrEmpty(childState.get("state"));
    }
    Object sole = childState.size() == 1 ? childState.values().iterator().next() : null;
    String field = stream.cursorField(context);
    return (sole instanceof String || sole instanceof Number) && !field.isEmpty()
        ? Values.objectOf(field, sole)
        : Map.of();
  }

  /** Puts a partition's values into a request. Parents may share an option, which is sent once. */
  public static void addAllTo(
      List<ParentStreamConfig> parents, RequestParts parts, Slice slice, Scope scope) {
    for (ParentStreamConfig parent : parents) {
      RequestParts own = new RequestParts();
      PartitionValues.inject(
          parent.requestOption(), slice.get(parent.partitionField().text(scope)), own, scope);
      parts.fillFrom(own);
    }
  }

  BiConsumer<Slice, Map<String, @Nullable Object>> partitioner(
      Context context, Consumer<Slice> partitions) {
    Scope scope = context.scope();
    FieldPath key = FieldPath.parse(parentKey.text(scope));
    String field = partitionField.text(scope);
    boolean marksDeletions = stream.marksDeletions();
    return (parentSlice, record) -> {
      if (marksDeletions && MarkDeleted.isMarked(record)) {
        return;
      }
      Object value = key.first(record);
      if (value == null) {
        scope.warn(
            "%s: records of %s that have no \"%s\" are skipped"
                .formatted(parentKey.location(), stream.name(), parentKey.text(scope)));
        return;
      }
      Map<String, @Nullable Object> partition = Values.objectOf(field, value);
      partition.put(PartitionValues.PARENT_SLICE, parentSlice.partition());
      partitions.accept(new Slice(partition, Map.of(), extrasOf(record, scope)));
    };
  }

  private Map<String, @Nullable Object> extrasOf(
      Map<String, @Nullable Object> record, Scope scope) {
    Map<String, @Nullable Object> extras = new LinkedHashMap<>();
    for (TemplatePath path : extraFields) {
      extras.put(String.join(".", path.keys(scope)), path.resolve(scope).first(record));
    }
    if (!lazyReadPointer.isEmpty()) {
      extras.put(FIRST_PAGE, lazyReadPointer.resolve(scope).first(record));
    }
    return extras;
  }
}
