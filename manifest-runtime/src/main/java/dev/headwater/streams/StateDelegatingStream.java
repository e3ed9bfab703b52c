package dev.headwater.streams;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.DurationTemplate;
import dev.headwater.manifest.Field;
import dev.headwater.protocol.StreamDescription;
import dev.headwater.run.Context;
import dev.headwater.slicing.ParentStream;
import dev.headwater.slicing.Partitions;
import dev.headwater.state.Cursor;
import dev.headwater.state.IncrementalSync;
import dev.headwater.time.IsoDuration;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Component("Uses one stream for the first read, and another once there is state.")
record StateDelegatingStream(
    Location location,
    @Override @Field("The name of this stream and of both delegates.") String name,
    @Field("Reads when there is no state.") DeclarativeStream fullRefreshStream,
    @Field("Reads when there is state.") DeclarativeStream incrementalStream,
    @Field(
            value =
                "How long the API keeps changes, such as P30D. An older state is dropped for a full read.",
            orElse = "")
        DurationTemplate apiRetentionPeriod)
    implements Stream {
  StateDelegatingStream {
    if (!name.equals(fullRefreshStream.name()) || !name.equals(incrementalStream.name())) {
      throw Failure.config(location, "both delegates must be named \"" + name + "\" too");
    }
  }

  @Override
  public List<ParentStream> parents() {
    List<ParentStream> parents = new ArrayList<>(fullRefreshStream.parents());
    parents.addAll(incrementalStream.parents());
    return parents;
  }

  @Override
  public String cursorField(Context context) {
    return incrementalStream.cursorField(context);
  }

  @Override
  public boolean isIncremental() {
    return incrementalStream.isIncremental();
  }

  @Override
  public boolean marksDeletions() {
    return fullRefreshStream.marksDeletions() || incrementalStream.marksDeletions();
  }

  @Override
  public StreamDescription describe(Context context) {
    return fullRefreshStream.describe(context);
  }

  @Override
  public List<List<String>> keyPaths() {
    return fullRefreshStream.keyPaths();
  }

  @Override
  public OpenStream open(Context context, Map<String, @Nullable Object> state) {
    if (state.isEmpty()) {
      return readEverything(context);
    }
    IsoDuration retention = apiRetentionPeriod.resolve(context.scope());
    if (retention == null
        || isRetained(state, retention.subtractFrom(context.run().now()), context)) {
      return incrementalStream.open(context, state);
    }
    context.warnOnce(
        location
            + ": the state of "
            + name
            + " is older than the API keeps changes, so everything is read again");
    return readEverything(context);
  }

  // Any state hands the next read to the other delegate, which would never fetch what is missing.
  private OpenStream readEverything(Context context) {
    OpenStream full = fullRefreshStream.open(context, Map.of());
    return new OpenStream(context, full.cursor().allOrNothing(), full.reader());
  }

  private boolean isRetained(
      Map<String, @Nullable Object> state, OffsetDateTime oldest, Context context) {
    // A full read without a cursor leaves no date, and is taken to be recent.
    if (state.equals(Cursor.none(Partitions.WHOLE_STREAM, Map.of()).state())) {
      return true;
    }
    for (DeclarativeStream delegate : List.of(fullRefreshStream, incrementalStream)) {
      IncrementalSync cursor = delegate.incrementalSync();
      if (cursor != null && cursor.reaches(state, oldest, context)) {
        return true;
      }
    }
    return false;
  }
}
