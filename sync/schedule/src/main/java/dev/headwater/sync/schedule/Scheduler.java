package dev.headwater.sync.schedule;

import java.util.List;
import java.util.Map;

/**
 * Runs the connections whose files lie in one folder. Each call sees the files as they are now. A
 * call that is refused throws a failure with a {@link ScheduleError}.
 */
public interface Scheduler extends AutoCloseable {
  /** Opens an implementation that lives in a jar of its own. It is a service of that jar. */
  interface Factory {
    Scheduler open(SchedulerSettings settings, Map<String, String> options);
  }

  /** Whether connections run on their schedules. If not, they run only by hand. */
  boolean runsSchedules();

  /** In the order of their names, with those whose files are broken. */
  List<ConnectionStatus> connections();

  ConnectionStatus connection(String name);

  /** Starts a run as soon as there is room, also if the connection is paused. */
  void run(String name, RunRequest request);

  /** Stops the run that is under way, or drops the one that waits. */
  void cancel(String name);

  /** Starts no more scheduled runs. One that is under way goes on. */
  void pause(String name);

  void resume(String name);

  /** A run's messages so far, without the first {@code skipped}. */
  List<LogLine> log(String name, long run, int skipped);

  @Override
  void close();
}
