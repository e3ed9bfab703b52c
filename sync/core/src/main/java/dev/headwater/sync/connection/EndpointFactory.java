package dev.headwater.sync.connection;

import java.util.Set;

/** What the factories of sources and of destinations have in common. */
public interface EndpointFactory {
  /** The {@link Endpoint#kind} that this factory makes. */
  String kind();

  /** The names of the endpoint's secret settings. No message or history shows their values. */
  default Set<String> secretSettings(Endpoint endpoint) {
    return Set.of();
  }
}
