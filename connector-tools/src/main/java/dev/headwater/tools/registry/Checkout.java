package dev.headwater.tools.registry;

import dev.headwater.failure.Failure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A checkout of Airbyte's repository, which has a folder for each connector, at one version. */
record Checkout(Path folder) implements Storage {
  private static final String CONNECTORS = "airbyte-integrations/connectors";

  static Checkout at(String location) {
    Path given = Path.of(location).toAbsolutePath().normalize();
    if (!Files.isDirectory(given)) {
      throw Failure.config(
          null,
          "the registry %s is neither a folder nor a URL that starts with https:// or http://"
              .formatted(location));
    }
    Path inner = given.resolve(CONNECTORS);
    Checkout checkout = new Checkout(Files.isDirectory(inner) ? inner : given);
    if (checkout.names().isEmpty()) {
      throw Failure.config(
          null,
          "the registry %s holds no source-NAME/metadata.yaml; name a checkout's root, or its %s"
              .formatted(location, CONNECTORS));
    }
    return checkout;
  }

  @Override
  public String location() {
    return folder.toString();
  }

  @Override
  public Listing list(boolean fresh) {
    List<Metadata> sources = new ArrayList<>();
    for (String name : names()) {
      try {
        sources.add(read(name));
      } catch (Failure broken) {
        // It must not hide the others. Whoever asks for it by name gets the error.
      }
    }
    return Listing.of(sources, Instant.now(), null);
  }

  @Override
  public @Nullable Metadata latest(String name, boolean fresh) {
    return has(name) ? read(name) : null;
  }

  @Override
  public Metadata metadata(Metadata latest, String version) {
    if (version.equals(latest.listed().version())) {
      return latest;
    }
    throw Failure.config(
        null,
        "%s holds %s at %s only; check out the commit of %s, or use a registry's URL"
            .formatted(folder, latest.name(), latest.listed().version(), version));
  }

  @Override
  public Content manifest(ListedConnector connector) {
    return Content.read(folder.resolve(connector.name()).resolve(Release.MANIFEST));
  }

  @Override
  public @Nullable Content code(ListedConnector connector) {
    Path file = folder.resolve(connector.name()).resolve(Release.CODE);
    return Files.exists(file) ? Content.read(file) : null;
  }

  private List<String> names() {
    String[] names = folder.toFile().list((parent, name) -> Names.isSource(name) && has(name));
    return names == null ? List.of() : Arrays.asList(names);
  }

  private boolean has(String name) {
    return Files.isRegularFile(folder.resolve(name).resolve(Release.METADATA));
  }

  private Metadata read(String name) {
    return Metadata.read(Content.read(folder.resolve(name).resolve(Release.METADATA)), name);
  }
}
