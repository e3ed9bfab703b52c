package dev.headwater.server.workspace;

import jakarta.inject.Singleton;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;

/** Where runs put their data: a test read's downloads, and a sync's DuckDB file. */
@Singleton
public record RunFiles(Disk disk, Workspace workspace) {
  // A name with a dot stays out of exports and copies.
  private static final String DATABASES = ".sync";

  /** An environment's database, which may not exist. */
  public Path database(String connector, String environment) {
    return disk.at(workspace.folder(connector), DATABASES + "/" + environment + ".duckdb");
  }

  /** Makes the databases' folder, which git ignores. */
  public void prepareDatabases(String connector) {
    disk.locked(() -> disk.privateFolder(disk.at(workspace.folder(connector), DATABASES)));
  }

  /** Nothing creates this folder until it is needed. */
  public Path downloads(String runId) {
    return disk.root().resolve(WorkspaceFormat.OWN_FOLDER).resolve("files-" + runId);
  }

  public void deleteDownloads(String runId) {
    disk.locked(() -> PathUtils.delete(downloads(runId)));
  }
}
