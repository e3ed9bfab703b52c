package dev.headwater.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.document.Node;
import dev.headwater.failure.Location;
import dev.headwater.secret.Secrets;
import dev.headwater.time.Ticker;
import dev.headwater.tokens.TokenKeeper;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RunTest implements Listener {
  private static final Node.Mapping EMPTY = new Node.Mapping(Map.of(), Location.of(""));

  private final List<Map<String, Object>> saved = new CopyOnWriteArrayList<>();
  private final Thread overtaker = new Thread(() -> rotate("second"));

  @AutoClose
  final Run run =
      new Run(
          EMPTY,
          EMPTY,
          false,
          new Run.Environment(
              Clock.systemUTC(),
              Ticker.SYSTEM,
              request -> {
                throw new IOException("offline");
              },
              this,
              new Secrets(),
              new StagingFolder(""),
              TokenKeeper.none(),
              false,
              Map.of()));

  @Test
  void ofTwoTokensThatRotateAtOnceTheLastSavedConfigHasBoth() throws InterruptedException {
    rotate("first");
    overtaker.join();

    assertThat(saved).last().isEqualTo(Map.of("first", "new", "second", "new"));
  }

  /** The first save is slow, and the second rotation gets as far as it can meanwhile. */
  @Override
  public void configChanged(Map<String, Object> config) {
    if (!config.containsKey("second")) {
      overtaker.start();
      while (overtaker.isAlive() && overtaker.getState() != Thread.State.BLOCKED) {
        Thread.onSpinWait();
      }
    }
    saved.add(config);
  }

  private void rotate(String token) {
    run.config().change(config -> config.put(token, "new"));
    run.announceConfig();
  }
}
