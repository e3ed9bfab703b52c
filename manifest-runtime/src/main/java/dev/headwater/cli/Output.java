package dev.headwater.cli;

import dev.headwater.airbyte.MessageListener;
import dev.headwater.run.Listener;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Where a command's events go: messages to stdout and, for a person, progress to stderr. */
public final class Output implements AutoCloseable {
  private static final Duration LAST_LINE_WAIT = Duration.ofSeconds(3);
  // Each write wakes the reader, which costs both sides more than a small page does.
  private static final Executor AFTER_PAGE =
      CompletableFuture.delayedExecutor(20, TimeUnit.MILLISECONDS);

  private final PrintStream err;
  private final MessagePrinter printer;
  private final MessageListener messages;
  private final @Nullable TerminalProgress progress;
  private final Thread onSignal = new Thread(this::endOnWholeLine);
  private volatile Runnable lastWork = () -> {};

  public Output(Shell shell) {
    err = shell.err();
    progress = shell.terminal() ? new TerminalProgress(shell) : null;
    printer =
        new MessagePrinter(
            progress == null ? shell.out() : progress.above(shell.out()), AFTER_PAGE);
    messages = new MessageListener(printer);
    Runtime.getRuntime().addShutdownHook(onSignal);
  }

  MessageListener messages() {
    return messages;
  }

  /** Takes any message, from any thread. It throws once stdout has taken no more. */
  public MessageListener.Receiver receiver() {
    return printer;
  }

  Listener listener() {
    return progress == null ? messages : messages.andThen(progress);
  }

  /** Tells a person at a terminal what the command is waiting for. */
  void showProgress(String step) {
    if (progress != null) {
      progress.show(step);
    }
  }

  /** Has a signal wait for work whose messages must not be lost. */
  void finishOnSignal(Runnable work) {
    lastWork = work;
  }

  /** The exit status once stdout has taken no more. */
  public int statusWhenCut() {
    return writeError() == null ? ExitStatus.OUTPUT_CLOSED : ExitStatus.FAILED;
  }

  /** A reader that has gone, as {@code head} does, is no error. */
  private @Nullable IOException writeError() {
    IOException refusal = printer.refusal();
    return refusal == null || isBrokenPipe(refusal) ? null : refusal;
  }

  // Java gives only the system's words for an error, in the user's language, so one is provoked.
  private static boolean isBrokenPipe(IOException refusal) {
    try {
      Pipe pipe = Pipe.open();
      pipe.source().close();
      try (Pipe.SinkChannel sink = pipe.sink()) {
        sink.write(ByteBuffer.allocate(1));
      }
      return false;
    } catch (IOException broken) {
      return Objects.equals(broken.getMessage(), refusal.getMessage());
    }
  }

  // The wait has an end because a reader that has stalled would keep the process alive.
  private void endOnWholeLine() {
    lastWork.run();
    CompletableFuture.runAsync(printer::close)
        .completeOnTimeout(null, LAST_LINE_WAIT.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }

  @Override
  public void close() {
    printer.close();
    if (progress != null) {
      progress.close();
    }
    IOException error = writeError();
    if (error != null) {
      err.printf(
          "headwater: cannot write to stdout (%s), so the output is incomplete; free space, or send it elsewhere%n",
          error.getMessage());
    }
    try {
      Runtime.getRuntime().removeShutdownHook(onSignal);
    } catch (IllegalStateException shuttingDown) {
      // The hook is running already, and does what is left.
    }
  }
}
