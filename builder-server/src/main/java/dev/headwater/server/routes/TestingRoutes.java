package dev.headwater.server.routes;

import dev.headwater.server.api.TestingApi.AuditReport;
import dev.headwater.server.api.TestingApi.AuditRequest;
import dev.headwater.server.api.TestingApi.NewTest;
import dev.headwater.server.api.TestingApi.SavedTest;
import dev.headwater.server.api.TestingApi.TestOutcome;
import dev.headwater.server.api.TestingApi.TestsRequest;
import dev.headwater.server.runs.Audits;
import dev.headwater.server.runs.RecordedTests;
import dev.headwater.server.workspace.TestFolders;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;

@Path("/api")
public class TestingRoutes {
  private final RecordedTests recorded;
  private final Audits audits;
  private final TestFolders tests;

  TestingRoutes(RecordedTests recorded, Audits audits, TestFolders tests) {
    this.recorded = recorded;
    this.audits = audits;
    this.tests = tests;
  }

  @POST
  @Path("connectors/{name}/tests")
  @Blocking
  @Operation(summary = "Save a test read as a recorded test, without its secrets")
  public Uni<SavedTest> saveTest(@RestPath String name, NewTest test) {
    return recorded.save(name, test);
  }

  @DELETE
  @Path("connectors/{name}/tests/{test}")
  @Operation(summary = "Delete a recorded test")
  public void deleteTest(@RestPath String name, @RestPath String test) {
    tests.delete(name, test);
  }

  @POST
  @Path("connectors/{name}/test")
  @Blocking
  @Operation(summary = "Replay all recorded tests, offline")
  public Uni<List<TestOutcome>> runTests(@RestPath String name, TestsRequest request) {
    return recorded.run(name, request);
  }

  @POST
  @Path("connectors/{name}/audit")
  @Blocking
  @Operation(summary = "Read the live API in several ways; closing the connection cancels it")
  public Uni<AuditReport> audit(@RestPath String name, AuditRequest request) {
    return audits.audit(name, request);
  }
}
