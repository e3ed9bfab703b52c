package dev.headwater.state;

import static dev.headwater.template.Variable.STREAM_SLICE;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.failure.Suggestions;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.DurationTemplate;
import dev.headwater.manifest.Field;
import dev.headwater.requests.RequestOption;
import dev.headwater.requests.RequestParts;
import dev.headwater.run.Context;
import dev.headwater.run.Slice;
import dev.headwater.slicing.PartitionRouter;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.time.DatetimeFormat;
import dev.headwater.time.WallClock;
import dev.headwater.value.Values;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Component("Reads a range of time in windows, and resumes from the newest record seen.")
record DatetimeBasedCursor(
    Location location,
    @Override @Field("The field that says when a record last changed; a.b names a nested one.")
        Template cursorField,
    @Field("How datetimes are written in requests and state, such as %Y-%m-%dT%H:%M:%SZ.")
        String datetimeFormat,
    @Field(value = "The formats that records use, if they differ.", orElse = "[]")
        List<String> cursorDatetimeFormats,
    @Field("Where the first read starts.") MinMaxDatetime startDatetime,
    @Field("Where reads end. By default now.") @Nullable MinMaxDatetime endDatetime,
    @Field(value = "Where a window's start goes in the request.", sees = STREAM_SLICE)
        @Nullable RequestOption startTimeOption,
    @Field(value = "Where a window's end goes in the request.", sees = STREAM_SLICE)
        @Nullable RequestOption endTimeOption,
    @Field(
            value =
                "How far before the saved cursor to start, such as PT1H, to catch rows that arrive late.",
            orElse = "")
        DurationTemplate lookbackWindow,
    @Field(
            value = "A window's length, such as P7D. By default the range is one window.",
            orElse = "")
        DurationTemplate step,
    @Field(
            value =
                "The smallest step in time that the API tells apart, such as PT1S. Windows end that much before the next.",
            orElse = "")
        DurationTemplate cursorGranularity,
    @Field("Aligns windows with days, weeks or months.") @Nullable Clamping clamping,
    @Override
        @Field(
            "For an API that cannot filter: reads everything and drops the records outside the range.")
        boolean isClientSideIncremental,
    @Override
        @Field(
            "For an API that lists newest first: stops paging at the first record before the range.")
        boolean isDataFeed,
    @Field("Has no effect: an empty range is never requested.") boolean isCompareStrictly,
    @Field("Whether all partitions share one cursor rather than keep one each.")
        boolean globalSubstreamCursor,
    @Override @Field(FieldSync.CATALOG_FIELD) boolean allowCatalogDefinedCursorField,
    @Field(value = "The key of a window's start in stream_interval.", orElse = "start_time")
        Template partitionFieldStart,
    @Field(value = "The key of a window's end in stream_interval.", orElse = "end_time")
        Template partitionFieldEnd,
    @Field(
            value = "The zone of the times that name none, such as Europe/Berlin. By default UTC.",
            extension = true,
            takesParameter = false)
        @Nullable Template timezone)
    implements FieldSync {
  DatetimeBasedCursor {
    if (step.isSet() != cursorGranularity.isSet()) {
      throw Failure.config(
          location,
          step.isSet()
              ? "\"step\" needs a \"cursor_granularity\", such as PT1S"
              : "\"cursor_granularity\" needs a \"step\", such as P7D");
    }
    if (timezone != null && timezone.isConstant()) {
      zoneNamed(timezone.source(), timezone.location());
    }
  }

  @Override
  public Cursor open(
      Context context, Map<String, @Nullable Object> state, @Nullable PartitionRouter router) {
    Timeline timeline = new Timeline(this, context);
    if (router == null) {
      return new WindowedCursor(timeline, state);
    }
    boolean global = globalSubstreamCursor || router.needsGlobalCursor();
    boolean savesState = CursorDoubts.isStateSaved(context);
    return new PartitionedCursor(
        timeline,
        PartitionedState.read(state, global, timeline),
        router.open(context.withDependent(savesState ? timeline::ceiling : null), state),
        context);
  }

  /** Null if no zone is named. */
  @Nullable WallClock wallClock(Scope scope) {
    String name = timezone == null ? "" : timezone.text(scope);
    return timezone == null || name.isBlank()
        ? null
        : new WallClock(zoneNamed(name, timezone.location()));
  }

  private static ZoneId zoneNamed(String name, Location location) {
    try {
      return ZoneId.of(name.strip());
    } catch (DateTimeException unknown) {
      throw Failure.config(
          location,
          "unknown timezone \"%s\"; write one such as Europe/Berlin or +02:00%s"
              .formatted(name, Suggestions.didYouMean(name, ZoneId.getAvailableZoneIds())));
    }
  }

  @Override
  public List<DatetimeFormat> cursorFormats(Scope scope) {
    List<String> formats = new ArrayList<>(cursorDatetimeFormats);
    formats.add(datetimeFormat);
    WallClock clock = wallClock(scope);
    return formats.stream().map(format -> DatetimeFormat.of(format).on(clock)).toList();
  }

  @Override
  public void addTo(RequestParts parts, Slice slice, Scope scope) {
    if (startTimeOption != null) {
      startTimeOption.inject(parts, slice.get(partitionFieldStart.text(scope)), scope);
    }
    if (endTimeOption != null) {
      endTimeOption.inject(parts, slice.get(partitionFieldEnd.text(scope)), scope);
    }
  }

  @Override
  public boolean reaches(
      Map<String, @Nullable Object> state, OffsetDateTime time, Context context) {
    Map<String, @Nullable Object> cursor =
        state.containsKey("state") ? Values.objectOrEmpty(state.get("state")) : state;
    try {
      OffsetDateTime saved = new Timeline(this, context).savedIn(cursor);
      return saved != null && !saved.isBefore(time);
    } catch (InvalidState anotherFormat) {
      return false;
    }
  }
}
