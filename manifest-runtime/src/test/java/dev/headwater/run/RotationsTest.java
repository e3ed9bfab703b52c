package dev.headwater.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.failure.Cancelled;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class RotationsTest {
  @Test
  void anInterruptedCallerStopsWaitingAndClosingWaitsInstead() {
    Rotations rotations = new Rotations();
    AtomicBoolean saved = new AtomicBoolean();
    Thread caller = Thread.currentThread();

    assertThatThrownBy(
            () ->
                rotations.complete(
                    List.of("token"),
                    () -> {
                      caller.interrupt();
                      while (caller.getState() != Thread.State.TIMED_WAITING) {
                        Thread.sleep(1);
                      }
                      return saved.getAndSet(true);
                    }))
        .isInstanceOf(Cancelled.class);
    rotations.close();

    assertThat(Thread.interrupted()).isTrue();
    assertThat(saved).isTrue();
    assertThatThrownBy(() -> rotations.complete(List.of("token"), () -> "another"))
        .isInstanceOf(Cancelled.class);
  }
}
