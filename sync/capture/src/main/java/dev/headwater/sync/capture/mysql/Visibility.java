package dev.headwater.sync.capture.mysql;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import dev.headwater.sync.progress.Progress;
import dev.headwater.time.Ticker;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A commit is in the binlog before queries see it. This waits for that, and takes no lock. */
record Visibility(Setup setup, Progress progress, Ticker ticker) {
  private static final Duration POLL = Duration.ofMillis(20);
  private static final Duration BLIND_WAIT = Duration.ofSeconds(1);
  private static final Duration LONG_WAIT = Duration.ofSeconds(5);

  /** Waits until queries see all that the binlog had at this mark. */
  void await(long mark) {
    if (setup.variables().isMariaDb()) {
      until(() -> setup.sessions().with(Visibility::visibleEnd).order() >= mark);
    } else if (setup.showsCommits()) {
      Set<String> committing = committing();
      until(
          () -> {
            committing.retainAll(committing());
            return committing.isEmpty();
          });
    } else {
      ticker.sleep(BLIND_WAIT);
    }
  }

  private void until(BooleanSupplier condition) {
    long startedAt = ticker.nanos();
    boolean told = false;
    while (!condition.getAsBoolean()) {
      if (!told && ticker.since(startedAt).compareTo(LONG_WAIT) > 0) {
        progress.notice("the snapshot waits for a transaction that is being committed");
        told = true;
      }
      ticker.sleep(POLL);
    }
  }

  /** A transaction owns its GTID from when it is logged until it is visible. */
  private Set<String> committing() {
    if (setup.variables().is("gtid_mode", "ON")) {
      return owners(setup.sessions().texts("SELECT @@GLOBAL.gtid_owned").get(0));
    }
    return new HashSet<>(
        setup
            .sessions()
            .texts(
                """
                SELECT ID FROM information_schema.PROCESSLIST
                WHERE STATE = 'waiting for handler commit' OR STATE LIKE 'Waiting for semi-sync ACK%'"""));
  }

  /** Each owned number is followed by its thread, as in {@code uuid:7#12:8#15}. */
  private static Set<String> owners(String owned) {
    return Pattern.compile("\\d+#\\d+")
        .matcher(owned)
        .results()
        .map(MatchResult::group)
        .collect(toCollection(HashSet::new));
  }

  /** MariaDB tells where the binlog stood for a consistent snapshot. */
  private static Place visibleEnd(Connection session) throws SQLException {
    try (Statement statement = session.createStatement()) {
      statement.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
      statement.execute("START TRANSACTION WITH CONSISTENT SNAPSHOT");
      Map<String, String> status = new HashMap<>();
      try (ResultSet rows = statement.executeQuery("SHOW STATUS LIKE 'Binlog_snapshot_%'")) {
        while (rows.next()) {
          status.put(rows.getString(1), rows.getString(2));
        }
      }
      statement.execute("COMMIT");
      return new Place(
          requireNonNull(status.get("Binlog_snapshot_file")),
          Long.parseLong(requireNonNull(status.get("Binlog_snapshot_position"))));
    }
  }
}
