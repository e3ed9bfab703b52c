package dev.headwater.server.runs;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class EventQueueTest {
  private static final String LARGE = "x".repeat(1 << 20);

  private final EventQueue<String> queue = new EventQueue<>(String::length);

  @Test
  void aRunWaitsUntilItsEventsAreTaken() {
    startBlockedRun();
    assertThat(queue.events().subscribe().asStream()).hasSize(3);
  }

  @Test
  void aRunThatIsStoppedWaitsNoLonger() throws InterruptedException {
    Thread run = startBlockedRun();
    queue.stopWaiting();
    run.join();
    assertThat(queue.events().subscribe().asStream()).hasSize(3);
  }

  private Thread startBlockedRun() {
    Thread run =
        new Thread(
            () -> {
              for (int i = 0; i < 3; i++) {
                queue.add(LARGE);
              }
              queue.complete();
            });
    run.start();
    while (run.isAlive() && run.getState() != Thread.State.WAITING) {
      Thread.onSpinWait();
    }
    assertThat(run.isAlive()).isTrue();
    return run;
  }
}
