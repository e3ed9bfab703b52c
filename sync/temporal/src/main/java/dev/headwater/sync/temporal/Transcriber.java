package dev.headwater.sync.temporal;

import static java.util.Objects.requireNonNull;

import dev.headwater.protocol.Message.Level;
import dev.headwater.sync.file.ConnectionDocument;
import dev.headwater.sync.report.RunLine;
import dev.headwater.sync.report.RunLines;
import dev.headwater.sync.schedule.ConnectionStatus.Activity;
import dev.headwater.sync.schedule.Definition;
import dev.headwater.sync.schedule.Journal;
import dev.headwater.sync.schedule.Results;
import dev.headwater.sync.schedule.Run;
import dev.headwater.sync.store.RunRecord.Status;
import dev.headwater.sync.tokens.Seal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes what workers report of their attempts into the journal. */
final class Transcriber {
  private final Journal journal;
  private final Map<String, Bookmarks.Place> places;
  private final @Nullable Seal seal;

  Transcriber(Journal journal, Bookmarks bookmarks, @Nullable Seal seal) {
    this.journal = journal;
    this.places = bookmarks.places();
    this.seal = seal;
  }

  /** Lists the attempt if it is new, logs its new messages, and returns its last known state. */
  RunLine hear(
      Definition definition, Job job, String worker, Instant startedAt, @Nullable Report report) {
    String name = definition.name();
    if (place(name).open() == 0) {
      RunLine.Result running = Results.running(name, job.request().kind(), startedAt);
      long id = journal.began(name, job.trigger(), place(name).ended() + 1, running);
      places.put(name, place(name).opened(id));
      log(name, Level.INFO, "This runs on the worker " + worker + ".");
    }
    RunLine nothing = new RunLine.Progress(List.of());
    if (report == null) {
      return nothing;
    }
    List<RunLine> lines = report.open(seal).orElse(List.of());
    if (lines.isEmpty()) {
      return RunLines.read(report.state()).orElse(nothing);
    }
    int missed = report.skipped() - place(name).logged();
    if (missed > 0) {
      log(name, Level.INFO, missed + " messages are only in that worker's output.");
    }
    for (int i = Math.max(0, -missed); i < lines.size() - 1; i++) {
      journal.log(name, place(name).open(), (RunLine.Message) lines.get(i));
    }
    int heard = report.skipped() + lines.size() - 1;
    places.put(name, place(name).loggedUpTo(Math.max(heard, place(name).logged())));
    return lines.get(lines.size() - 1);
  }

  void end(Definition definition, Job job, Attempts.Attempt attempt) {
    String name = definition.name();
    Report report = attempt.report();
    RunLine state = hear(definition, job, attempt.worker(), attempt.startedAt(), report);
    RunLine.Result result =
        state instanceof RunLine.Result reported ? reported : lost(job, attempt, state);
    boolean hasTexts = report != null && report.open(seal).isPresent();
    if (!hasTexts || !(state instanceof RunLine.Result)) {
      result.errors().forEach(error -> journal.log(name, place(name).open(), error));
    }
    if (report != null && !hasTexts) {
      log(
          name,
          Level.INFO,
          "Its messages are in that worker's output. They show here if this server and the workers have the same %s."
              .formatted(Report.KEY_VARIABLE));
    }
    if (report != null && ranOtherFile(definition, report)) {
      log(
          name,
          Level.WARN,
          "That worker's copy of the connection's file is not the one that this server has now.");
    }
    journal.ended(definition, place(name).open(), result, attempt.then() != Attempts.Then.RETRIED);
    places.put(name, place(name).afterAttempt());
  }

  /** Ends the runs that are listed as under way, and of which nothing more will be heard. */
  void abandon(Definition definition, long except) {
    for (Run run : journal.status(definition, Activity.IDLE, null, List.of()).runs()) {
      if (run.result().status() == Status.RUNNING && run.id() != except) {
        journal.ended(
            definition, run.id(), Results.interrupted(run.result(), null, List.of()), true);
      }
    }
  }

  private static RunLine.Result lost(Job job, Attempts.Attempt attempt, RunLine state) {
    RunLine.Result begun =
        Results.running(job.connection(), job.request().kind(), attempt.startedAt());
    List<RunLine.Moving> progress =
        state instanceof RunLine.Progress last ? last.streams() : List.of();
    return attempt.then() == Attempts.Then.WAS_CANCELLED
        ? Results.interrupted(begun, attempt.endedAt(), progress)
        : Results.died(
            begun,
            attempt.endedAt(),
            "nothing was heard of the worker %s for %d seconds; what it committed stays"
                .formatted(attempt.worker(), job.lostAfterSeconds()),
            progress);
  }

  private static boolean ranOtherFile(Definition definition, Report report) {
    ConnectionDocument document = definition.document();
    return document != null
        && !report.file().isEmpty()
        && !report.file().equals(Report.digestOf(document));
  }

  private Bookmarks.Place place(String name) {
    return requireNonNull(places.get(name));
  }

  private void log(String name, Level level, String text) {
    journal.log(name, place(name).open(), new RunLine.Message(level, null, null, text));
  }
}
