package dev.headwater.server.runs;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.junit.jupiter.api.Test;

class RunTimeLimitTest {
  @Test
  void aPauseTakesTheDeadlineAwayAndCostsNoTime() {
    ScheduledThreadPoolExecutor executor = new ScheduledThreadPoolExecutor(1);
    executor.setRemoveOnCancelPolicy(true);
    RunTimeLimit limit = new RunTimeLimit(Duration.ofHours(1), executor, () -> {});
    assertThat(executor.getQueue()).hasSize(1);

    limit.pause();
    Duration left = limit.left();
    limit.pause();
    assertThat(executor.getQueue()).isEmpty();
    assertThat(limit.left()).isEqualTo(left);

    limit.resume();
    limit.resume();
    assertThat(executor.getQueue()).hasSize(1);

    limit.close();
    limit.resume();
    assertThat(executor.shutdownNow()).isEmpty();
  }
}
