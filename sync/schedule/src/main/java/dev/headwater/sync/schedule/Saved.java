package dev.headwater.sync.schedule;

import dev.headwater.sync.schedule.ConnectionStatus.Measured;
import dev.headwater.sync.schedule.ConnectionStatus.Pause;
import dev.headwater.sync.schedule.ConnectionStatus.Totals;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What a scheduler keeps of one connection. The fields' names are those of the stored JSON. */
final class Saved {
  static final int VERSION = 1;

  /** An alert that its webhook has yet to take. */
  record Alert(Instant at, String text) {}

  int version = VERSION;
  @Nullable Instant firstSeen;

  /** The schedule that {@link #firedUpTo} belongs to. */
  String schedule = "";

  @Nullable Instant firedUpTo;

  /** Whether a scheduled run is due whatever the time, since the last one was left unfinished. */
  boolean owed;

  @Nullable Pause pause;
  int misconfiguredRuns;

  /** The fingerprint of the files that the last of those runs had. */
  String misconfigured = "";

  @Nullable Instant lastSuccess;
  Totals totals = new Totals(0, 0, 0, 0, 0);
  @Nullable Measured backlog;
  long lastRun;

  /** The newest first. */
  List<Run> runs = new ArrayList<>();

  /** The troubles that have had their alert, and are not over. */
  Set<String> alerted = new TreeSet<>();

  List<Alert> outbox = new ArrayList<>();

  /** The variable that held the webhook's address when the file could last be read. */
  @Nullable String webhookVariable;
}
