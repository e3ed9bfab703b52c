package dev.headwater.server.runs;

import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.operators.multi.processors.UnicastProcessor;
import java.util.function.ToLongFunction;

/** A run's events on their way to the browser. A slow browser slows the run. */
final class EventQueue<E> {
  private static final int MAX_CHARACTERS = 256 << 10;

  private final UnicastProcessor<E> events = UnicastProcessor.create();
  private long queued;
  private boolean bounded = true;

  private final ToLongFunction<E> size;

  /** Takes how many characters of users' data an event holds. */
  EventQueue(ToLongFunction<E> size) {
    this.size = size;
  }

  Multi<E> events() {
    return events.onItem().invoke(this::remove);
  }

  /** Waits for room. An event without users' data needs none, so a run can always end. */
  void add(E event) {
    reserve(size.applyAsLong(event));
    events.onNext(event);
  }

  void complete() {
    events.onComplete();
  }

  /** Lets a run that is being stopped unwind, though the browser takes nothing more. */
  synchronized void stopWaiting() {
    bounded = false;
    notifyAll();
  }

  private synchronized void reserve(long characters) {
    try {
      while (bounded && characters > 0 && queued > MAX_CHARACTERS) {
        wait();
      }
    } catch (InterruptedException cancelled) {
      Thread.currentThread().interrupt();
    }
    queued += characters;
  }

  private synchronized void remove(E event) {
    queued -= size.applyAsLong(event);
    if (queued <= MAX_CHARACTERS / 2) {
      notifyAll();
    }
  }
}
