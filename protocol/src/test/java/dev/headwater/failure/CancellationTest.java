package dev.headwater.failure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.headwater.time.Ticker;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class CancellationTest {
  private final Cancellation cancellation = new Cancellation();

  @Test
  void workThatIsCancelledBeforehandNeverBegins() {
    cancellation.request();
    cancellation.run(() -> fail("it began"));
    assertThat(Thread.interrupted()).isFalse();
  }

  @Test
  void aRequestWakesTheWorkAndSparesWhatFollowsIt() {
    cancellation.run(
        () -> {
          new Thread(cancellation::request).start();
          Ticker.SYSTEM.sleep(Duration.ofDays(1));
        });
    assertThat(cancellation.isRequested()).isTrue();
    cancellation.request();
    assertThat(Thread.interrupted()).isFalse();
  }

  @Test
  void anInterruptCountsAsARequest() {
    cancellation.run(Thread.currentThread()::interrupt);
    assertThat(cancellation.isRequested()).isTrue();
    assertThat(Thread.interrupted()).isFalse();
  }
}
