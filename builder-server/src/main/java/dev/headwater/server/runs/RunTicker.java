package dev.headwater.server.runs;

import dev.headwater.failure.Cancelled;
import dev.headwater.time.Ticker;
import java.time.Duration;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.commons.lang3.time.DurationFormatUtils;

/** The clock of a run's waits. It tells of each, and begins none that would outlast the run. */
final class RunTicker implements Ticker {
  private final RunTimeLimit timeLimit;
  private final Consumer<String> stop;
  private volatile BiConsumer<Duration, String> observer = (duration, cause) -> {};

  RunTicker(RunTimeLimit timeLimit, Consumer<String> stop) {
    this.timeLimit = timeLimit;
    this.stop = stop;
  }

  void observe(BiConsumer<Duration, String> observer) {
    this.observer = observer;
  }

  @Override
  public long nanos() {
    return Ticker.SYSTEM.nanos();
  }

  @Override
  public void sleep(Duration duration) {
    Ticker.SYSTEM.sleep(duration);
  }

  @Override
  public void sleep(Duration duration, String cause) {
    if (duration.compareTo(timeLimit.left()) >= 0) {
      stop.accept(
          "%s; the wait of %s would outlast the server's limit of %s s for a run"
              .formatted(cause, inWords(duration), timeLimit.whole().toSeconds()));
      throw new Cancelled();
    }
    observer.accept(duration, cause);
    sleep(duration);
  }

  private static String inWords(Duration duration) {
    return DurationFormatUtils.formatDurationWords(duration.toMillis(), true, true);
  }
}
