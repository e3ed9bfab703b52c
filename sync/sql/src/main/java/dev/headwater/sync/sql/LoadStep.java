package dev.headwater.sync.sql;

import dev.headwater.protocol.Checkpoint;
import dev.headwater.protocol.StreamId;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.sql.tables.RecordSpool;
import java.util.Map;
import java.util.Set;

/** Something that the database is to commit whole. */
sealed interface LoadStep {
  default Map<StreamId, RecordSpool> rows() {
    return Map.of();
  }

  /** Records, the state that covers them, and the streams that are not settled at that state. */
  record Advance(
      @Override Map<StreamId, RecordSpool> rows, Checkpoint checkpoint, Set<StreamId> unsettled)
      implements LoadStep {}

  /** A full refresh's records that no state covers, so that its saved one is void. */
  record Spill(@Override Map<StreamId, RecordSpool> rows) implements LoadStep {}

  /** A stream's last records before its table was emptied. It comes with the next state. */
  record Emptying(StreamId stream, RecordSpool last) implements LoadStep {
    @Override
    public Map<StreamId, RecordSpool> rows() {
      return Map.of(stream, last);
    }
  }

  /** A full refresh begins again. */
  record Restart(StreamId stream) implements LoadStep {}

  /** A stream is complete with these last records. */
  record Completion(ConfiguredStream stream, RecordSpool last) implements LoadStep {
    @Override
    public Map<StreamId, RecordSpool> rows() {
      return Map.of(stream.id(), last);
    }
  }
}
