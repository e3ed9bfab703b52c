package dev.headwater.sync.cli;

import dev.headwater.sync.RunHandle;
import dev.headwater.sync.RunResult;
import dev.headwater.sync.progress.RunListener;
import dev.headwater.sync.report.BacklogLimits;
import dev.headwater.sync.report.RunLine;
import dev.headwater.sync.store.RunRecord;
import java.util.List;
import java.util.function.Supplier;

/** Shows one run to a person or to a program. */
interface RunView extends RunListener {
  /** Begins to show this run's progress. */
  void watch(RunHandle run);

  /** Takes the limits of a connection's file, in place of the default ones. */
  default void limit(BacklogLimits limits) {}

  void plan(RunLine.Plan plan);

  /**
   * The sync has ended, and a command may still follow.
   *
   * @param history reads the connection's runs
   */
  void synced(RunResult result, Supplier<List<RunRecord>> history);

  /** A line of the output of that command. */
  void output(String line);

  /** It is the last call, and may be the only one. */
  void end(RunResult result);
}
