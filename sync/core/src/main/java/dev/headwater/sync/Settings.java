package dev.headwater.sync;

import dev.headwater.engine.CheckpointInterval;
import dev.headwater.run.Selection;
import dev.headwater.sync.database.Address;
import dev.headwater.sync.source.ManifestHost;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that decides a sync. Files are read when it runs.
 *
 * @param name keys the connection's state, lock and history
 * @param catalog null for every stream, each in its default mode
 * @param streams narrows the catalog to these names, unless it is empty
 */
public record Settings(
    String name, From from, To to, @Nullable Path catalog, List<String> streams, Request request) {
  /** A source. */
  public sealed interface From {}

  /** A manifest, which runs in this process. */
  public record FromManifest(
      Path manifest, Config config, List<Path> plugins, CheckpointInterval checkpoints)
      implements From {
    /** Often enough to load while reading, and seldom enough to load in bulk. */
    public static final CheckpointInterval CHECKPOINTS =
        new CheckpointInterval(250_000, Duration.ofMinutes(1));
  }

  /** A manifest that another program holds, such as the IDE. */
  public record FromHost(ManifestHost host, CheckpointInterval checkpoints) implements From {}

  /** Any Airbyte source, as a shell command. */
  public record FromCommand(String command, Config config) implements From {}

  /**
   * A source's config.
   *
   * @param variables the values to take from the environment, each as {@code KEY=VAR}
   */
  public record Config(@Nullable Path file, List<String> variables) {}

  /** A destination. */
  public sealed interface To {}

  /** Tables in a database. A null schema is the database's own. */
  public record ToDatabase(Address address, @Nullable String schema, boolean normalizes)
      implements To {}

  /** Any Airbyte destination, as a shell command. */
  public record ToCommand(String command, @Nullable Path config, Path stateFolder) implements To {}

  /**
   * What sets this run apart from the connection's others.
   *
   * @param refresh the streams to read from the start: null for none, and empty for all
   * @param backfill a range to read without moving the state
   */
  public record Request(
      @Nullable List<String> refresh,
      Selection.Range backfill,
      boolean acceptsSchemaChange,
      boolean acceptsConfigChange,
      boolean acceptsDoubts) {
    public boolean isBackfill() {
      return !backfill.equals(Selection.Range.UNCHANGED);
    }
  }
}
