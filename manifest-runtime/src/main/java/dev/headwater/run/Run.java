package dev.headwater.run;

import dev.headwater.document.Node;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.http.ResponseCache;
import dev.headwater.http.Transport;
import dev.headwater.protocol.Message.Level;
import dev.headwater.secret.Secrets;
import dev.headwater.template.Scope;
import dev.headwater.time.Ticker;
import dev.headwater.tokens.TokenKeeper;
import dev.headwater.tokens.TokenStore;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The state that all parts of one command share. Closing it frees its temp files. */
public final class Run implements AutoCloseable {
  private final Environment environment;
  private final Config config;
  private final Secrets secrets;
  private final Doubts doubts;
  private final TokenStore tokens;
  private final NamedHosts namedHosts;
  private final SchemaFiles schemaFiles;
  private final Rotations rotations;
  private final Outages outages;
  private final ResponseCache cache = new ResponseCache();
  private final Set<String> warned = ConcurrentHashMap.newKeySet();
  private final Map<Class<?>, Resource> resources = new HashMap<>();
  private final boolean configIsStandIn;
  private boolean closed;
  private volatile Runnable secretFinder = () -> {};

  /** A stand-in is the config of a recording, which must never be saved over a real one. */
  public Run(Node manifest, Node.Mapping config, boolean configIsStandIn, Environment environment) {
    this.environment = environment;
    this.secrets = environment.secrets();
    this.configIsStandIn = configIsStandIn;
    this.config = new Config(config.value());
    this.doubts = new Doubts(environment.listener(), secrets);
    this.outages = new Outages(environment.impatient());
    this.tokens = new TokenStore(environment.ticker(), secrets);
    this.rotations = new Rotations(configIsStandIn ? TokenKeeper.none() : environment.keeper());
    this.namedHosts = new NamedHosts(manifest, this.config, environment.clock());
    // A manifest that came inside the config has no folder of its own.
    boolean injected = manifest.location().file().equals(config.location().file());
    this.schemaFiles = injected ? new SchemaFiles(null) : SchemaFiles.beside(manifest.location());
  }

  /** A run with no config and no network, in which a manifest can be looked at. */
  public static Run offline(Node manifest) {
    Transport refusing =
        request -> {
          throw Failure.config(manifest.location(), "an outline is made without requests");
        };
    Environment environment =
        new Environment(
            Clock.systemUTC(),
            Ticker.SYSTEM,
            refusing,
            new Listener() {},
            new Secrets(),
            new StagingFolder(""),
            TokenKeeper.none(),
            false,
            Map.of());
    return new Run(manifest, new Node.Mapping(Map.of(), Location.of("")), false, environment);
  }

  /** The context of work that belongs to no stream. */
  public Context context() {
    Scope scope =
        Scope.root(environment.clock(), this::warnOnce, listener()::rendered, this::derived)
            .with("config", config);
    return new Context(
        this, Origin.CONNECTOR, scope, Context.SelectedStreams.NONE, Throttle.NONE, null, null);
  }

  // What a template makes of a stand-in is no secret, and a replay must match it as it is.
  private void derived(Location template, @Nullable Object source, @Nullable Object result) {
    if (!configIsStandIn) {
      secrets.addDerived(template, source, result);
    }
  }

  public OffsetDateTime now() {
    return environment.clock().instant().truncatedTo(ChronoUnit.MICROS).atOffset(ZoneOffset.UTC);
  }

  public Clock clock() {
    return environment.clock();
  }

  /** The environment variables that the run was given. */
  public Map<String, String> variables() {
    return environment.variables();
  }

  /** The run's one resource of a type, which is made on first use and closed with the run. */
  public <T extends Resource> T resource(Class<T> type, Supplier<T> make) {
    synchronized (resources) {
      if (closed) {
        throw new Cancelled();
      }
      return type.cast(resources.computeIfAbsent(type, unused -> make.get()));
    }
  }

  public Ticker ticker() {
    return environment.ticker();
  }

  public Listener listener() {
    return environment.listener();
  }

  public Config config() {
    return config;
  }

  public boolean isConfigStandIn() {
    return configIsStandIn;
  }

  /** Lets whoever keeps the config refuse a change that it could not save. */
  public void prepareToAnnounce(List<String> token) {
    if (!configIsStandIn) {
      listener().configWillChange(token);
    }
  }

  /**
   * Tells whoever keeps the config to save it as it is now. Announcements take turns, or an older
   * config could be saved over a token that has just rotated.
   */
  public synchronized void announceConfig() {
    if (!configIsStandIn) {
      listener().configChanged(config.snapshot());
    }
  }

  public Secrets secrets() {
    return secrets;
  }

  /** Says how the config's secrets are found, and finds them. */
  public void findSecretsWith(Runnable finder) {
    secretFinder = finder;
    finder.run();
  }

  /** Masks the secrets that a component has put into the config. */
  public void findSecrets() {
    secretFinder.run();
  }

  public Doubts doubts() {
    return doubts;
  }

  public TokenStore tokens() {
    return tokens;
  }

  public NamedHosts namedHosts() {
    return namedHosts;
  }

  public SchemaFiles schemaFiles() {
    return schemaFiles;
  }

  public StagingFolder stagingFolder() {
    return environment.stagingFolder();
  }

  public Rotations rotations() {
    return rotations;
  }

  public Outages outages() {
    return outages;
  }

  /** Waits, for a cause that the user may be shown. */
  public void pause(Duration duration, String cause) {
    ticker().sleep(duration, secrets.mask(cause));
  }

  public ResponseCache cache() {
    return cache;
  }

  public void log(Level level, String message) {
    listener().log(level, secrets.mask(message));
  }

  public void warnOnce(String message) {
    warnOnce(message, () -> message);
  }

  /** Warns once for a topic, however the later messages about it would differ. */
  public void warnOnce(String topic, Supplier<String> message) {
    if (warned.add(topic)) {
      log(Level.WARN, message.get());
    }
  }

  /** Sends one request and tells the listener. */
  Response send(Origin origin, Request request) throws IOException {
    long start = ticker().nanos();
    Response response;
    try {
      response = environment.transport().send(request);
    } catch (IOException failed) {
      String problem = secrets.mask(failed.toString());
      listener().exchanged(origin, new Exchange(request, null, problem, ticker().since(start)));
      throw failed;
    }
    outages.answered(request, response.status());
    try {
      listener().exchanged(origin, new Exchange(request, response, "", ticker().since(start)));
    } catch (RuntimeException stopped) {
      // The answer may hold the only token that still works. The listener's next event stops it.
      if (stopped instanceof Cancelled && origin.purpose() == Origin.Purpose.AUTHENTICATION) {
        return response;
      }
      response.close();
      throw stopped;
    }
    return response;
  }

  @Override
  public void close() {
    rotations.close();
    cache.close();
    synchronized (resources) {
      closed = true;
      resources.values().forEach(Resource::close);
    }
  }

  /** Something that lives as long as a run. */
  public interface Resource {
    void close();
  }

  /**
   * What a run takes from outside.
   *
   * @param clock what templates and cursors see as now
   * @param secrets where the run collects the values to mask
   * @param impatient whether a server that stays down is waited for only once
   */
  public record Environment(
      Clock clock,
      Ticker ticker,
      Transport transport,
      Listener listener,
      Secrets secrets,
      StagingFolder stagingFolder,
      TokenKeeper keeper,
      boolean impatient,
      Map<String, String> variables) {}
}
