package dev.headwater.sync;

import static java.util.Objects.requireNonNull;

import dev.headwater.failure.Failure;
import dev.headwater.sync.progress.RunMessage;
import dev.headwater.sync.store.RunRecord;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a run ended.
 *
 * @param record the run as the history has it. Null if it is not there: the destination could not
 *     be reached or locked, or a first run ended before it had a stream to sync
 * @param errors what failed, in order, each with its code
 */
public record RunResult(
    RunRecord.Status status, @Nullable RunRecord record, List<RunMessage> errors) {
  public boolean succeeded() {
    return status == RunRecord.Status.SUCCEEDED;
  }

  public boolean failedWith(Failure.Code code) {
    return errors.stream().anyMatch(error -> code.equals(error.code()));
  }

  /** Whether the run failed, and the same run may succeed later with nothing changed. */
  public boolean retryable() {
    return status == RunRecord.Status.FAILED
        && errors.stream().allMatch(error -> requireNonNull(error.code()).retryable());
  }
}
