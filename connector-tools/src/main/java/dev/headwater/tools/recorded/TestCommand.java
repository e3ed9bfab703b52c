package dev.headwater.tools.recorded;

import dev.headwater.cli.ComponentOptions;
import dev.headwater.cli.ExitStatus;
import dev.headwater.cli.Shell;
import dev.headwater.document.Documents;
import dev.headwater.engine.Manifest;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.recording.RecordingFolder;
import dev.headwater.tools.report.Reports;
import dev.headwater.tools.report.Reports.Format;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Replays every recording below some folders. */
@Command(name = "test", description = "Replay recorded tests offline, and show what differs.")
public final class TestCommand implements Callable<Integer> {
  private static final Set<String> BUILD_FOLDERS = Set.of("target", "node_modules");

  private final Shell shell;

  @Parameters(
      paramLabel = "FOLDER",
      description = "Where to look for recordings. By default the working directory.")
  private List<Path> folders = List.of(Path.of("."));

  @Option(
      names = "--manifest",
      order = 1,
      paramLabel = "FILE",
      description = "Test this manifest rather than the one that each recording names.")
  private @Nullable Path manifest;

  @Mixin private final ComponentOptions components = new ComponentOptions();

  @Option(names = "--update", order = 10, description = "Accept the differences.")
  private boolean update;

  @Option(
      names = "--format",
      order = 11,
      paramLabel = "text|json",
      description = "By default text.")
  private Format format = Format.text;

  @Option(names = "--junit", order = 12, paramLabel = "FILE", description = "Also write JUnit XML.")
  private @Nullable Path junit;

  @Option(names = "--strict", order = 13, description = "Fail a test whose read has a doubt.")
  private boolean strict;

  public TestCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() {
    try {
      // A bad jar is a misuse of the command, and no fault of each test.
      components.jars();
      List<TestResult> results = new ArrayList<>();
      for (Path folder : recordings()) {
        TestResult result = TestResult.of(folder.toString(), folder, this::load, update);
        results.add(strict ? result.strictly() : result);
      }
      String text = format == Format.json ? Reports.json(results) : TestReports.text(results);
      shell.printer().print(text);
      if (junit != null) {
        writeJunit(junit, results);
      }
      return results.stream().anyMatch(TestResult::isBad) ? ExitStatus.FAILED : 0;
    } catch (Failure misuse) {
      shell.err().println("error: " + misuse.getMessage());
      return ExitStatus.MISUSED;
    }
  }

  private Manifest load(RecordingFolder files) {
    Path file = manifest == null ? files.manifest() : manifest;
    if (file == null) {
      throw Failure.config(null, "the recording names no manifest; give one with --manifest");
    }
    return Manifest.load(
        Documents.read(file, "manifest"),
        components.load(file, shell.environment(), shell::showProgress));
  }

  private Set<Path> recordings() {
    Set<Path> found = new LinkedHashSet<>();
    for (Path folder : folders) {
      List<Path> below = new ArrayList<>();
      collect(folder, below);
      if (below.isEmpty()) {
        throw Failure.config(
            Location.of(folder.toString()),
            "there is no recorded test here; make one with read --record DIR");
      }
      found.addAll(below);
    }
    return found;
  }

  private static void collect(Path folder, List<Path> found) {
    if (Files.isRegularFile(folder.resolve(RecordingFolder.INDEX))
        || Files.isRegularFile(folder.resolve(RecordingFolder.EXPECTED))) {
      found.add(folder.toString().equals(".") ? folder : folder.normalize());
      return;
    }
    try (Stream<Path> entries = Files.list(folder)) {
      for (Path entry : entries.sorted().toList()) {
        String name = String.valueOf(entry.getFileName());
        if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)
            && !name.startsWith(".")
            && !BUILD_FOLDERS.contains(name)) {
          collect(entry, found);
        }
      }
    } catch (IOException unreadable) {
      throw Failure.config(Location.of(folder.toString()), "this is no folder that can be read");
    }
  }

  private static void writeJunit(Path file, List<TestResult> results) {
    try {
      Files.createDirectories(file.toAbsolutePath().getParent());
      Files.writeString(file, TestReports.junit(results));
    } catch (IOException unwritable) {
      throw Failure.config(Location.of(file.toString()), "cannot write the report here");
    }
  }
}
