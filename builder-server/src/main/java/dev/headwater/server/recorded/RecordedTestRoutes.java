package dev.headwater.server.recorded;

import dev.headwater.server.api.TestingApi.NewTest;
import dev.headwater.server.api.TestingApi.SavedTest;
import dev.headwater.server.api.TestingApi.TestDifference;
import dev.headwater.server.api.TestingApi.TestOutcome;
import dev.headwater.server.api.TestingApi.TestStatus;
import dev.headwater.server.api.TestingApi.TestsRequest;
import dev.headwater.server.runs.ExchangeView;
import dev.headwater.server.runs.RunPool;
import dev.headwater.server.workspace.ManifestFile;
import dev.headwater.server.workspace.PythonGate;
import dev.headwater.server.workspace.TestFolders;
import dev.headwater.server.workspace.Workspace;
import dev.headwater.tools.recorded.TestResult;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

/** Saves and runs a connector's recorded tests. */
@Path("/api")
public class RecordedTestRoutes {
  private static final int MAX_LISTED = 50;
  private static final int MAX_VALUE_LENGTH = 2_000;

  private final Workspace workspace;
  private final TestFolders tests;
  private final RecentReads reads;
  private final RunPool pool;
  private final PythonGate python;

  RecordedTestRoutes(
      Workspace workspace, TestFolders tests, RecentReads reads, RunPool pool, PythonGate python) {
    this.workspace = workspace;
    this.tests = tests;
    this.reads = reads;
    this.pool = pool;
    this.python = python;
  }

  @POST
  @Path("connectors/{name}/tests")
  @Blocking
  @Operation(summary = "Save a test read as a recorded test, without its secrets")
  public Uni<SavedTest> saveTest(@RestPath String name, NewTest test) {
    ManifestFile file = workspace.file(name);
    var folder = tests.vacant(name, test.name());
    return pool.call(
        file,
        run -> {
          String warning = reads.save(workspace.idOf(name), test.run(), folder, file.path());
          return new SavedTest(test.name(), warning == null ? null : file.shorten(warning));
        });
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
    ManifestFile file = python.toRun(name, request.components());
    var folders = tests.of(name);
    return pool.call(
        file,
        run ->
            folders.entrySet().stream()
                .map(
                    test ->
                        TestResult.of(
                            test.getKey(),
                            test.getValue(),
                            unused -> run.load(file, file.parse(request.text())),
                            test.getKey().equals(request.accept())))
                .map(result -> outcome(result, file))
                .toList());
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
        result.doubts().stream().map(file::describe).toList());
  }

  private static @Nullable String cut(@Nullable String value) {
    return value == null ? null : ExchangeView.cut(value, MAX_VALUE_LENGTH);
  }
}
