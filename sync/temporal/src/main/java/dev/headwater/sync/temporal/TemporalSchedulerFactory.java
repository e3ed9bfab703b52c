package dev.headwater.sync.temporal;

import dev.headwater.sync.schedule.Scheduler;
import dev.headwater.sync.schedule.SchedulerSettings;
import java.util.Map;

/** The service through which the server finds this jar's scheduler. */
public final class TemporalSchedulerFactory implements Scheduler.Factory {
  private static final int LOST_AFTER_SECONDS = 60;

  @Override
  public Scheduler open(SchedulerSettings settings, Map<String, String> options) {
    return TemporalScheduler.start(settings, options, LOST_AFTER_SECONDS);
  }
}
