package dev.headwater.jobs;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.value.Python;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@Component("Says what each status that the API reports for a job means.")
record AsyncJobStatusMap(
    Location location,
    @Field("The job is not done yet.") List<String> running,
    @Field("The result can be downloaded.") List<String> completed,
    @Field("The job failed, and is created again.") List<String> failed,
    @Field("The job ran out of time, and is aborted and created again.") List<String> timeout,
    @Field(value = "The job has no records to give.", orElse = "[]") List<String> skipped) {
  enum Status {
    RUNNING,
    COMPLETED,
    FAILED,
    TIMED_OUT,
    SKIPPED
  }

  AsyncJobStatusMap {
    Set<String> seen = new HashSet<>();
    for (List<String> statuses : List.of(running, completed, failed, timeout, skipped)) {
      for (String status : new LinkedHashSet<>(statuses)) {
        if (!seen.add(status)) {
          throw Failure.config(
              location, "the status \"" + status + "\" is listed under two meanings");
        }
      }
    }
  }

  Status meaningOf(@Nullable Object reported) {
    for (Status status : Status.values()) {
      List<String> names =
          switch (status) {
            case RUNNING -> running;
            case COMPLETED -> completed;
            case FAILED -> failed;
            case TIMED_OUT -> timeout;
            case SKIPPED -> skipped;
          };
      if (names.contains(Python.str(reported))
          || (reported instanceof Boolean && names.contains(reported.toString()))) {
        return status;
      }
    }
    throw Failure.system(
        location,
        "the job's status is \"%s\", which status_mapping does not list; add it under its meaning"
            .formatted(Python.str(reported)));
  }
}
