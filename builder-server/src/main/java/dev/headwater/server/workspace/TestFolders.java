package dev.headwater.server.workspace;

import dev.headwater.failure.Failure;
import dev.headwater.recording.RecordingFolder;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.ErrorCode;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** Where a connector's recorded tests are: one folder each, under {@code tests}. */
@Singleton
public record TestFolders(Workspace workspace, Disk disk) {
  private static final String TESTS = "tests";

  public SortedMap<String, Path> of(String connector) {
    return disk.locked(
        () -> {
          SortedMap<String, Path> tests = new TreeMap<>();
          for (Path folder : Disk.list(disk.at(workspace.folder(connector), TESTS))) {
            if (Disk.isName(Disk.nameOf(folder))
                && !Files.isSymbolicLink(folder)
                && Disk.isFile(folder.resolve(RecordingFolder.INDEX))
                && !Files.isSymbolicLink(folder.resolve(RecordingFolder.EXPECTED))) {
              tests.put(Disk.nameOf(folder), folder);
            }
          }
          return tests;
        });
  }

  public Path vacant(String connector, String name) {
    Path folder = disk.at(workspace.folder(connector), TESTS + "/" + Disk.requireName(name));
    if (Files.exists(folder)) {
      throw new ApiException(
          ErrorCode.NAME_TAKEN, "There already is a test \"" + name + "\". Choose another name.");
    }
    return folder;
  }

  /**
   * Each test runs with the config that it was recorded with, which must follow a renamed input.
   */
  void moveValues(String connector, MovedValues move) throws IOException {
    for (Path folder : of(connector).values()) {
      try {
        RecordingFolder test = RecordingFolder.open(folder);
        Map<String, @Nullable Object> config = test.recording().config().value();
        if (move.appliesTo(config)) {
          test.replaceConfig(move.applyTo(config));
        }
      } catch (Failure broken) {
        // It is reported when the tests are run.
      }
    }
  }

  public void delete(String connector, String name) {
    disk.locked(
        () -> {
          Path folder = of(connector).get(name);
          if (folder == null) {
            throw ApiException.notFound("There is no test \"" + name + "\".");
          }
          return PathUtils.delete(folder);
        });
  }
}
