package dev.headwater.sync.schedule;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.headwater.failure.Failure;
import dev.headwater.run.Threads;
import dev.headwater.sync.report.RunLine;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

/** Runs a folder's connections on this machine. One lock guards it, and no sync runs under that. */
public final class EmbeddedScheduler implements Scheduler {
  private static final long STOP_SECONDS = 20;

  private final SchedulerSettings settings;
  private final Clock clock;
  private final Syncs syncs;
  private final Journal journal;
  private final ConnectionFolder folder;
  private final Map<String, Slot> slots = new HashMap<>();
  private final Set<CompletableFuture<Void>> underWay = ConcurrentHashMap.newKeySet();
  private final Map<String, Instant> complaints = new HashMap<>();
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(Threads.daemons("scheduler"));
  private boolean closed;

  EmbeddedScheduler(SchedulerSettings settings, Clock clock, Syncs syncs, Journal journal) {
    this.settings = settings;
    this.clock = clock;
    this.syncs = syncs;
    this.journal = journal;
    this.folder = new ConnectionFolder(settings.folder(), settings.environment());
  }

  /** Without schedules it starts no thread and touches no file until it is called. */
  public static Scheduler start(SchedulerSettings settings) {
    Clock clock = Clock.systemUTC();
    EmbeddedScheduler scheduler =
        new EmbeddedScheduler(
            settings,
            clock,
            SyncProcesses.ofLauncher(settings.environment()),
            new Journal(settings, clock));
    if (settings.schedules()) {
      scheduler.tickEverySecond();
    }
    return scheduler;
  }

  @Override
  public boolean runsSchedules() {
    return settings.schedules();
  }

  @Override
  public synchronized List<ConnectionStatus> connections() {
    return advance().stream().map(Slot::status).toList();
  }

  @Override
  public synchronized ConnectionStatus connection(String name) {
    return slot(name).status();
  }

  @Override
  public synchronized void run(String name, RunRequest request) {
    Slot slot = slot(name);
    String problem = slot.status().problem();
    if (problem != null) {
      throw new Failure(ScheduleError.BROKEN_FILE, null, problem);
    } else if (!slot.ask(request)) {
      throw new Failure(
          ScheduleError.ALREADY_RUNNING,
          null,
          "\"" + name + "\" is already running or waiting to; let that run end, or cancel it");
    }
    advance();
  }

  @Override
  public synchronized void cancel(String name) {
    Slot slot = slot(name);
    if (slot.runsElsewhere()) {
      throw new Failure(
          ScheduleError.ALREADY_RUNNING,
          null,
          "another server on this folder runs \"" + name + "\"; cancel it there");
    }
    slot.cancel();
  }

  @Override
  public void pause(String name) {
    journal.pause(folder.find(name).name());
  }

  @Override
  public void resume(String name) {
    journal.resume(folder.find(name).name());
  }

  @Override
  public List<LogLine> log(String name, long run, int skipped) {
    return journal.readLog(folder.find(name).name(), run, skipped);
  }

  /** Stops the runs and waits for them. The next start makes up those that were scheduled. */
  @Override
  public void close() {
    synchronized (this) {
      closed = true;
      timer.shutdownNow();
      slots.values().forEach(Slot::interrupt);
    }
    CompletableFuture.allOf(underWay.toArray(CompletableFuture<?>[]::new))
        .completeOnTimeout(null, STOP_SECONDS, SECONDS)
        .join();
    journal.close();
  }

  synchronized void tick() {
    guarded(this::advance);
  }

  /** Each tick comes just after a whole second, which is when schedules fire. */
  private synchronized void tickEverySecond() {
    if (!closed) {
      long wait = 1002 - clock.millis() % 1000;
      var unused = timer.schedule(this::tickAndGoOn, wait, MILLISECONDS);
    }
  }

  private void tickAndGoOn() {
    try {
      tick();
    } finally {
      tickEverySecond();
    }
  }

  private Slot slot(String name) {
    return advance().stream()
        .filter(slot -> slot.name().equals(name))
        .findFirst()
        .orElseThrow(() -> ConnectionFolder.unknown(name));
  }

  /** Reads the folder, starts what is due, and returns the slots that have a file. */
  private List<Slot> advance() {
    List<Slot> present = new ArrayList<>();
    for (Definition definition : folder.scan()) {
      Slot slot =
          slots.computeIfAbsent(
              definition.name(), unused -> new Slot(definition, settings, journal, clock));
      slot.define(definition);
      present.add(slot);
    }
    Set<Slot> kept = new HashSet<>(present);
    slots.values().removeIf(slot -> !slot.isRunning() && !kept.contains(slot));
    if (closed) {
      return present;
    }
    List<Map.Entry<Slot, Instant>> due = new ArrayList<>();
    for (Slot slot : present) {
      guarded(
          () -> {
            if (settings.schedules()) {
              slot.review();
            }
            Instant since = slot.dueSince();
            if (since != null) {
              due.add(Map.entry(slot, since));
            }
          });
    }
    due.sort(Map.Entry.comparingByValue());
    due.forEach(waiting -> guarded(() -> startIfRoom(waiting.getKey())));
    return present;
  }

  private void startIfRoom(Slot slot) {
    List<Slot> running = slots.values().stream().filter(Slot::isRunning).toList();
    Path database = slot.database();
    if (running.size() >= settings.maxRuns()
        || slot.dueSince() == null
        || (database != null && running.stream().map(Slot::database).anyMatch(database::equals))) {
      return;
    }
    CompletableFuture<RunLine.Result> result = slot.start(syncs);
    if (result != null) {
      underWay.removeIf(CompletableFuture::isDone);
      underWay.add(result.thenAccept(ended -> finish(slot, ended)));
    }
  }

  private synchronized void finish(Slot slot, RunLine.Result result) {
    guarded(() -> slot.finish(result));
    tick();
  }

  /** One connection's trouble must not stop the others, nor fill the console every second. */
  private void guarded(Runnable step) {
    try {
      step.run();
    } catch (RuntimeException trouble) {
      String text = trouble instanceof Failure ? trouble.getMessage() : trouble.toString();
      Instant now = clock.instant();
      complaints.values().removeIf(at -> at.plusSeconds(600).isBefore(now));
      if (complaints.putIfAbsent(text, now) == null) {
        settings.console().accept("The scheduler is held up: " + text);
      }
    }
  }
}
