package dev.headwater.sync.temporal;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Says once when work that is repeated begins to fail, and once when it works again. */
final class Trouble {
  private final Cluster cluster;
  private final Consumer<String> console;
  private volatile @Nullable String current;

  Trouble(Cluster cluster, Consumer<String> console) {
    this.cluster = cluster;
    this.console = console;
  }

  void watch(Runnable work) {
    try {
      work.run();
      if (current != null) {
        console.accept("Going on with " + cluster + ".");
      }
      current = null;
    } catch (RuntimeException thrown) {
      String text = cluster.explain(thrown).getMessage();
      if (current == null) {
        console.accept("Held up: " + text);
      }
      current = text;
    }
  }

  /** Null if the work last succeeded. */
  @Nullable String current() {
    return current;
  }
}
