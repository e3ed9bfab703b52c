package dev.headwater.sync.command;

import dev.headwater.protocol.Checkpoint;
import dev.headwater.protocol.Message.StateMessage;
import dev.headwater.protocol.StreamId;
import dev.headwater.sync.progress.Volume;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The states that a destination was sent and has not yet echoed, and the records since. */
final class PendingStates {
  /** A state that was sent, and the records since the one before it. */
  record Sent(long id, Checkpoint checkpoint, Map<StreamId, Volume> covered) {}

  private final List<Sent> pending = new ArrayList<>();
  private final Map<StreamId, Volume> sinceState = new HashMap<>();
  private long lastId;

  synchronized void countRecord(StreamId stream, int bytes) {
    sinceState.merge(stream, new Volume(1, bytes), Volume::plus);
  }

  /** Returns the message to send, for a state that covers these streams' records. */
  synchronized StateMessage add(Checkpoint checkpoint, Collection<StreamId> streams) {
    Map<StreamId, Volume> covered = takeUncovered(streams);
    pending.add(new Sent(++lastId, checkpoint, covered));
    return new StateMessage(
        checkpoint, lastId, covered.values().stream().mapToLong(Volume::records).sum());
  }

  /** Takes the count of these streams' records that no state has covered. */
  synchronized Map<StreamId, Volume> takeUncovered(Collection<StreamId> streams) {
    Map<StreamId, Volume> volumes = new HashMap<>(sinceState);
    volumes.keySet().retainAll(streams);
    sinceState.keySet().removeAll(volumes.keySet());
    return volumes;
  }

  /**
   * The states that an echo confirms, oldest first: its own, and the earlier ones of its stream. An
   * echo without our id is known by its content, and one that was never sent confirms nothing.
   */
  synchronized List<Sent> confirm(StateMessage echo) {
    Checkpoint echoed = echo.checkpoint();
    List<Sent> confirmed = new ArrayList<>();
    for (Sent sent : pending) {
      if (isOfSameSeries(sent.checkpoint(), echoed)) {
        confirmed.add(sent);
        if (echo.id() == null ? sent.checkpoint().equals(echoed) : echo.id() == sent.id()) {
          pending.removeIf(
              other -> other.id() <= sent.id() && isOfSameSeries(other.checkpoint(), echoed));
          notifyAll();
          return confirmed;
        }
      }
    }
    return List.of();
  }

  synchronized boolean isEmpty() {
    return pending.isEmpty();
  }

  /** Whether echoed states cover all that was sent of the stream. */
  synchronized boolean isConfirmed(StreamId stream) {
    return !sinceState.containsKey(stream) && !coverRecordsOf(stream);
  }

  private boolean coverRecordsOf(StreamId stream) {
    return pending.stream().anyMatch(sent -> sent.covered().containsKey(stream));
  }

  /** Gives the destination this long to echo the states that cover these streams' records. */
  synchronized void await(List<StreamId> streams, Duration patience) {
    long deadline = System.nanoTime() + patience.toNanos();
    try {
      while (streams.stream().anyMatch(this::coverRecordsOf) && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private static boolean isOfSameSeries(Checkpoint sent, Checkpoint echoed) {
    return sent.kind() == echoed.kind()
        && (sent.kind() != Checkpoint.Kind.STREAM
            || sent.streams().keySet().equals(echoed.streams().keySet()));
  }
}
