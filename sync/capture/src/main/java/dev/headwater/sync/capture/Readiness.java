package dev.headwater.sync.capture;

import dev.headwater.failure.Failure;
import dev.headwater.sync.capture.database.Finding;
import dev.headwater.sync.capture.database.Position;
import dev.headwater.sync.capture.database.Settings;
import dev.headwater.sync.capture.database.SourceDatabase;
import dev.headwater.sync.capture.database.Table;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.connection.RunOptions;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.progress.Progress;
import dev.headwater.sync.progress.RunMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Stops a run whose database is not set up for it, before anything is changed there. */
record Readiness(Discovery discovery, List<ConfiguredStream> streams) {

  /** The incremental streams of the tables that the log serves. */
  List<ConfiguredStream> logged() {
    return streams.stream().filter(this::isLogged).toList();
  }

  List<ConfiguredStream> queried() {
    return streams.stream().filter(stream -> !isLogged(stream)).toList();
  }

  /** The warnings stay the same from run to run, so only a first or a dry one shows them. */
  void require(
      SourceDatabase database,
      Settings settings,
      Progress progress,
      RunOptions options,
      @Nullable Position saved) {
    boolean warns = saved == null || options.dry();
    boolean follows = options.follows();
    logged().forEach(this::requireOwnKey);
    if (follows && logged().isEmpty()) {
      throw Failure.config(
          null, "there is nothing to follow, since no stream is read from the log");
    }
    List<String> errors = new ArrayList<>();
    for (Finding finding : database.check(tablesOf(streams), tablesOf(logged()), saved)) {
      if (finding.blocks()) {
        errors.add(finding.text());
      } else if (warns) {
        progress.warn(finding.text());
      }
    }
    if (!errors.isEmpty()) {
      String last = errors.remove(errors.size() - 1);
      errors.forEach(text -> progress.fail(SyncError.SOURCE_NOT_READY, null, text));
      throw new Failure(SyncError.SOURCE_NOT_READY, null, last);
    }
    for (ConfiguredStream stream : queried()) {
      String reason = discovery.table(stream.id()).unlogged();
      if (reason != null && settings.readsLog() && (warns || follows)) {
        String text =
            "it is not read from the log, since %s; it is read %s, once in each run"
                .formatted(reason, stream.isIncremental() ? "by its cursor" : "in full");
        progress.report(RunMessage.warning(stream.id(), text));
      }
    }
  }

  private boolean isLogged(ConfiguredStream stream) {
    return stream.isIncremental() && discovery.logged().contains(stream.id());
  }

  private void requireOwnKey(ConfiguredStream stream) {
    if (!Set.copyOf(stream.key()).equals(Set.copyOf(stream.offered().key()))) {
      throw Failure.config(
          null,
          "%s cannot have another key than %s, by which the log names a deleted row"
              .formatted(stream.id(), String.join(", ", discovery.table(stream.id()).key())));
    }
  }

  private List<Table> tablesOf(List<ConfiguredStream> some) {
    return some.stream().map(stream -> discovery.table(stream.id())).toList();
  }
}
