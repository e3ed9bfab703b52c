package dev.headwater.tools.registry;

import dev.headwater.failure.Failure;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A place where Airbyte's connectors are published. Making one sends no request. A registry that
 * does not answer throws a failure of the kind {@code TRANSIENT_ERROR}.
 */
public final class Registry {
  public static final String PUBLIC = "https://connectors.airbyte.com/files";

  private final Storage storage;

  private Registry(Storage storage) {
    this.storage = storage;
  }

  /**
   * Opens a registry.
   *
   * @param location a URL, or the folder of a checkout
   * @param environment the process's variables, for proxies, CA bundles and the cache
   */
  public static Registry at(String location, Map<String, String> environment) {
    return new Registry(
        location.contains("://") ? WebStorage.at(location, environment) : Checkout.at(location));
  }

  /** What opens this registry again, from any working directory. */
  public String location() {
    return storage.location();
  }

  /** All the sources. Unless it must be fresh, the list may be an hour old. */
  public Listing list(boolean fresh) {
    return storage.list(fresh);
  }

  /**
   * Downloads a connector, and runs none of it.
   *
   * @param name with or without {@code source-}
   * @param version null for the latest
   */
  public Release fetch(String name, @Nullable String version) {
    String asked = version == null || version.equals("latest") ? null : Names.version(version);
    Metadata latest = find(name, asked == null);
    Metadata metadata = storage.metadata(latest, asked == null ? latest.listed().version() : asked);
    ListedConnector connector = metadata.listed();
    if (!connector.manifest()) {
      throw Failure.config(
          null,
          "%s %s is a program in %s and no manifest, so it cannot be added; a sync can run it as a command"
              .formatted(connector.name(), connector.version(), metadata.language()));
    }
    return new Release(location(), metadata, storage.manifest(connector), storage.code(connector));
  }

  private Metadata find(String given, boolean fresh) {
    if (given.toLowerCase(Locale.ROOT).startsWith("destination-")) {
      throw Failure.config(null, given + " is a destination, and only sources can be added");
    }
    String name = Names.source(given);
    Metadata found = Names.isSource(name) ? storage.latest(name, fresh) : null;
    if (found == null) {
      throw Failure.config(
          null,
          "%s has no connector \"%s\"%s".formatted(location(), given, list(false).hintFor(given)));
    }
    return found;
  }
}
