package dev.headwater.server.workspace;

import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** Where runs put their data: a test read's downloads, and a sync's DuckDB file. */
@Singleton
public record RunFiles(Disk disk, Workspace workspace) {
  // A name with a dot stays out of exports and copies.
  private static final String DATABASES = ".sync";

  /** The database of the environment of this name, which may not exist. */
  public Path database(String connector, String environment) {
    return databaseIn(workspace.folder(connector), environment);
  }

  /** Makes the databases' folder, which git ignores. */
  public void prepareDatabases(String connector) {
    disk.locked(() -> disk.privateFolder(disk.at(workspace.folder(connector), DATABASES)));
  }

  /** Keeps the rows of an environment that is gone, where no other of its name will find them. */
  void setDatabaseAside(Path connector, String environment) throws IOException {
    Path folder = disk.at(connector, DATABASES + "/orphaned/" + System.currentTimeMillis());
    for (Path file : databaseFiles(connector, environment)) {
      Files.move(file, Files.createDirectories(folder).resolve(Disk.nameOf(file)));
    }
  }

  /** Nothing creates this folder until it is needed. */
  public Path downloads(String runId) {
    return disk.root().resolve(WorkspaceFormat.OWN_FOLDER).resolve("files-" + runId);
  }

  public void deleteDownloads(String runId) {
    disk.locked(() -> PathUtils.delete(downloads(runId)));
  }

  private Path databaseIn(Path connector, String environment) {
    return disk.at(connector, DATABASES + "/" + environment + ".duckdb");
  }

  /** The database and its write-ahead log, as far as they exist. */
  private List<Path> databaseFiles(Path connector, String environment) {
    Path database = databaseIn(connector, environment);
    return Stream.of(database, database.resolveSibling(Disk.nameOf(database) + ".wal"))
        .filter(Disk::isFile)
        .toList();
  }
}
