package dev.headwater.sync.sql;

import dev.headwater.protocol.Checkpoint;
import dev.headwater.protocol.StreamId;
import java.util.Map;

/** Something that the database is to commit whole. */
sealed interface Step {
  Map<StreamId, Spool> rows();

  /** Records, and the state that covers them. */
  record Advance(@Override Map<StreamId, Spool> rows, Checkpoint checkpoint) implements Step {}

  /** A full refresh's records that no state covers, so that its saved one is void. */
  record Spill(@Override Map<StreamId, Spool> rows) implements Step {}

  /** A full refresh begins again. */
  record Restart(StreamId stream) implements Step {
    @Override
    public Map<StreamId, Spool> rows() {
      return Map.of();
    }
  }

  /** A stream is complete with these last records. */
  record Completion(StreamId stream, Spool last) implements Step {
    @Override
    public Map<StreamId, Spool> rows() {
      return Map.of(stream, last);
    }
  }
}
