package dev.headwater.sync.schedule;

import dev.headwater.failure.Failure;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that lead to a Temporal cluster, which {@code serve} and {@code worker} share. */
public final class TemporalFlags {
  @Option(
      names = "--temporal",
      paramLabel = "HOST:PORT",
      description = "The Temporal cluster that hands the syncs to workers.")
  @Nullable String address;

  @Option(
      names = "--temporal-namespace",
      paramLabel = "NAME",
      description = "Its namespace. By default \"default\".")
  @Nullable String namespace;

  @Option(
      names = "--temporal-workspace",
      paramLabel = "NAME",
      description = "Sets this folder's schedules and workers apart. By default the folder's name.")
  @Nullable String workspace;

  @Option(
      names = "--temporal-tls",
      description = "Use TLS. A certificate or an API key turns it on too.")
  boolean tls;

  @Option(
      names = "--temporal-ca",
      paramLabel = "FILE",
      description = "The PEM certificates to trust in place of Java's.")
  @Nullable String authority;

  @Option(
      names = "--temporal-cert",
      paramLabel = "FILE",
      description = "The client's PEM certificate.")
  @Nullable String certificate;

  @Option(
      names = "--temporal-key",
      paramLabel = "FILE",
      description = "That certificate's key, in PKCS #8.")
  @Nullable String key;

  @Option(
      names = "--temporal-api-key-file",
      paramLabel = "FILE",
      description = "Holds the API key. By default that is in TEMPORAL_API_KEY.")
  @Nullable String apiKeyFile;

  /** The values by their flags, without "--temporal-". The address is under "address". */
  public Map<String, String> options() {
    Map<String, @Nullable String> all = new HashMap<>();
    all.put("address", address);
    all.put("namespace", namespace);
    all.put("workspace", workspace);
    all.put("tls", tls ? "true" : null);
    all.put("ca", authority);
    all.put("cert", certificate);
    all.put("key", key);
    all.put("api-key-file", apiKeyFile);
    all.values().removeIf(Objects::isNull);
    return Map.copyOf(all);
  }

  /** Loads Temporal's jar, which nothing else needs, and starts its scheduler. */
  public Scheduler open(SchedulerSettings settings) {
    if (address == null) {
      throw Failure.config(null, "the flags for Temporal need --temporal HOST:PORT");
    }
    return new ModuleJar("sync/temporal", "temporal.jar")
        .load(Scheduler.Factory.class, new OnlyHeadwater(), factory -> true)
        .open(settings, options());
  }

  /** The server has gRPC's interfaces too, and from there they could not find their providers. */
  private static final class OnlyHeadwater extends ClassLoader {
    OnlyHeadwater() {
      super(ClassLoader.getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      if (!name.startsWith("dev.headwater.")) {
        throw new ClassNotFoundException(name);
      }
      return Scheduler.class.getClassLoader().loadClass(name);
    }
  }
}
