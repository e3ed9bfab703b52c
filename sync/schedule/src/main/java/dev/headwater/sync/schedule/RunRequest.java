package dev.headwater.sync.schedule;

import dev.headwater.sync.store.RunRecord;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one run is asked to do. It holds no secret.
 *
 * @param refreshed the streams that a refresh reads from the start; empty for all
 * @param from where a backfill starts
 * @param until where a backfill ends
 */
public record RunRequest(
    RunRecord.Kind kind,
    List<String> refreshed,
    @Nullable Instant from,
    @Nullable Instant until,
    Set<Option> options) {
  /** Reads what is new. */
  public static final RunRequest SYNC =
      new RunRequest(RunRecord.Kind.SYNC, List.of(), null, null, Set.of());

  /** What this run may do, or may not, beyond what the connection's file says. */
  public enum Option {
    ACCEPT_SCHEMA_CHANGE("--accept-schema-change"),
    ACCEPT_CONFIG_CHANGE("--accept-config-change"),
    ACCEPT_DOUBTS("--accept-doubts"),
    PURGE("--purge"),
    NO_PYTHON("--no-python");

    private final String flag;

    Option(String flag) {
      this.flag = flag;
    }
  }

  public static RunRequest refresh(List<String> streams) {
    return new RunRequest(RunRecord.Kind.REFRESH, List.copyOf(streams), null, null, Set.of());
  }

  public static RunRequest backfill(@Nullable Instant from, @Nullable Instant until) {
    return new RunRequest(RunRecord.Kind.BACKFILL, List.of(), from, until, Set.of());
  }

  public RunRequest with(Option option) {
    List<Option> more = new ArrayList<>(options);
    more.add(option);
    return new RunRequest(kind, refreshed, from, until, Set.copyOf(more));
  }

  /** Each value is joined to its flag, so that none can pass for a flag or an argument file. */
  List<String> flags() {
    List<String> flags = new ArrayList<>();
    if (kind == RunRecord.Kind.REFRESH && refreshed.isEmpty()) {
      flags.add("--refresh");
    }
    refreshed.forEach(stream -> flags.add("--refresh=" + stream));
    if (from != null) {
      flags.add("--from=" + from);
    }
    if (until != null) {
      flags.add("--until=" + until);
    }
    options.stream().sorted().forEach(option -> flags.add(option.flag));
    return flags;
  }
}
