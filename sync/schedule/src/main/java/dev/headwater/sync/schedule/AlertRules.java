package dev.headwater.sync.schedule;

import dev.headwater.cli.TerminalText;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.report.BacklogLimits;
import dev.headwater.sync.report.RunLine;
import dev.headwater.sync.schedule.ConnectionStatus.Measured;
import dev.headwater.sync.store.RunRecord.Kind;
import dev.headwater.sync.store.RunRecord.Status;
import dev.headwater.time.ShortDurations;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides which alerts a connection gives. Each trouble has a key, which is saved in the same write
 * as its alert, and it alerts again only after it has been over.
 */
record AlertRules(String connection, Saved saved, Instant now, Consumer<String> console) {
  private static final int MAX_WAITING = 50;
  private static final int MAX_TEXT = 2500;
  private static final String FAILED = "failed";
  private static final String PAUSED = "paused";
  private static final String BROKEN = "broken";
  private static final String STALE = "stale";
  private static final String BACKLOG = "backlog ";
  private static final String RETAINED = BACKLOG + "retained";
  private static final String LAG = BACKLOG + "lag";
  private static final String SCHEMA = "schema ";
  private static final String DOUBT = "doubt ";
  private static final String FLAG = "flag ";

  /** Hears of a run that succeeded, or failed with no retry to come. */
  void judge(Run run) {
    RunLine.Result result = run.result();
    String errors =
        result.errors().stream()
            .filter(error -> !SyncError.SCHEMA_CHANGED.name().equals(error.code()))
            .map(error -> line(error.stream() == null ? "" : error.stream() + ": ", error.text()))
            .collect(Collectors.joining());
    boolean failed =
        result.status() == Status.FAILED && (!errors.isEmpty() || result.schemaChanges().isEmpty());
    if (result.kind() == Kind.BACKFILL) {
      // It reads another range than the syncs do, so it says nothing of how they stand.
      if (failed) {
        send("failed in a backfill:" + errors);
      }
      return;
    }
    boolean troubled = isTroubled();
    if (failed) {
      String attempts = run.attempt() > 1 ? " after " + run.attempt() + " attempts" : "";
      raise(FAILED, "failed" + attempts + ":" + errors);
    } else {
      saved.alerted.remove(FAILED);
    }
    Map<String, String> changes = new LinkedHashMap<>();
    for (RunLine.SchemaChange change : result.schemaChanges()) {
      changes.put(
          change.stream() + " " + change.changes().hashCode(),
          change.stream() + ": " + String.join("; ", change.changes()));
    }
    Map<String, String> doubts = new LinkedHashMap<>();
    for (RunLine.Doubt doubt : result.doubts()) {
      doubts.put(doubt.stream() + " " + doubt.code(), doubt.stream() + ": " + doubt.text());
    }
    Map<String, String> flags = new LinkedHashMap<>();
    for (RunLine.Flag flag : result.flags()) {
      // A figure in the text, as in "bytes jumped 12x", does not make it another flag.
      String kind = flag.text().replaceAll("\\d", "");
      flags.put(flag.stream() + " " + kind, flag.stream() + ": " + flag.text());
    }
    raiseAll(SCHEMA, changes, result, "has stopped at a schema change, until you accept it:");
    raiseAll(DOUBT, doubts, result, "may be missing rows:");
    raiseAll(FLAG, flags, result, "is unlike its earlier runs:");
    if (result.status() == Status.SUCCEEDED) {
      saved.alerted.removeAll(List.of(PAUSED, STALE, BROKEN));
      if (troubled) {
        send(
            "has recovered: a sync committed "
                + TerminalText.count(result.records(), "record")
                + ".");
      }
    }
  }

  void paused() {
    saved.alerted.remove(PAUSED);
    raise(
        PAUSED,
        "is paused after %d failures that no retry can help. It goes on when you change its files or resume it."
            .formatted(RunPolicy.FAILURES_TO_PAUSE));
  }

  /** These five answer whether they changed anything. */
  boolean broken(String problem) {
    return raise(BROKEN, "cannot run until its file is mended:" + line("", problem));
  }

  boolean mended() {
    return end(BROKEN, "its file can be read again");
  }

  boolean fresh() {
    return end(STALE, "it is no longer stale");
  }

  boolean stale(Duration maxAge, @Nullable Instant lastSuccess) {
    String last = lastSuccess == null ? "" : " The last was at " + lastSuccess + ".";
    return raise(
        STALE, "is stale: no sync has succeeded for " + ShortDurations.print(maxAge) + "." + last);
  }

  boolean backlog(BacklogLimits limits) {
    Optional<RunLine.Backlog> last = Optional.ofNullable(saved.backlog).map(Measured::figures);
    boolean changed = watch(RETAINED, last.flatMap(limits::excessRetained));
    changed |= watch(LAG, last.flatMap(limits::excessLag));
    if (changed && !saved.alerted.contains(RETAINED) && !saved.alerted.contains(LAG)) {
      send("has caught up: its backlog is within its limits again.");
    }
    return changed;
  }

  private boolean watch(String key, Optional<String> excess) {
    return excess.isPresent()
        ? raise(key, "has fallen behind: " + excess.get() + ".")
        : saved.alerted.remove(key);
  }

  private boolean end(String key, String how) {
    boolean changed = saved.alerted.remove(key);
    if (changed && !isTroubled()) {
      send("has recovered: " + how + ".");
    }
    return changed;
  }

  /** Whether it has a trouble that a sync which succeeds puts an end to. */
  private boolean isTroubled() {
    return saved.alerted.stream()
        .anyMatch(key -> Stream.of(DOUBT, FLAG, BACKLOG).noneMatch(key::startsWith));
  }

  private boolean raise(String key, String text) {
    boolean fresh = saved.alerted.add(key);
    if (fresh) {
      send(text);
    }
    return fresh;
  }

  /** One alert lists all that is new. Only a stream that succeeded shows that a trouble is over. */
  private void raiseAll(
      String kind, Map<String, String> found, RunLine.Result result, String heading) {
    List<String> over = new ArrayList<>();
    if (result.status() == Status.SUCCEEDED) {
      over.add(kind);
    }
    result.streams().stream()
        .filter(stream -> stream.status() == Status.SUCCEEDED)
        .forEach(stream -> over.add(kind + stream.stream() + " "));
    saved.alerted.removeIf(
        key ->
            over.stream().anyMatch(key::startsWith)
                && !found.containsKey(key.substring(kind.length())));
    StringBuilder news = new StringBuilder();
    found.forEach(
        (key, text) -> {
          if (saved.alerted.add(kind + key)) {
            news.append(line("", text));
          }
        });
    if (!news.isEmpty()) {
      send(heading + news);
    }
  }

  private static String line(String prefix, String text) {
    return "\n- " + (text.startsWith(prefix) ? "" : prefix) + Texts.cut(text, 600);
  }

  private void send(String text) {
    String alert = Texts.cut(connection + " " + text, MAX_TEXT);
    console.accept("Alert: " + alert);
    saved.outbox.add(new Saved.Alert(now, alert));
    if (saved.outbox.size() > MAX_WAITING) {
      saved.outbox.remove(0);
    }
  }
}
