package dev.headwater.python.environment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.headwater.failure.Cancelled;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;

/**
 * Runs programs to their end.
 *
 * @param folder where they run. Never a connector's, whose files would configure or replace them
 */
record Commands(Path folder, Map<String, String> variables) {
  /** How a program ended, with its stdout and stderr. */
  record Exit(boolean succeeded, String output) {}

  /** The programs of this name in the absolute folders of the PATH, in its order. */
  List<Path> onPath(String name) {
    return Arrays.stream(variables.getOrDefault("PATH", "").split(File.pathSeparator))
        .map(entry -> Path.of(entry, name))
        .filter(file -> file.isAbsolute() && Files.isRegularFile(file) && Files.isExecutable(file))
        .toList();
  }

  /** The limit, an interrupt and the end of this process each kill the program and its children. */
  Exit run(Duration limit, List<String> command) {
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    builder.environment().clear();
    builder.environment().putAll(variables);
    try {
      return await(builder.start(), limit);
    } catch (IOException | ExecutionException failed) {
      return new Exit(false, String.valueOf(failed.getMessage()));
    } catch (TimeoutException late) {
      return new Exit(false, "it had not ended after " + limit.toSeconds() + " s");
    } catch (InterruptedException interrupted) {
      throw Cancelled.after(interrupted);
    }
  }

  private static Exit await(Process process, Duration limit)
      throws IOException, ExecutionException, TimeoutException, InterruptedException {
    Thread onExit = new Thread(() -> kill(process));
    // No interrupt ends a read from a pipe, so another thread reads.
    FutureTask<Exit> exit =
        new FutureTask<>(
            () -> {
              String output = new String(process.getInputStream().readAllBytes(), UTF_8);
              return new Exit(process.waitFor() == 0, output);
            });
    try {
      unlessExiting(() -> Runtime.getRuntime().addShutdownHook(onExit));
      process.getOutputStream().close();
      Thread reader = new Thread(exit, "headwater-python-setup");
      reader.setDaemon(true);
      reader.start();
      return exit.get(limit.toMillis(), MILLISECONDS);
    } finally {
      kill(process);
      unlessExiting(() -> Runtime.getRuntime().removeShutdownHook(onExit));
    }
  }

  private static void unlessExiting(Runnable changeHooks) {
    try {
      changeHooks.run();
    } catch (IllegalStateException exiting) {
      throw new Cancelled();
    }
  }

  private static void kill(Process process) {
    if (process.isAlive()) {
      List<ProcessHandle> children = process.descendants().toList();
      process.destroyForcibly();
      children.forEach(ProcessHandle::destroyForcibly);
    }
  }
}
