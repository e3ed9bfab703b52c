package dev.headwater.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.time.Ticker;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * What a command gets from its process.
 *
 * @param terminal whether a person is watching stderr. If not, nothing is written there
 */
public record Shell(
    Map<String, String> environment,
    OutputStream out,
    PrintStream err,
    boolean terminal,
    Ticker ticker) {
  public static Shell ofProcess() {
    return new Shell(
        System.getenv(),
        new FileOutputStream(FileDescriptor.out),
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        stderrIsTerminal(),
        Ticker.SYSTEM);
  }

  /** Prints text to {@link #out} as UTF-8. */
  public PrintStream printer() {
    return new PrintStream(out, true, UTF_8);
  }

  /** Tells a person at a terminal what the command is waiting for. */
  public void showProgress(String step) {
    if (terminal) {
      err.println(step);
    }
  }

  // System.console() speaks for stdin and stdout only. Where there is no /proc, the launcher says.
  private static boolean stderrIsTerminal() {
    try {
      String device = Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString();
      return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
    } catch (IOException | UnsupportedOperationException noProc) {
      return Boolean.getBoolean("headwater.terminal");
    }
  }
}
