package dev.headwater.tools.publish;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.cloud.tools.jib.hash.Digests;
import dev.headwater.http.Response;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.apache.commons.io.function.IOConsumer;

/** The images under one name in a registry. */
record Repository(RegistrySession session) {
  private static final String MANIFESTS =
      String.join(
          ", ",
          "application/vnd.oci.image.index.v1+json",
          "application/vnd.oci.image.manifest.v1+json",
          "application/vnd.docker.distribution.manifest.list.v2+json",
          "application/vnd.docker.distribution.manifest.v2+json");
  private static final Pattern NEXT_PAGE = Pattern.compile("<([^>]+)>\\s*;\\s*rel=\"?next");
  private static final long MAX_CONNECTOR_LAYER_BYTES = 128 << 20;

  /** An image as a tag named it at one moment, with the architectures that it has for Linux. */
  record Pinned(String digest, List<String> architectures) {}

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
        session.json(response).path("tags").forEach(tag -> tags.add(tag.asText()));
        Matcher next = NEXT_PAGE.matcher(String.valueOf(response.header("Link")));
        page = next.find() ? page.resolve(next.group(1)) : null;
      }
    }
    return tags;
  }

  Pinned pin(String qualifier) throws IOException {
    try (Response response = session.require("manifests/" + qualifier, MANIFESTS)) {
      JsonNode manifest = session.json(response);
      List<JsonNode> platforms = manifest.path("manifests").findValues("platform");
      if (manifest.path("manifests").isEmpty()) {
        try (Response config = blob(manifest.path("config"))) {
          platforms = List.of(session.json(config));
        }
      }
      return new Pinned(
          Digests.computeDigest(response.body().bytes().open()).getDigest().toString(),
          platforms.stream()
              .filter(platform -> platform.path("os").asText().equals("linux"))
              .map(platform -> platform.path("architecture").asText())
              .toList());
    }
  }

  /** Reads the layer as it is compressed, or nothing if it is too large to be a connector's. */
  void readLastLayer(String tag, IOConsumer<InputStream> reader) throws IOException {
    JsonNode manifest = manifest(tag);
    if (!manifest.path("manifests").isEmpty()) {
      manifest = manifest(manifest.at("/manifests/0/digest").asText());
    }
    JsonNode last = manifest.path("layers").path(manifest.path("layers").size() - 1);
    if (last.path("size").asLong(Long.MAX_VALUE) <= MAX_CONNECTOR_LAYER_BYTES) {
      try (Response blob = blob(last)) {
        reader.accept(blob.body().bytes().open());
      }
    }
  }

  private JsonNode manifest(String qualifier) {
    try (Response response = session.require("manifests/" + qualifier, MANIFESTS)) {
      return session.json(response);
    }
  }

  private Response blob(JsonNode descriptor) {
    return session.require("blobs/" + descriptor.path("digest").asText(), "*/*");
  }
}
