package dev.headwater.server.runs;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.document.Node;
import dev.headwater.server.api.TestingApi.AuditCheck;
import dev.headwater.server.api.TestingApi.AuditFinding;
import dev.headwater.server.api.TestingApi.AuditReport;
import dev.headwater.server.api.TestingApi.AuditRequest;
import dev.headwater.server.api.TestingApi.AuditVerdict;
import dev.headwater.server.editing.ManifestFile;
import dev.headwater.time.Ticker;
import dev.headwater.tools.audit.Audit;
import dev.headwater.tools.audit.CheckResult;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;

/** Audits the text in the editor against the live API. */
@Singleton
public record Audits(TestRuns runs, RunPool pool) {
  private static final int MAX_LISTED = 50;
  private static final int MAX_REQUESTS = 10_000;

  public Uni<AuditReport> audit(String connector, AuditRequest request) {
    TestRuns.requireWithin("requests", request.maxRequests(), MAX_REQUESTS);
    RunInput input = runs.input(connector, request.text(), request.environment());
    return pool.call(
        input.file(),
        run -> {
          Node document = input.document();
          Node.Mapping config = input.config();
          Audit.Target target =
              new Audit.Target(
                  input.file().load(document),
                  config,
                  Clock.fixed(Instant.now(), ZoneOffset.UTC),
                  Ticker.SYSTEM,
                  run,
                  secrets -> ConfigSaver.watch(input, config, secrets));
          Audit.Report report =
              Audit.run(
                  target,
                  requireNonNullElse(request.streams(), List.of()),
                  Map.of(),
                  request.maxRequests());
          return new AuditReport(
              report.checks().stream().map(check -> check(check, input.file())).toList(),
              report.requests(),
              report.doubts().stream()
                  .map(doubt -> RunReporter.describe(doubt, input.file()))
                  .toList(),
              List.copyOf(report.unchecked().keySet()));
        });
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
}
