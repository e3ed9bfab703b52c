package dev.headwater.tools.registry;

import static java.util.Objects.requireNonNull;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import java.util.Map;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** A registry on the web: one index, and a folder for each version of each connector. */
record WebStorage(String location, HttpUrl files, WebIndex index, Downloads downloads)
    implements Storage {
  private static final String INDEX = "registries/v0/oss_registry.json";

  /** Takes the URL of the site, of its folder {@code files}, or of the index. */
  static WebStorage at(String location, Map<String, String> environment) {
    HttpUrl url = HttpUrl.parse(location);
    if (url == null) {
      throw Failure.config(null, "a registry's URL must start with https:// or http:// and a host");
    } else if (!url.username().isEmpty() || !url.password().isEmpty() || url.query() != null) {
      throw Failure.config(
          null,
          "a registry's URL cannot hold a login or a query, since it is noted in each connector's folder");
    }
    String path = url.encodedPath();
    boolean isIndex = path.endsWith(".json");
    String folder =
        isIndex
            ? path.replaceFirst("(registries/v0/)?[^/]*$", "")
            : path.replaceFirst("(/files)?/*$", "/files/");
    HttpUrl files = url.newBuilder().encodedPath(folder).fragment(null).build();
    Downloads downloads = new Downloads(environment);
    HttpUrl index = isIndex ? url : requireNonNull(files.resolve(INDEX));
    return new WebStorage(
        url.toString().replaceFirst("/$", ""),
        files,
        new WebIndex(index, downloads, environment),
        downloads);
  }

  @Override
  public Listing list(boolean fresh) {
    return index.list(fresh);
  }

  @Override
  public @Nullable Metadata latest(String name, boolean fresh) {
    return index.find(name, fresh);
  }

  @Override
  public Metadata metadata(Metadata latest, String version) {
    Content file = downloads.file(urlOf(latest.name(), version, Release.METADATA));
    if (file == null) {
      return version.equals(latest.listed().version()) ? latest : latest.assumedFor(version);
    }
    Metadata metadata = Metadata.read(file, latest.name());
    if (!metadata.listed().version().equals(version)) {
      throw Failure.config(
          Location.of(file.place()),
          "this describes version %s and not %s; tell whoever keeps the registry"
              .formatted(metadata.listed().version(), version));
    }
    return metadata;
  }

  @Override
  public Content manifest(ListedConnector connector) {
    Content file = downloads.file(urlOf(connector.name(), connector.version(), Release.MANIFEST));
    if (file == null) {
      Metadata latest = latest(connector.name(), false);
      String newest = latest == null ? connector.version() : latest.listed().version();
      throw Failure.config(
          null,
          "%s has no manifest of %s %s%s"
              .formatted(
                  location,
                  connector.name(),
                  connector.version(),
                  newest.equals(connector.version()) ? "" : "; the latest version is " + newest));
    }
    return file;
  }

  @Override
  public @Nullable Content code(ListedConnector connector) {
    Content zip = downloads.file(urlOf(connector.name(), connector.version(), "components.zip"));
    return zip == null ? null : ComponentsZip.codeIn(zip);
  }

  private HttpUrl urlOf(String name, String version, String file) {
    return requireNonNull(files.resolve("metadata/airbyte/" + name + "/" + version + "/" + file));
  }
}
