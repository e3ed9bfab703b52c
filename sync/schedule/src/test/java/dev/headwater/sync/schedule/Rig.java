package dev.headwater.sync.schedule;

import dev.headwater.protocol.Message.Level;
import dev.headwater.sync.report.RunLine;
import dev.headwater.sync.store.RunRecord.Status;
import dev.headwater.testkit.MockApi;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A scheduler on a clock that the test moves, with syncs that the test ends and a real webhook. */
final class Rig implements AutoCloseable {
  static final String SECRET_PATH = "/hooks/T0PSECRET";

  final Path folder;
  final MockApi slack = new MockApi();
  final List<Started> started = new ArrayList<>();
  final List<String> console = new ArrayList<>();
  final Map<String, String> environment = new HashMap<>();
  final List<String> alerts = new ArrayList<>();
  volatile int webhookStatus = 200;
  Instant now = Instant.parse("2026-03-02T12:00:30Z");
  int maxRuns = 4;
  boolean python = true;
  EmbeddedScheduler scheduler;
  private Journal journal;
  private int writes;

  private final Clock clock =
      new Clock() {
        @Override
        public Instant instant() {
          return now;
        }

        @Override
        public ZoneId getZone() {
          return ZoneOffset.UTC;
        }

        @Override
        public Clock withZone(ZoneId zone) {
          return this;
        }
      };

  final class Started implements Syncs.Running {
    final String name;
    final RunRequest request;
    final Consumer<RunLine> listener;
    final Instant at = now;
    final List<RunLine.Doubt> doubts = new ArrayList<>();
    final List<RunLine.Flag> flags = new ArrayList<>();
    final List<RunLine.SchemaChange> changes = new ArrayList<>();
    RunLine.Backlog backlog;
    private final CompletableFuture<RunLine.Result> result = new CompletableFuture<>();

    Started(Path file, RunRequest request, Consumer<RunLine> listener) {
      this.name = Results.nameOf(file);
      this.request = request;
      this.listener = listener;
    }

    @Override
    public CompletableFuture<RunLine.Result> result() {
      return result;
    }

    @Override
    public void cancel() {
      end(Status.INTERRUPTED, false, List.of(), List.of());
    }

    Started behind(Long retainedBytes, long lagSeconds) {
      backlog = new RunLine.Backlog(retainedBytes, lagSeconds * 1000);
      return this;
    }

    void succeed() {
      succeed(orders());
    }

    void succeed(RunLine.Stream stream) {
      end(Status.SUCCEEDED, false, List.of(), List.of(stream));
    }

    void fail(String code, boolean retryable, String text, RunLine.Stream... streams) {
      RunLine.Message error = new RunLine.Message(Level.ERROR, code, null, text);
      end(Status.FAILED, retryable, List.of(error), List.of(streams));
    }

    private void end(
        Status status, boolean retryable, List<RunLine.Message> errors, List<RunLine.Stream> rows) {
      result.complete(
          new RunLine.Result(
              name,
              1L,
              request.kind(),
              status,
              retryable,
              at,
              now,
              errors,
              rows,
              doubts,
              flags,
              changes,
              backlog));
    }
  }

  Rig(Path folder) {
    this.folder = folder;
    environment.put("ALERT_URL", slack.url() + SECRET_PATH);
    slack.on(
        SECRET_PATH,
        call -> {
          if (webhookStatus == 200) {
            alerts.add(textOf(call.body()));
          }
          return MockApi.Reply.status(webhookStatus, "ok");
        });
  }

  static RunLine.Stream orders() {
    return new RunLine.Stream("orders", Status.SUCCEEDED, 10, 500, 40, 0);
  }

  private static String textOf(String body) {
    try {
      return StoredJson.MAPPER.readTree(body).get("text").textValue();
    } catch (IOException malformed) {
      throw new AssertionError(malformed);
    }
  }

  /** A connection with a DuckDB file of its own. */
  void define(String name, String more) throws IOException {
    defineTo(name, name + ".duckdb", more);
  }

  void defineTo(String name, String database, String more) throws IOException {
    write(
        name + ".connection.yaml",
        "version: 1\nsource: {manifest: m.yaml, config: c.json}\ndestination: {to: %s}\n%s\n"
            .formatted(database, more));
  }

  void write(String file, String text) throws IOException {
    Path written = Files.writeString(folder.resolve(file), text);
    Files.setLastModifiedTime(written, FileTime.fromMillis(1000L * ++writes));
  }

  EmbeddedScheduler open(boolean schedules) {
    SchedulerSettings settings =
        new SchedulerSettings(folder, schedules, maxRuns, python, environment, console::add);
    Journal opened = new Journal(settings, clock, Runnable::run);
    EmbeddedScheduler made =
        new EmbeddedScheduler(
            settings,
            clock,
            (file, request, listener) -> {
              started.add(new Started(file, request, listener));
              return last();
            },
            opened);
    if (scheduler == null) {
      scheduler = made;
      journal = opened;
    }
    made.tick();
    return made;
  }

  void serve() {
    open(true);
  }

  /** Ends the server as a kill does: its locks go, and it writes nothing more. */
  void kill() {
    journal.close();
    scheduler = null;
  }

  void pass(long seconds) {
    now = now.plusSeconds(seconds);
    if (scheduler != null) {
      scheduler.tick();
    }
  }

  /** Moves on to the connection's next run, which has then started. */
  Started next(String name) {
    now = status(name).nextRun();
    scheduler.tick();
    return last();
  }

  Started last() {
    return started.get(started.size() - 1);
  }

  List<String> names() {
    return started.stream().map(one -> one.name).toList();
  }

  ConnectionStatus status(String name) {
    return scheduler.connection(name);
  }

  @Override
  public void close() {
    if (scheduler != null) {
      scheduler.close();
    }
    slack.close();
  }
}
