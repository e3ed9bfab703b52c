package dev.headwater.server.audits;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.document.Node;
import dev.headwater.engine.Manifest;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.TestingApi.AuditCheck;
import dev.headwater.server.api.TestingApi.AuditFinding;
import dev.headwater.server.api.TestingApi.AuditReport;
import dev.headwater.server.api.TestingApi.AuditRequest;
import dev.headwater.server.api.TestingApi.AuditVerdict;
import dev.headwater.server.runs.EditorInput;
import dev.headwater.server.runs.RunInput;
import dev.headwater.server.runs.RunPool;
import dev.headwater.server.workspace.Environments;
import dev.headwater.server.workspace.ManifestFile;
import dev.headwater.server.workspace.PythonGate;
import dev.headwater.tools.audit.Audit;
import dev.headwater.tools.audit.CheckResult;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;

/** Audits the text in the editor against the live API. */
@Path("/api")
public class AuditRoutes {
  private static final int MAX_LISTED = 50;
  private static final int MAX_REQUESTS = 10_000;

  private final Environments environments;
  private final RunPool pool;
  private final PythonGate python;

  AuditRoutes(Environments environments, RunPool pool, PythonGate python) {
    this.environments = environments;
    this.pool = pool;
    this.python = python;
  }

  @POST
  @Path("connectors/{name}/audit")
  @Blocking
  @Operation(summary = "Read the live API in several ways; closing the connection cancels it")
  public Uni<AuditReport> audit(@RestPath String name, AuditRequest request) {
    ApiException.requireWithin("requests", request.maxRequests(), MAX_REQUESTS);
    RunInput input =
        EditorInput.of(
            environments,
            name,
            request.environment(),
            python.toRun(name, request.components()),
            request.text());
    List<String> streams = requireNonNullElse(request.streams(), List.of());
    return pool.call(
        input.file(),
        run -> {
          Manifest manifest = run.load(input.file(), input.document());
          Node.Mapping config = input.config();
          Audit.Target target =
              new Audit.Target(
                  manifest,
                  config,
                  Clock.fixed(Instant.now(), ZoneOffset.UTC),
                  run.ticker(),
                  run,
                  secrets -> input.watch(config, secrets),
                  run.tokensOf(input));
          Audit.Report report = Audit.run(target, streams, Map.of(), request.maxRequests());
          return new AuditReport(
              report.checks().stream().map(check -> check(check, input.file())).toList(),
              report.requests(),
              report.doubts().stream().map(input.file()::describe).toList(),
              report.unchecked());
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
