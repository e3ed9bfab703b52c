package dev.headwater.sync.report;

import dev.headwater.sync.file.ConnectionFile;
import dev.headwater.sync.progress.ByteSizes;
import dev.headwater.time.ShortDurations;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How far behind its database's log a connection may be.
 *
 * @param lag null if any will do
 */
public record BacklogLimits(long retainedBytes, @Nullable Duration lag) {
  public static final BacklogLimits DEFAULT = new BacklogLimits(5_000_000_000L, null);

  public static BacklogLimits of(ConnectionFile file) {
    ConnectionFile.Alerts alerts = file.alerts();
    if (alerts == null) {
      return DEFAULT;
    }
    Long retained = alerts.maxRetained() == null ? null : ByteSizes.parse(alerts.maxRetained());
    return new BacklogLimits(
        Objects.requireNonNullElse(retained, DEFAULT.retainedBytes()), alerts.maxLag());
  }

  /** Says in a clause that too much is retained, if it is. */
  public Optional<String> excessRetained(RunLine.Backlog backlog) {
    Long retained = backlog.retainedBytes();
    return retained == null || retained <= retainedBytes
        ? Optional.empty()
        : Optional.of(
            "the database retains %s of its log for this connection, which is more than %s"
                .formatted(ByteSizes.print(retained), ByteSizes.print(retainedBytes)));
  }

  /** Says in a clause that the lag is too long, if it is. */
  public Optional<String> excessLag(RunLine.Backlog backlog) {
    return lag == null || backlog.lagMillis() <= lag.toMillis()
        ? Optional.empty()
        : Optional.of(
            "the tables are %s behind the database's log, which is more than %s"
                .formatted(
                    ShortDurations.print(Duration.ofMillis(backlog.lagMillis())),
                    ShortDurations.print(lag)));
  }

  public List<String> excesses(RunLine.Backlog backlog) {
    return Stream.concat(excessRetained(backlog).stream(), excessLag(backlog).stream()).toList();
  }
}
