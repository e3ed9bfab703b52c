package dev.headwater.server.runs;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.document.Node;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.run.Listener;
import dev.headwater.run.Secrets;
import dev.headwater.server.api.Refusal;
import dev.headwater.server.api.RunApi;
import dev.headwater.server.api.TestingApi.AuditCheck;
import dev.headwater.server.api.TestingApi.AuditFinding;
import dev.headwater.server.api.TestingApi.AuditReport;
import dev.headwater.server.api.TestingApi.AuditRequest;
import dev.headwater.server.api.TestingApi.AuditVerdict;
import dev.headwater.server.api.TestingApi.NewTest;
import dev.headwater.server.api.TestingApi.SavedTest;
import dev.headwater.server.api.TestingApi.TestDifference;
import dev.headwater.server.api.TestingApi.TestOutcome;
import dev.headwater.server.api.TestingApi.TestStatus;
import dev.headwater.server.api.TestingApi.TestsRequest;
import dev.headwater.server.editing.ManifestFile;
import dev.headwater.server.workspace.TestFolders;
import dev.headwater.server.workspace.Workspace;
import dev.headwater.time.Ticker;
import dev.headwater.tools.audit.Audit;
import dev.headwater.tools.audit.CheckResult;
import dev.headwater.tools.recorded.TestResult;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Saves and runs a connector's recorded tests, and audits it. */
@Singleton
public final class Trials {
  private static final int MAX_LISTED = 50;
  private static final int LONGEST_VALUE = 2_000;
  private static final int MAX_REQUESTS = 10_000;

  private final Workspace workspace;
  private final TestFolders tests;
  private final RecentReads reads;
  private final TestRuns runs;
  private final Slots slots;

  Trials(Workspace workspace, TestFolders tests, RecentReads reads, TestRuns runs, Slots slots) {
    this.workspace = workspace;
    this.tests = tests;
    this.reads = reads;
    this.runs = runs;
    this.slots = slots;
  }

  public Uni<SavedTest> save(String connector, NewTest test) {
    ManifestFile file = workspace.file(connector);
    Path folder = tests.vacant(connector, test.name());
    return inSlot(
        file,
        slot -> {
          String warning = reads.save(connector, test.run(), folder, file.path());
          return new SavedTest(test.name(), warning == null ? null : file.shorten(warning));
        });
  }

  public Uni<List<TestOutcome>> run(String connector, TestsRequest request) {
    ManifestFile file = workspace.file(connector);
    Map<String, Path> folders = tests.of(connector);
    return inSlot(
        file,
        slot ->
            folders.entrySet().stream()
                .map(
                    test ->
                        TestResult.of(
                            test.getKey(),
                            test.getValue(),
                            unused -> file.load(file.parse(request.text())),
                            test.getKey().equals(request.accept())))
                .map(result -> outcome(result, file))
                .toList());
  }

  public Uni<AuditReport> audit(String connector, AuditRequest request) {
    TestRuns.requireWithin("requests", request.maxRequests(), MAX_REQUESTS);
    Job job = runs.job(connector, new RunApi.RunRequest(request.text(), request.environment()));
    return inSlot(
        job.file(),
        slot -> {
          Node document = job.document();
          Node.Mapping config = job.config();
          Audit.Target target =
              new Audit.Target(
                  job.file().load(document),
                  config,
                  Clock.fixed(Instant.now(), ZoneOffset.UTC),
                  Ticker.SYSTEM,
                  slot,
                  secrets -> keeper(job, config.value(), secrets));
          Audit.Report report =
              Audit.run(
                  target,
                  requireNonNullElse(request.streams(), List.of()),
                  Map.of(),
                  request.maxRequests());
          return new AuditReport(
              report.checks().stream().map(check -> check(check, job.file())).toList(),
              report.requests(),
              report.doubts().stream().map(doubt -> Reporter.describe(doubt, job.file())).toList(),
              List.copyOf(report.unchecked().keySet()));
        });
  }

  /** Masks what a test read would, and saves the tokens that rotate. */
  private static Listener keeper(Job job, Map<String, @Nullable Object> config, Secrets secrets) {
    secrets.add(job.hiddenValues(config));
    return new Listener() {
      @Override
      public void configChanged(Map<String, @Nullable Object> changed) {
        job.configChanged(config, changed, secrets);
      }
    };
  }

  /** Does work under a run's limits. Closing the connection cancels it. */
  private <T> Uni<T> inSlot(ManifestFile file, Function<Slots.Slot, T> work) {
    Slots.Slot slot = slots.take();
    CompletableFuture<T> result =
        CompletableFuture.supplyAsync(
            () -> {
              try (slot) {
                slot.enter();
                return work.apply(slot);
              } catch (Failure refused) {
                throw Refusal.invalid(file.shorten(String.valueOf(refused.getMessage())));
              } catch (Cancelled stopped) {
                throw Refusal.invalid(
                    "This did not finish: "
                        + requireNonNullElse(slot.overrun(), "it was cancelled")
                        + ".");
              }
            },
            TestRuns::inBackground);
    return Uni.createFrom().completionStage(result).onCancellation().invoke(slot::cancel);
  }

  private static TestOutcome outcome(TestResult result, ManifestFile file) {
    return new TestOutcome(
        result.name(),
        result.description(),
        TestStatus.valueOf(result.status().name()),
        result.records(),
        result.errors().stream().limit(MAX_LISTED).map(file::shorten).toList(),
        result.differences().stream()
            .limit(MAX_LISTED)
            .map(
                each ->
                    new TestDifference(
                        each.stream(), each.subject(), cut(each.expected()), cut(each.actual())))
            .toList(),
        result.differences().size(),
        result.doubts().stream().map(doubt -> Reporter.describe(doubt, file)).toList());
  }

  private static AuditCheck check(CheckResult check, ManifestFile file) {
    CheckResult.Finding finding = check.finding();
    return new AuditCheck(
        check.stream(),
        check.check().toString(),
        AuditVerdict.valueOf(check.verdict().name()),
        file.shorten(check.message()),
        finding == null
            ? null
            : new AuditFinding(
                finding.keys().stream().limit(MAX_LISTED).toList(),
                finding.keys().size(),
                finding.requests(),
                file.position(finding.location()),
                finding.fix()));
  }

  private static @Nullable String cut(@Nullable String value) {
    return value == null ? null : Masking.cut(value, LONGEST_VALUE);
  }
}
