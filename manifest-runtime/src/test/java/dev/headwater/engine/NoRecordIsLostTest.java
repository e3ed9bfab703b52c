package dev.headwater.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * Reads a random, faulty API again and again, cuts each read at a random message, and resumes from
 * the last state. Like a destination, it keeps only the records that a state has covered. {@code
 * -Dseeds=10000} runs more.
 */
class NoRecordIsLostTest {
  private static final int SEEDS = Integer.getInteger("seeds", 100);

  @AutoClose final Workbench bench = new Workbench();

  @Test
  void everyRowArrivesWhateverIsCut() {
    int resumedPages = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      resumedPages += run(seed);
      bench.api.takeCalls();
    }
    assertThat(resumedPages).as("reads that resumed between two pages").isGreaterThan(SEEDS / 10);
  }

  private int run(int seed) {
    Random random = new Random(seed);
    RandomShop shop = new RandomShop(random);
    bench.api.on("*", shop::answer);
    bench.manifest(shop.manifest());
    Set<String> committed = new HashSet<>();
    String state = "{}";
    int resumedPages = 0;
    long now = RandomShop.START;
    long refreshBegan = now;
    for (boolean last = false; !last; ) {
      now += 1 + random.nextInt(500);
      last = now > RandomShop.END + RandomShop.LOOKBACK;
      boolean resumes = state.contains("__headwater_page");
      resumedPages += resumes ? 1 : 0;
      refreshBegan = resumes ? refreshBegan : now;
      shop.setTime(now, last ? 0 : 0.15);
      Result result =
          bench
              .state(state)
              .read("--now", Instant.ofEpochSecond(now).toString(), "--checkpoint-every", "1");
      assertThat(result.errors())
          .as("seed %s", seed)
          .allMatch(error -> error.startsWith("transient_error"));

      List<String> lines = result.out().lines().toList();
      List<String> pending = new ArrayList<>();
      for (String line : lines.subList(0, last ? lines.size() : random.nextInt(lines.size() + 1))) {
        Result message = new Result(0, line, "");
        pending.addAll(message.ids());
        if (!message.states().isEmpty()) {
          state = message.lastState();
          committed.addAll(pending);
          pending.clear();
        }
      }
    }
    // A full refresh owes the rows that existed when it began. The next one brings the rest.
    assertThat(committed)
        .as("seed %s", seed)
        .containsAll(shop.lastingIds(shop.isIncremental() ? now : refreshBegan));
    return resumedPages;
  }
}
