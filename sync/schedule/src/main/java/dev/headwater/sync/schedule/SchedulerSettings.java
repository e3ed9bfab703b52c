package dev.headwater.sync.schedule;

import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;

/**
 * How a scheduler was started.
 *
 * @param folder holds the connections' files
 * @param schedules false if connections run only by hand, with no retries and no alerts
 * @param maxRuns how many syncs may run at once
 * @param python whether syncs may run Python components
 * @param environment the variables that syncs get, and that fill in a webhook's address
 * @param console takes one line for each run that ends and for each alert
 */
public record SchedulerSettings(
    Path folder,
    boolean schedules,
    int maxRuns,
    boolean python,
    Map<String, String> environment,
    Consumer<String> console) {
  @Override
  public String toString() {
    return "Scheduler settings for " + folder;
  }
}
