package dev.headwater.tools.publish;

import com.google.cloud.tools.jib.api.Credential;
import com.google.cloud.tools.jib.api.ImageReference;
import com.google.cloud.tools.jib.api.buildplan.Platform;
import com.google.cloud.tools.jib.hash.Digests;
import dev.headwater.failure.Failure;
import dev.headwater.http.Response;
import dev.headwater.http.Transport;
import dev.headwater.value.Values;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** The images under one name in a registry. */
final class Repository {
  private static final String MANIFESTS =
      String.join(
          ", ",
          "application/vnd.oci.image.index.v1+json",
          "application/vnd.oci.image.manifest.v1+json",
          "application/vnd.docker.distribution.manifest.list.v2+json",
          "application/vnd.docker.distribution.manifest.v2+json");
  private static final Pattern NEXT_PAGE = Pattern.compile("<([^>]+)>\\s*;\\s*rel=\"?next");
  private static final long MAX_CONNECTOR_LAYER_BYTES = 128 << 20;

  /** An image as a tag named it at one moment. */
  record Pinned(String digest, List<Platform> platforms) {}

  interface LayerReader {
    void read(InputStream compressed) throws IOException;
  }

  private final ImageReference name;
  private final RegistryLogin login;
  private final RegistrySession session;

  Repository(
      Transport network,
      ImageReference name,
      RegistryLogin login,
      String actions,
      boolean insecure) {
    this.name = name;
    this.login = login;
    this.session = new RegistrySession(network, name, login, actions, insecure);
  }

  Failure refusedLogin() {
    return session.refusedLogin();
  }

  /** The image with this tag or digest, for Jib. */
  JibJob.Image image(String qualifier) {
    Credential credential = login.credential();
    return new JibJob.Image(
        ImageReference.of(name.getRegistry(), name.getRepository(), qualifier)
            .toStringWithQualifier(),
        session.isPlainHttp(),
        credential == null ? null : credential.getUsername(),
        credential == null ? null : credential.getPassword());
  }

  /** Empty if the repository does not exist yet. */
  List<String> tags() {
    List<String> tags = new ArrayList<>();
    Set<HttpUrl> seen = new HashSet<>();
    HttpUrl page = session.url("tags/list");
    while (page != null && seen.add(page)) {
      try (Response response = session.get(page, "application/json")) {
        if (!response.isOk()) {
          break;
        }
        Values.listOrEmpty(session.json(response).get("tags"))
            .forEach(tag -> tags.add(String.valueOf(tag)));
        Matcher next = NEXT_PAGE.matcher(String.valueOf(response.header("Link")));
        page = next.find() ? page.resolve(next.group(1)) : null;
      }
    }
    return tags;
  }

  Pinned pin(String qualifier) throws IOException {
    try (Response response = require("manifests/" + qualifier);
        InputStream bytes = response.body().bytes().open()) {
      Map<String, @Nullable Object> manifest = session.json(response);
      List<Platform> platforms = new ArrayList<>();
      for (Object item : Values.listOrEmpty(manifest.get("manifests"))) {
        platforms.add(platformIn(Values.objectOrEmpty(Values.objectOrEmpty(item).get("platform"))));
      }
      if (platforms.isEmpty()) {
        try (Response config = require("blobs/" + digestIn(manifest.get("config")))) {
          platforms.add(platformIn(session.json(config)));
        }
      }
      return new Pinned(Digests.computeDigest(bytes).getDigest().toString(), platforms);
    }
  }

  /** Reads nothing if the layer is too large to be a connector's. */
  void readLastLayer(String tag, LayerReader reader) throws IOException {
    Map<String, @Nullable Object> manifest = manifest(tag);
    List<@Nullable Object> variants = Values.listOrEmpty(manifest.get("manifests"));
    if (!variants.isEmpty()) {
      manifest = manifest(digestIn(variants.get(0)));
    }
    List<@Nullable Object> layers = Values.listOrEmpty(manifest.get("layers"));
    Object last = layers.isEmpty() ? null : layers.get(layers.size() - 1);
    if (Values.objectOrEmpty(last).get("size") instanceof Long size
        && size <= MAX_CONNECTOR_LAYER_BYTES) {
      try (Response blob = require("blobs/" + digestIn(last));
          InputStream compressed = blob.body().bytes().open()) {
        reader.read(compressed);
      }
    }
  }

  private Map<String, @Nullable Object> manifest(String qualifier) {
    try (Response response = require("manifests/" + qualifier)) {
      return session.json(response);
    }
  }

  private Response require(String path) {
    Response response =
        session.get(session.url(path), path.startsWith("blobs/") ? "*/*" : MANIFESTS);
    if (!response.isOk()) {
      response.close();
      throw Failure.config(
          null,
          "%s has no %s in %s"
              .formatted(
                  name.getRegistry(), path.substring(path.indexOf('/') + 1), name.getRepository()));
    }
    return response;
  }

  private static String digestIn(@Nullable Object descriptor) {
    return String.valueOf(Values.objectOrEmpty(descriptor).get("digest"));
  }

  private static Platform platformIn(Map<String, @Nullable Object> object) {
    return new Platform(
        String.valueOf(object.get("architecture")), String.valueOf(object.get("os")));
  }
}
