package dev.headwater.sync.temporal;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.failure.Failure;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What one workspace's schedules, workflows and task queues are called in Temporal. */
record Names(String workspace) {
  /** The queue of every worker that was given none. */
  static final String SHARED_QUEUE = "default";

  static Names of(Path folder, @Nullable String given) {
    if (given == null) {
      String name = String.valueOf(folder.toAbsolutePath().normalize().getFileName());
      return new Names(name.replaceAll("[^\\w.-]", "_"));
    } else if (!given.matches("[\\w.-]{1,64}")) {
      throw Failure.config(
          null, "--temporal-workspace takes up to 64 letters, digits, dots and dashes");
    }
    return new Names(given);
  }

  String prefix() {
    return "headwater/" + workspace + "/";
  }

  String schedule(String connection) {
    return prefix() + connection;
  }

  /** Temporal adds the time to it. */
  String dueWorkflow(String connection) {
    return prefix() + "due/" + connection;
  }

  /** Temporal runs one workflow of an id at a time, which keeps a connection's runs apart. */
  String syncWorkflow(String connection) {
    return prefix() + "sync/" + connection;
  }

  String queue(@Nullable String pinned) {
    return prefix() + requireNonNullElse(pinned, SHARED_QUEUE);
  }

  /** The connection that a workflow's id names. */
  String connectionOf(String workflow) {
    return workflow.startsWith(dueWorkflow(""))
        ? workflow
            .substring(dueWorkflow("").length())
            .replaceFirst("-\\d{4}-\\d\\d-\\d\\dT[^T]*$", "")
        : workflow.substring(syncWorkflow("").length());
  }
}
