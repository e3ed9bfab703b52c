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
    Policies policies,
    Choices choices) {
  public Connection {
    streams = List.copyOf(streams);
  }

  /** A connection that leaves every choice to the source and the catalog. */
  public Connection(
      String name,
      Endpoint source,
      Endpoint destination,
      @Nullable String catalogFile,
      List<String> streams,
      Policies policies) {
    this(name, source, destination, catalogFile, streams, policies, Choices.NONE);
  }

  /**
   * The risks that a run takes. One that is not accepted stops the streams that it concerns.
   *
   * @param acceptsSchemaChange a removed field, a narrowed type, or a changed key or cursor
   * @param acceptsConfigChange going on from the state that another config saved
   * @param acceptsDoubts removing rows on the word of a read that is in doubt
   * @param acceptsPurge removing what is stored of a field that is now excluded or hashed
   */
  public record Policies(
      boolean acceptsSchemaChange,
      boolean acceptsConfigChange,
      boolean acceptsDoubts,
      boolean acceptsPurge) {
    public Policies(
        boolean acceptsSchemaChange, boolean acceptsConfigChange, boolean acceptsDoubts) {
      this(acceptsSchemaChange, acceptsConfigChange, acceptsDoubts, false);
    }
  }
}
