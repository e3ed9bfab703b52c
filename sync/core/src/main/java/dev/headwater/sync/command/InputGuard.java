package dev.headwater.sync.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A small process between the sync and a destination's input. The system closes the pipes of a sync
 * that is killed, and a destination takes that for "done". The guard passes the end of the input on
 * only if the sync has announced it, and otherwise ends the destination first.
 */
final class InputGuard {
  /** Goes before the destination's command, which thus starts only once it is guarded. */
  static final String AWAIT_GUARD = "read -r _ || exit; ";

  private static final String SCRIPT =
      """
      trap '' HUP INT TERM
      finished=$1; shift
      read -r destination && echo && cat -u || exit
      [ -s "$finished" ] && exit
      exec 3>&1 >/dev/null
      "$@" "$destination" || kill -KILL "$destination"
      """;

  private final Path finished;
  private final Process guard;
  private final Process destination;

  /**
   * Starts the guard and the destination.
   *
   * @param finished an empty file, which gets content when the input is whole
   */
  InputGuard(ProcessBuilder command, Path finished) throws IOException {
    this.finished = finished;
    String code = ProcessTree.class.getProtectionDomain().getCodeSource().getLocation().toString();
    ProcessBuilder script =
        new ProcessBuilder(
                "sh",
                "-c",
                SCRIPT,
                "sh",
                finished.toString(),
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx32m",
                "-cp",
                Path.of(URI.create(code)).toString(),
                ProcessTree.class.getName())
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    List<Process> pipeline = ProcessBuilder.startPipeline(List.of(script, command));
    guard = pipeline.get(0);
    destination = pipeline.get(1);
    input().write((destination.pid() + "\n").getBytes(UTF_8));
    input().flush();
  }

  Process destination() {
    return destination;
  }

  OutputStream input() {
    return guard.getOutputStream();
  }

  /** Lets the destination see the end of its input. */
  void finish() throws IOException {
    try {
      Files.writeString(finished, "finished");
    } finally {
      input().close();
    }
  }

  /** For when the destination has ended. */
  void kill() {
    List<ProcessHandle> copiers = guard.descendants().toList();
    guard.toHandle().destroyForcibly();
    copiers.forEach(ProcessHandle::destroyForcibly);
  }
}
