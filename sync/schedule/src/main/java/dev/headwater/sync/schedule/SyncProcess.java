package dev.headwater.sync.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.headwater.protocol.Message.Level;
import dev.headwater.run.Threads;
import dev.headwater.sync.report.RunLine;
import dev.headwater.sync.report.RunLines;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One sync's process. Its stdin stays open, and the sync stops itself when that pipe closes. */
final class SyncProcess implements Syncs.Running {
  /** A program that the sync left behind may hold its pipes open for ever. */
  private static final Duration LAST_LINES = Duration.ofSeconds(10);

  private final CompletableFuture<RunLine.Result> result = new CompletableFuture<>();
  private final RunLine.Result begun;
  private final Consumer<RunLine> listener;
  private final Duration grace;
  private volatile @Nullable Process process;
  private volatile boolean cancelled;
  private RunLine.@Nullable Result reported;
  private List<RunLine.Moving> progress = List.of();
  private RunLine.@Nullable Backlog backlog;
  private String lastWords = "";
  private boolean ended;

  private SyncProcess(RunLine.Result begun, Consumer<RunLine> listener, Duration grace) {
    this.begun = begun;
    this.listener = listener;
    this.grace = grace;
  }

  static SyncProcess start(
      ProcessBuilder builder,
      String connection,
      RunRequest request,
      Consumer<RunLine> listener,
      Duration grace) {
    SyncProcess sync =
        new SyncProcess(
            Results.running(connection, request.kind(), Instant.now()), listener, grace);
    try {
      Process process = builder.start();
      sync.process = process;
      inBackground(() -> sync.supervise(process));
    } catch (IOException refused) {
      inBackground(() -> sync.end("the sync could not be started: " + refused.getMessage()));
    }
    return sync;
  }

  @Override
  public CompletableFuture<RunLine.Result> result() {
    return result;
  }

  @Override
  public void cancel() {
    cancelled = true;
    Process running = process;
    if (running != null) {
      // Process.destroy would also close the pipe that the result is still to come through.
      ProcessHandle handle = running.toHandle();
      handle.destroy();
      CompletableFuture.delayedExecutor(grace.toMillis(), MILLISECONDS).execute(() -> kill(handle));
    }
  }

  private static void kill(ProcessHandle root) {
    if (root.isAlive()) {
      List<ProcessHandle> descendants = root.descendants().toList();
      root.destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
    }
  }

  private void supervise(Process running) {
    CompletableFuture<Void> output =
        CompletableFuture.allOf(read(running.getInputStream()), read(running.getErrorStream()));
    int status = running.onExit().join().exitValue();
    output
        .exceptionally(closed -> null)
        .completeOnTimeout(null, LAST_LINES.toMillis(), MILLISECONDS)
        .join();
    end(
        status == 137
            ? "the sync's process was killed, perhaps for lack of memory"
            : "the sync's process ended with status " + status + " and no result");
  }

  private CompletableFuture<Void> read(InputStream pipe) {
    return CompletableFuture.runAsync(
        () -> new BufferedReader(new InputStreamReader(pipe, UTF_8)).lines().forEach(this::hear),
        SyncProcess::inBackground);
  }

  private synchronized void hear(String text) {
    // The JVM echoes its option variables, which may hold a proxy's password.
    if (ended || text.isBlank() || text.matches("(NOTE: )?Picked up \\w+: .*")) {
      return;
    }
    RunLine line = RunLines.read(text).orElse(null);
    if (line instanceof RunLine.Result last) {
      reported = last;
    } else if (line instanceof RunLine.Backlog latest) {
      backlog = latest;
    } else if (line != null) {
      if (line instanceof RunLine.Progress moved) {
        progress = moved.streams();
      }
      listener.accept(line);
    } else if (!text.startsWith("{")) {
      lastWords = text.strip();
      listener.accept(new RunLine.Message(Level.INFO, null, null, text));
    }
  }

  private void end(String otherwise) {
    RunLine.Result last;
    synchronized (this) {
      ended = true;
      if (reported != null) {
        last = reported;
      } else if (cancelled) {
        last = Results.interrupted(begun, Instant.now(), progress).withBacklog(backlog);
      } else {
        String why = lastWords.isEmpty() ? otherwise : otherwise + "; it last said: " + lastWords;
        last = Results.died(begun, Instant.now(), why, progress).withBacklog(backlog);
      }
    }
    try {
      if (Results.has(last, ScheduleError.PROCESS_DIED)) {
        last.errors().forEach(listener);
      }
    } finally {
      result.complete(last);
    }
  }

  private static void inBackground(Runnable work) {
    Threads.daemons("sync-process").newThread(work).start();
  }
}
