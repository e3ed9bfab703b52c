package dev.headwater.sync.capture.cli;

import dev.headwater.cli.Main;
import dev.headwater.cli.Shell;

/** The entry point of {@code capture.jar}. */
public final class SourceRunner {
  private SourceRunner() {}

  public static void main(String[] arguments) {
    System.exit(run(arguments, Shell.ofProcess()));
  }

  /** Runs one command, and returns its exit status. */
  public static int run(String[] arguments, Shell shell) {
    return Main.run(arguments, shell, new SourceCommand(shell));
  }
}
