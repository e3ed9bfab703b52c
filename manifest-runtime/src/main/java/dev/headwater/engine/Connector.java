package dev.headwater.engine;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.http.Network;
import dev.headwater.http.NetworkSettings;
import dev.headwater.http.Transport;
import dev.headwater.manifest.UnsupportedComponent;
import dev.headwater.protocol.Message.Level;
import dev.headwater.protocol.StreamDescription;
import dev.headwater.run.Listener;
import dev.headwater.run.Problem;
import dev.headwater.run.Run;
import dev.headwater.run.StagingFolder;
import dev.headwater.secret.Secrets;
import dev.headwater.streams.Stream;
import dev.headwater.time.Ticker;
import dev.headwater.tokens.TokenKeeper;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A manifest with a config, ready to run: the entry point of the runtime.
 *
 * <pre>{@code
 * try (Connector connector = Connector.builder(manifest).config(config).listener(printer).build()) {
 *   Outcome outcome = connector.read(ReadRequest.ALL);
 * }
 * }</pre>
 *
 * <p>A {@link Failure} that a method throws has not reached the listeners, and may hold a secret.
 * Pass it through {@link #describe} before showing it.
 */
public final class Connector implements AutoCloseable {

  private final Manifest manifest;
  private final Node.Mapping config;
  private final Run run;
  private final @Nullable Network ownNetwork;
  private boolean prepared;

  public static Builder builder(Manifest manifest) {
    return new Builder(manifest);
  }

  private Connector(Builder builder) {
    manifest = builder.manifest;
    config = builder.config;
    Transport transport = builder.transport;
    if (transport == null) {
      ownNetwork = new Network(NetworkSettings.of(builder.variables));
      transport = ownNetwork;
    } else {
      ownNetwork = null;
    }
    run =
        new Run(
            manifest.written(), config, builder.configIsStandIn, builder.environment(transport));
    Spec spec = manifest.spec();
    run.findSecretsWith(() -> spec.findSecrets(run));
  }

  /** For a process that must end without closing this: a token that is rotating is announced. */
  public void finishRotations() {
    run.rotations().close();
  }

  public Spec spec() {
    return manifest.spec();
  }

  public Secrets secrets() {
    return run.secrets();
  }

  public Problem describe(Throwable thrown) {
    return Problem.of(thrown, run.secrets());
  }

  /** Returns why the config does not work, or null if it does. Throws for a broken manifest. */
  public @Nullable Problem check() {
    Check check = manifest.check();
    check.verifyOverrides(manifest);
    ManifestStreams all;
    try {
      prepareConfig();
      run.config().change(values -> values.putAll(check.configOverrides()));
      manifest.spec().findSecrets(run);
      all = streams();
      if (all.names().isEmpty()) {
        throw Failure.config(null, "the connector has no streams under this config");
      }
    } catch (Failure refused) {
      return describe(refused);
    }
    List<Stream> streams = check.streamsToTry(all);
    try {
      streams.forEach(stream -> Check.readFirstRecord(stream, all.context()));
      return null;
    } catch (Failure refused) {
      return describe(refused);
    }
  }

  /** Leaves out, with a warning, the streams that cannot run here. */
  public List<StreamDescription> discover() {
    ManifestStreams streams = streams();
    List<StreamDescription> descriptions = new ArrayList<>();
    for (String name : streams.names()) {
      try {
        descriptions.add(streams.require(name, null).describe(streams.context().forStream(name)));
      } catch (UnsupportedComponent unsupported) {
        run.log(Level.WARN, unsupported.getMessage() + "; the stream " + name + " is left out");
      }
    }
    return descriptions;
  }

  /** The streams that the dynamic streams make under this config. It may send requests. */
  public List<GeneratedStream> generatedStreams() {
    return streams().generated();
  }

  /** The streams with these names, or all if none is given. It may send requests. */
  public Map<String, IsolatedStream> isolatedStreams(List<String> names) {
    ManifestStreams streams = streams();
    Map<String, IsolatedStream> isolated = new LinkedHashMap<>();
    for (String name : names.isEmpty() ? streams.names() : names) {
      isolated.put(name, new IsolatedStream(manifest, streams.entry(name, null)));
    }
    return isolated;
  }

  /** Throws before any request if the inputs are at fault. Later failures go to the listener. */
  public Outcome read(ReadRequest request) {
    ManifestStreams streams = streams();
    ReadPlan plan = ReadPlan.of(manifest, streams, request);
    int concurrency = manifest.concurrencyLevel().resolve(streams.context().scope());
    return new ReadScheduler(run, concurrency, request).run(plan);
  }

  private void prepareConfig() {
    if (!prepared) {
      ConfigPreparation.run(manifest, config, run.context());
      prepared = true;
    }
  }

  private ManifestStreams streams() {
    prepareConfig();
    return new ManifestStreams(manifest, run);
  }

  @Override
  public void close() {
    run.close();
    if (ownNetwork != null) {
      ownNetwork.close();
    }
  }

  /** Collects what a connector takes from outside. Every setting has a default. */
  public static final class Builder {
    private final Manifest manifest;
    private final List<Listener> listeners = new ArrayList<>();
    private Node.Mapping config = new Node.Mapping(Map.of(), Location.of(""));
    private boolean configIsStandIn;
    private Clock clock = Clock.systemUTC();
    private Ticker ticker = Ticker.SYSTEM;
    private Map<String, String> variables = Map.of();
    private @Nullable Transport transport;
    private @Nullable Path stagingFolder;
    private Secrets secrets = new Secrets();
    private TokenKeeper keeper = TokenKeeper.none();
    private boolean impatient;

    private Builder(Manifest manifest) {
      this.manifest = manifest;
    }

    /** The user's inputs. By default there are none. */
    public Builder config(Node.Mapping config) {
      this.config = config;
      return this;
    }

    /**
     * Marks the config as one for a replay. It is not checked against the spec, since stand-ins for
     * secrets fit no pattern, and listeners are never told to save it.
     */
    public Builder configIsStandIn() {
      this.configIsStandIn = true;
      return this;
    }

    /** What templates and cursors see as now. */
    public Builder clock(Clock clock) {
      this.clock = clock;
      return this;
    }

    /** What waits and rate limits go by. */
    public Builder ticker(Ticker ticker) {
      this.ticker = ticker;
      return this;
    }

    /** The environment variables that name proxies, CA bundles and the staging folder. */
    public Builder variables(Map<String, String> variables) {
      this.variables = variables;
      return this;
    }

    /** Replaces the network, which the connector would otherwise open and close itself. */
    public Builder transport(Transport transport) {
      this.transport = transport;
      return this;
    }

    /** Where downloaded files go, whatever the variables say. */
    public Builder stagingFolder(Path folder) {
      this.stagingFolder = folder;
      return this;
    }

    /** Adds a listener, which hears each event after those added before it. */
    public Builder listener(Listener listener) {
      listeners.add(listener);
      return this;
    }

    /** Where the connector collects its secrets, for a listener or transport that must mask. */
    public Builder secrets(Secrets secrets) {
      this.secrets = secrets;
      return this;
    }

    /** What keeps the refresh tokens that rotate, besides the listeners of a changed config. */
    public Builder tokenKeeper(TokenKeeper keeper) {
      this.keeper = keeper;
      return this;
    }

    /**
     * For a test, whose author wants the verdict more than the rows: once a server has stayed down
     * through one request's retries, later requests get one attempt each until it answers.
     */
    public Builder impatient() {
      this.impatient = true;
      return this;
    }

    /** Sends no request. */
    public Connector build() {
      return new Connector(this);
    }

    private Run.Environment environment(Transport transport) {
      String staging =
          stagingFolder == null
              ? variables.getOrDefault(StagingFolder.VARIABLE, "")
              : stagingFolder.toString();
      return new Run.Environment(
          clock,
          ticker,
          transport,
          listeners.stream().reduce(Listener::andThen).orElse(new Listener() {}),
          secrets,
          new StagingFolder(staging),
          keeper,
          impatient,
          variables);
    }
  }
}
