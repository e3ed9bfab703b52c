package dev.headwater.sync.command;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Ends a process and all that it started. It uses only the JDK, since it also runs on its own. */
final class ProcessTree {
  private static final int MAX_FREEZES = 10;
  private static final Duration GRACE = Duration.ofSeconds(3);

  private ProcessTree() {}

  /** Takes a process id. An {@link InputGuard} runs this when the sync has died. */
  public static void main(String[] arguments) {
    ProcessHandle.of(Long.parseLong(arguments[0])).ifPresent(ProcessTree::kill);
  }

  static void kill(ProcessHandle root) {
    if (!root.isAlive()) {
      return;
    }
    List<ProcessHandle> family = freeze(root);
    family.forEach(ProcessHandle::destroy);
    signal("CONT", family);
    long deadline = System.nanoTime() + GRACE.toNanos();
    family.forEach(
        member -> {
          member
              .onExit()
              .completeOnTimeout(member, deadline - System.nanoTime(), TimeUnit.NANOSECONDS)
              .join();
          member.destroyForcibly();
        });
  }

  /** Halts the whole family, so that none forks a survivor or goes on when another has ended. */
  private static List<ProcessHandle> freeze(ProcessHandle root) {
    List<ProcessHandle> family = List.of();
    for (int round = 0; round < MAX_FREEZES; round++) {
      List<ProcessHandle> found = Stream.concat(Stream.of(root), root.descendants()).toList();
      if (family.containsAll(found)) {
        break;
      }
      family = found;
      signal("STOP", family);
    }
    return family;
  }

  private static void signal(String name, List<ProcessHandle> processes) {
    String ids = String.join(" ", processes.stream().map(one -> Long.toString(one.pid())).toList());
    try {
      new ProcessBuilder("sh", "-c", "kill -" + name + " " + ids).start().onExit().join();
    } catch (IOException cannotFork) {
      // They are killed all the same.
    }
  }
}
