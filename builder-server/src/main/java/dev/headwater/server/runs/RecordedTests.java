package dev.headwater.server.runs;

import dev.headwater.server.api.TestingApi.NewTest;
import dev.headwater.server.api.TestingApi.SavedTest;
import dev.headwater.server.api.TestingApi.TestDifference;
import dev.headwater.server.api.TestingApi.TestOutcome;
import dev.headwater.server.api.TestingApi.TestStatus;
import dev.headwater.server.api.TestingApi.TestsRequest;
import dev.headwater.server.editing.ManifestFile;
import dev.headwater.server.workspace.TestFolders;
import dev.headwater.server.workspace.Workspace;
import dev.headwater.tools.recorded.TestResult;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Saves and runs a connector's recorded tests. */
@Singleton
public record RecordedTests(
    Workspace workspace, TestFolders tests, RecentReads reads, RunPool pool) {
  private static final int MAX_LISTED = 50;
  private static final int MAX_VALUE_LENGTH = 2_000;

  public Uni<SavedTest> save(String connector, NewTest test) {
    ManifestFile file = workspace.file(connector);
    Path folder = tests.vacant(connector, test.name());
    return pool.call(
        file,
        run -> {
          String warning = reads.save(connector, test.run(), folder, file.path());
          return new SavedTest(test.name(), warning == null ? null : file.shorten(warning));
        });
  }

  public Uni<List<TestOutcome>> run(String connector, TestsRequest request) {
    ManifestFile file = workspace.file(connector);
    Map<String, Path> folders = tests.of(connector);
    return pool.call(
        file,
        run ->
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
        result.doubts().stream().map(doubt -> RunReporter.describe(doubt, file)).toList());
  }

  private static @Nullable String cut(@Nullable String value) {
    return value == null ? null : ExchangeView.cut(value, MAX_VALUE_LENGTH);
  }
}
