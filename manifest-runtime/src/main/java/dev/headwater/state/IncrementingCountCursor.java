package dev.headwater.state;

import static dev.headwater.template.Variable.STREAM_SLICE;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.NumberTemplate;
import dev.headwater.requests.RequestOption;
import dev.headwater.requests.RequestParts;
import dev.headwater.run.Context;
import dev.headwater.run.Selection;
import dev.headwater.run.Slice;
import dev.headwater.slicing.PartitionRouter;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

@Component("Resumes from the highest number seen, for records with a rising id or version.")
record IncrementingCountCursor(
    Location location,
    @Override @Field("The field that holds the number.") Template cursorField,
    @Override @Field(FieldSync.CATALOG_FIELD) boolean allowCatalogDefinedCursorField,
    @Field(value = "Where the first read starts.", orElse = "0") NumberTemplate startValue,
    @Field(value = "Where the number to start from goes in the request.", sees = STREAM_SLICE)
        @Nullable RequestOption startValueOption)
    implements FieldSync {
  private static final String START = "start";

  @Override
  public Cursor open(
      Context context, Map<String, @Nullable Object> state, @Nullable PartitionRouter router) {
    if (router != null) {
      throw Failure.config(
          location, "IncrementingCountCursor cannot be used with a partition router");
    }
    if (!context.range().equals(Selection.Range.UNCHANGED)) {
      throw Failure.config(
          location, "a count has no time to backfill by; choose other streams with --stream");
    }
    CursorField field = new CursorField(fieldName(context));
    Object saved = state.get(field.name());
    if (saved != null && Values.exactNumber(saved) == null) {
      throw new InvalidState("the cursor " + Python.repr(saved) + " is not a number");
    }
    CursorDoubts doubts =
        new CursorDoubts(
            context,
            location,
            field,
            "is not a number",
            value -> new CursorDoubts.Cure("name a field that holds a rising number", null));
    Object first = startValue.wholeNumber(context.scope());
    Object start = higher(first, saved);
    if (!start.equals(first)) {
      doubts.movedBefore();
    }
    return new Counter(field, state, start, doubts);
  }

  @Override
  public void addTo(RequestParts parts, Slice slice, Scope scope) {
    if (startValueOption != null) {
      startValueOption.inject(parts, slice.get(START), scope);
    }
  }

  @Override
  public boolean reaches(
      Map<String, @Nullable Object> state, OffsetDateTime time, Context context) {
    throw Failure.config(
        location, "a count has no age, so \"api_retention_period\" needs a DatetimeBasedCursor");
  }

  private static Object higher(Object known, @Nullable Object other) {
    BigDecimal number = Values.exactNumber(other);
    return other != null && number != null && number.compareTo(Values.exactNumber(known)) > 0
        ? other
        : known;
  }

  /** The stream is one slice, so the state moves only when all of it has been read. */
  private static final class Counter implements Cursor, SliceProgress {
    private final CursorField field;
    private final Map<String, @Nullable Object> saved;
    private final Object start;
    private final CursorDoubts doubts;
    private Object highest;
    private volatile Object committed;

    Counter(
        CursorField field, Map<String, @Nullable Object> saved, Object start, CursorDoubts doubts) {
      this.field = field;
      this.saved = saved;
      this.start = start;
      this.doubts = doubts;
      this.highest = start;
      this.committed = start;
    }

    @Override
    public void forEachSlice(
        Consumer<SliceProgress> slices, Consumer<Map<String, @Nullable Object>> checkpoints) {
      slices.accept(this);
    }

    @Override
    public Slice slice() {
      return Slice.WHOLE.withWindow(Map.of(START, start, "end", Double.POSITIVE_INFINITY));
    }

    @Override
    public void observe(Map<String, @Nullable Object> record) {
      Object value = field.valueIn(record);
      if (Values.exactNumber(value) == null) {
        doubts.unread(record, value);
      } else {
        doubts.read();
      }
      highest = higher(highest, value);
    }

    @Override
    public void finish() {
      committed = highest;
      doubts.finish();
    }

    @Override
    public Map<String, @Nullable Object> state() {
      Map<String, @Nullable Object> state = new LinkedHashMap<>(saved);
      state.put(field.name(), committed);
      return state;
    }
  }
}
