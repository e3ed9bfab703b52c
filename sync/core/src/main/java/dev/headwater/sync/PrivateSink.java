package dev.headwater.sync;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.protocol.Checkpoint;
import dev.headwater.protocol.StreamId;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.privacy.PrivateFields;
import dev.headwater.sync.progress.Progress;
import dev.headwater.sync.progress.RunMessage;
import dev.headwater.sync.source.Sink;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Stands between any source and any destination, so that no private value reaches the latter. */
final class PrivateSink implements Sink {
  private final PrivateFields fields;
  private final Sink sink;
  private volatile @Nullable Failure refusal;

  private PrivateSink(PrivateFields fields, Sink sink) {
    this.fields = fields;
    this.sink = sink;
  }

  /** Lets the read write to the sink, less the private fields. */
  static void guard(PrivateFields fields, Sink sink, Progress progress, Consumer<Sink> read) {
    if (fields.isEmpty()) {
      read.accept(sink);
      return;
    }
    PrivateSink guarded = new PrivateSink(fields, sink);
    try {
      read.accept(guarded);
    } catch (RuntimeException stopped) {
      throw requireNonNullElse(guarded.refusal, stopped);
    }
    Failure refused = guarded.refusal;
    if (refused != null) {
      throw refused;
    }
    for (String text : fields.warnings()) {
      progress.report(RunMessage.warning(SyncError.UNKNOWN_PRIVATE_FIELD, text));
    }
  }

  @Override
  public void record(
      StreamId stream,
      long emittedAt,
      Map<String, @Nullable Object> data,
      Map<String, @Nullable Object> extras) {
    Map<String, @Nullable Object> allowed;
    try {
      allowed = fields.apply(stream, data);
    } catch (Failure misspelt) {
      refusal = misspelt;
      throw new Cancelled();
    }
    open().record(stream, emittedAt, allowed, extras);
  }

  @Override
  public void state(Checkpoint checkpoint) {
    open().state(checkpoint);
  }

  @Override
  public void state(Checkpoint checkpoint, Set<StreamId> unsettled) {
    open().state(checkpoint, unsettled);
  }

  @Override
  public boolean emptied(StreamId stream) {
    return open().emptied(stream);
  }

  @Override
  public void startedOver(StreamId stream) {
    open().startedOver(stream);
  }

  @Override
  public void completed(StreamId stream) {
    open().completed(stream);
  }

  /** No state may pass a record that was refused. */
  private Sink open() {
    if (refusal != null) {
      throw new Cancelled();
    }
    return sink;
  }
}
