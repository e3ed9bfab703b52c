package dev.headwater.sync.source;

import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.connection.EndpointFactory;
import dev.headwater.sync.connection.RunContext;

/** Makes the sources of one kind. It is found as a service, or handed to the sync. */
public interface SourceFactory extends EndpointFactory {
  /**
   * Reads the files that the settings name, and starts nothing. It is called under the connection's
   * lock, since the run before may have rotated a token.
   */
  Source create(Endpoint endpoint, RunContext context);
}
