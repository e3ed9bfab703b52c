package dev.headwater.sync.sql;

import dev.headwater.protocol.StreamId;
import dev.headwater.sync.store.ConnectionState;
import dev.headwater.sync.store.StreamPosition;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Knows which of the streams that come from a log can be shown, so that their typed tables are
 * always a picture of one moment of the source.
 */
final class LoggedStreams {
  private final List<StreamId> streams;
  private final ConnectionState state;
  private final boolean normalizes;
  private final Set<StreamId> shownInThisRead = new HashSet<>();
  private Set<StreamId> unsettled;

  LoggedStreams(List<StreamId> streams, ConnectionState state, boolean normalizes) {
    this.normalizes = normalizes;
    this.streams = streams;
    this.state = state;
    // The run before may have stopped at any state.
    this.unsettled = Set.copyOf(streams);
  }

  boolean contains(StreamId id) {
    return streams.contains(id);
  }

  void committed(Set<StreamId> unsettledNow) {
    unsettled = unsettledNow;
  }

  /**
   * The streams to normalize in one transaction. A table that readers know holds up all others
   * while it is unsettled. A new one does not.
   */
  List<StreamId> due() {
    if (unsettled.stream().anyMatch(id -> state.get(id).built() != null)) {
      return List.of();
    }
    return streams.stream().filter(id -> !unsettled.contains(id) && hasNews(id)).toList();
  }

  void shown(List<StreamId> ids) {
    shownInThisRead.addAll(ids);
  }

  /** The first normalization also gives the tables the layout of this run's plan. */
  private boolean hasNews(StreamId id) {
    StreamPosition position = state.get(id).position();
    return !shownInThisRead.contains(id)
        || (normalizes && position.normalizedRow() < position.lastRow());
  }
}
