package dev.headwater.sync.connection;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is synced, from where, and to where. It is plain data: the files that it names are read when
 * it runs.
 *
 * @param name keys the connection's state, lock and history
 * @param catalogFile null for every stream, each in its default mode
 * @param streams narrows the catalog to these names, unless it is empty
 */
public record Connection(
    String name,
    Endpoint source,
    Endpoint destination,
    @Nullable String catalogFile,
    List<String> streams,
    Policies policies) {
  public Connection {
    streams = List.copyOf(streams);
  }

  /**
   * The risks that a run takes. One that is not accepted stops the streams that it concerns.
   *
   * @param acceptsSchemaChange a removed field, a narrowed type, or a changed key or cursor
   * @param acceptsConfigChange going on from the state that another config saved
   * @param acceptsDoubts removing rows on the word of a read that is in doubt
   */
  public record Policies(
      boolean acceptsSchemaChange, boolean acceptsConfigChange, boolean acceptsDoubts) {}
}
