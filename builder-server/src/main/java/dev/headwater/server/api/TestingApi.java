package dev.headwater.server.api;

import dev.headwater.server.api.PythonApi.EditedComponents;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Recorded tests and audits. */
public final class TestingApi {
  private TestingApi() {}

  @Schema(description = "A test to save from a test read.")
  public record NewTest(
      @Schema(description = "The name of its folder under tests/.") String name,
      @Schema(description = "The id of a stream's latest read or replay.") String run) {}

  @Schema(description = "A test that was saved.")
  public record SavedTest(
      String name,
      @Schema(description = "How its replay falls short of the read, if it does.")
          @Nullable String warning) {}

  @Schema(description = "Which manifest to run the tests on.")
  public record TestsRequest(
      @Schema(description = "The manifest in the editor.") String text,
      @Schema(description = "A test whose differences to accept.") @Nullable String accept,
      @Schema(description = "The components.py in the editor. By default the file.")
          @Nullable EditedComponents components) {}

  @Schema(description = "BROKEN means that the recording or the manifest could not be loaded.")
  public enum TestStatus {
    PASSED,
    UPDATED,
    FAILED,
    BROKEN
  }

  @Schema(description = "One way in which a replay departs from its recording.")
  public record TestDifference(
      String stream,
      @Schema(description = "What differs, such as a field of a record.") String subject,
      @Schema(description = "JSON text, if there was anything.") @Nullable String expected,
      @Schema(description = "JSON text, if there is anything now.") @Nullable String actual) {}

  @Schema(description = "What came of one test.")
  public record TestOutcome(
      String name,
      @Schema(description = "Where it was recorded from.") String description,
      TestStatus status,
      @Schema(description = "How many records the replay gave.") long records,
      @Schema(description = "Why it or one of its streams failed.") List<String> errors,
      @Schema(description = "The first 50 differences.") List<TestDifference> differences,
      @Schema(description = "How many there are in all.") int differenceCount,
      @Schema(description = "The doubts that the replay raised.")
          List<RunEvent.DoubtEvent> doubts) {}

  @Schema(description = "An audit to run.")
  public record AuditRequest(
      @Schema(description = "The manifest in the editor.") String text,
      @Schema(description = "Whose test values to use. By default config.")
          @Nullable String environment,
      @Schema(description = "The streams to audit. By default all.") @Nullable List<String> streams,
      @Schema(description = "The most requests to send, up to 10,000.") int maxRequests,
      @Schema(description = "The components.py in the editor. By default the file.")
          @Nullable EditedComponents components) {}

  @Schema(description = "SKIPPED is only for a check that does not apply.")
  public enum AuditVerdict {
    PASSED,
    FAILED,
    INCONCLUSIVE,
    SKIPPED
  }

  @Schema(description = "The evidence of a defect.")
  public record AuditFinding(
      @Schema(description = "The first 50 keys of the records concerned.") List<String> keys,
      @Schema(description = "How many there are in all.") int keyCount,
      @Schema(description = "The requests that should have returned them, masked.")
          List<String> requests,
      @Schema(description = "The place in the manifest.") Position position,
      @Schema(description = "What to change.") String fix) {}

  @Schema(description = "What one check of one stream came to.")
  public record AuditCheck(
      String stream,
      @Schema(description = "key, paging, windows, cursor or resume.") String check,
      AuditVerdict verdict,
      @Schema(description = "Why.") String message,
      @Schema(description = "Only for a check that failed.") @Nullable AuditFinding finding) {}

  @Schema(description = "What an audit found.")
  public record AuditReport(
      @Schema(description = "Each stream's checks, in order.") List<AuditCheck> checks,
      @Schema(description = "How many requests it sent.") long requests,
      @Schema(description = "The doubts that its reads raised.") List<RunEvent.DoubtEvent> doubts,
      @Schema(description = "The streams that it could not check in full.")
          List<String> unchecked) {}
}
