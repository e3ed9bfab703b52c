package dev.headwater.sync.destination;

import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.connection.EndpointFactory;
import dev.headwater.sync.connection.RunContext;
import dev.headwater.sync.store.RunHistory;
import java.util.Map;

/** Makes the destinations of one kind. It is found as a service, or handed to the sync. */
public interface DestinationFactory extends EndpointFactory {
  /** Checks the settings, and opens nothing. */
  Destination create(Endpoint endpoint, RunContext context);

  /** The history that runs have left at this endpoint. */
  RunHistory history(Endpoint endpoint, Map<String, String> environment);
}
