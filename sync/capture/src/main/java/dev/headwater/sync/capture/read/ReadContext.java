package dev.headwater.sync.capture.read;

import dev.headwater.protocol.StreamId;
import dev.headwater.sync.capture.database.Settings;
import dev.headwater.sync.capture.database.SourceDatabase;
import dev.headwater.sync.progress.Progress;
import dev.headwater.sync.source.Sink;
import dev.headwater.time.Ticker;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the parts of one read share.
 *
 * @param follows whether the read goes on until it is stopped
 */
public record ReadContext(
    SourceDatabase database,
    Settings settings,
    Sink sink,
    Progress progress,
    Ticker ticker,
    boolean follows) {

  void send(StreamId stream, Map<String, @Nullable Object> row) {
    sink.record(stream, System.currentTimeMillis(), row, Map.of());
  }
}
