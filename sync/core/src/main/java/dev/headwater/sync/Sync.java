package dev.headwater.sync;

import dev.headwater.failure.Cancellation;
import dev.headwater.failure.Failure;
import dev.headwater.secret.Secrets;
import dev.headwater.sync.connection.Connection;
import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.connection.EndpointFactory;
import dev.headwater.sync.connection.RunContext;
import dev.headwater.sync.connection.RunOptions;
import dev.headwater.sync.destination.DestinationFactory;
import dev.headwater.sync.progress.Progress;
import dev.headwater.sync.progress.RunListener;
import dev.headwater.sync.source.SourceFactory;
import dev.headwater.sync.store.RunHistory;
import dev.headwater.time.Ticker;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;

/** Finds a connection's source and destination by their kinds, and makes runs of it. */
public final class Sync {
  private final Map<String, String> environment;
  private final Ticker ticker;
  private final Map<String, SourceFactory> sources;
  private final Map<String, DestinationFactory> destinations;

  /** Knows the factories that are installed as services. */
  public Sync(Map<String, String> environment, Ticker ticker) {
    this(environment, ticker, List.of(), List.of());
  }

  /** Also knows these factories. Each takes the place of an installed one of its kind. */
  public Sync(
      Map<String, String> environment,
      Ticker ticker,
      List<SourceFactory> sources,
      List<DestinationFactory> destinations) {
    this.environment = environment;
    this.ticker = ticker;
    this.sources = byKind(SourceFactory.class, sources);
    this.destinations = byKind(DestinationFactory.class, destinations);
  }

  /**
   * Makes a run, which does nothing until it is executed.
   *
   * @throws Failure if no factory has the kind of the source or the destination
   */
  public RunHandle newRun(Connection connection, RunOptions options, RunListener listener) {
    SourceFactory source = find("source", sources, connection.source());
    DestinationFactory destination = find("destination", destinations, connection.destination());
    Secrets secrets = new Secrets();
    addSecrets(source, connection.source(), secrets);
    addSecrets(destination, connection.destination(), secrets);
    secrets.add(connection.choices().hashKey());
    Cancellation cancellation = new Cancellation();
    RunContext context =
        new RunContext(
            connection,
            options,
            environment,
            ticker,
            new Progress(listener, secrets),
            cancellation::isRequested);
    return new RunHandle(context, cancellation, source, destination);
  }

  /** The runs that this destination remembers. */
  public RunHistory history(Endpoint destination) {
    return find("destination", destinations, destination).history(destination, environment);
  }

  private static void addSecrets(EndpointFactory factory, Endpoint endpoint, Secrets secrets) {
    secrets.addWithLines(endpoint.texts(Endpoint.SECRETS));
    factory.secretSettings(endpoint).forEach(name -> secrets.add(endpoint.settings().get(name)));
  }

  private static <T extends EndpointFactory> Map<String, T> byKind(Class<T> type, List<T> given) {
    Map<String, T> factories = new TreeMap<>();
    ServiceLoader.load(type).forEach(factory -> factories.put(factory.kind(), factory));
    given.forEach(factory -> factories.put(factory.kind(), factory));
    return factories;
  }

  private static <T> T find(String role, Map<String, T> factories, Endpoint endpoint) {
    T factory = factories.get(endpoint.kind());
    if (factory == null) {
      throw Failure.config(
          null,
          "there is no %s of the kind \"%s\"; the kinds are %s"
              .formatted(role, endpoint.kind(), String.join(", ", factories.keySet())));
    }
    return factory;
  }
}
