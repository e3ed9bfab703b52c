package dev.headwater.tools.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.google.common.hash.Hashing;
import dev.headwater.document.AtomicFiles;
import dev.headwater.document.UserFolders;
import dev.headwater.failure.Failure;
import dev.headwater.http.Response;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** A registry's index, of which the little that is used is kept in the user's cache. */
final class WebIndex {
  private static final int MAX_BYTES = 64 << 20;
  private static final Duration FRESH_FOR = Duration.ofHours(1);
  private static final Long CACHE_FORMAT = 1L;

  private final HttpUrl url;
  private final Downloads downloads;
  private final Path cache;

  private record Copy(List<Metadata> sources, String etag, Instant readAt) {
    boolean isFresh() {
      return Duration.between(readAt, Instant.now()).abs().compareTo(FRESH_FOR) < 0;
    }

    @Nullable Metadata find(String name) {
      return sources.stream().filter(source -> source.name().equals(name)).findFirst().orElse(null);
    }
  }

  WebIndex(HttpUrl url, Downloads downloads, Map<String, String> environment) {
    this.url = url;
    this.downloads = downloads;
    String key = Hashing.sha256().hashString(url.toString(), UTF_8).toString().substring(0, 16);
    cache = UserFolders.cache(environment).resolve("registries").resolve(key + ".json");
  }

  /** If the registry does not answer, a copy of any age serves. */
  Listing list(boolean fresh) {
    Copy kept = readCache();
    try {
      Copy copy = kept != null && kept.isFresh() && !fresh ? kept : download(kept);
      return Listing.of(copy.sources(), copy.readAt(), null);
    } catch (Failure failure) {
      if (kept == null || failure.kind() != Failure.Kind.TRANSIENT_ERROR) {
        throw failure;
      }
      return Listing.of(kept.sources(), kept.readAt(), failure.reason());
    }
  }

  @Nullable Metadata find(String name, boolean fresh) {
    Copy kept = readCache();
    Metadata known = kept != null && kept.isFresh() && !fresh ? kept.find(name) : null;
    return known != null ? known : download(kept).find(name);
  }

  private Copy download(@Nullable Copy kept) {
    Headers.Builder headers = new Headers.Builder().add("Accept", "application/json");
    if (kept != null && kept.etag().matches("[ -~]+")) {
      headers.add("If-None-Match", kept.etag());
    }
    Copy copy =
        downloads.get(
            url,
            headers.build(),
            MAX_BYTES,
            response ->
                kept != null && response.status() == 304
                    ? new Copy(kept.sources(), kept.etag(), Instant.now())
                    : parse(response));
    if (copy == null) {
      throw Failure.config(null, url + " was not found; check the registry's URL");
    }
    writeCache(copy);
    return copy;
  }

  private Copy parse(Response response) throws IOException {
    try (InputStream bytes = response.body().bytes().open();
        JsonParser parser = Json.FACTORY.createParser(bytes)) {
      parser.nextToken();
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        if (parser.nextToken() == JsonToken.START_ARRAY && key.equals("sources")) {
          String etag = requireNonNullElse(response.header("ETag"), "");
          return new Copy(readSources(parser), etag, Instant.now());
        }
        parser.skipChildren();
      }
    } catch (JsonProcessingException notJson) {
      throw noIndex();
    }
    throw noIndex();
  }

  /** One entry at a time, since the index has many megabytes. */
  private static List<Metadata> readSources(JsonParser parser) throws IOException {
    Map<String, Metadata> sources = new LinkedHashMap<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      Map<String, @Nullable Object> fields =
          new LinkedHashMap<>(Values.objectOrEmpty(Json.read(parser)));
      fields.keySet().retainAll(Metadata.USED);
      Metadata source = new Metadata(fields);
      if (source.isSource()) {
        sources.putIfAbsent(source.name(), source);
      }
    }
    return new ArrayList<>(sources.values());
  }

  private Failure noIndex() {
    return Failure.config(
        null, url + " is not JSON with a list of \"sources\"; check the registry's URL");
  }

  private @Nullable Copy readCache() {
    Map<String, @Nullable Object> stored;
    Instant readAt;
    try {
      stored = Values.objectOrEmpty(Json.parse(Files.readString(cache)));
      readAt = Files.getLastModifiedTime(cache).toInstant();
    } catch (IOException missingOrDamaged) {
      return null;
    }
    if (!CACHE_FORMAT.equals(stored.get("version"))) {
      return null;
    }
    List<Metadata> sources =
        Values.listOrEmpty(stored.get("sources")).stream()
            .map(fields -> new Metadata(Values.objectOrEmpty(fields)))
            .filter(Metadata::isSource)
            .toList();
    return new Copy(sources, String.valueOf(stored.get("etag")), readAt);
  }

  private void writeCache(Copy copy) {
    Map<String, @Nullable Object> stored = Values.objectOf("version", CACHE_FORMAT);
    stored.put("etag", copy.etag());
    stored.put("sources", copy.sources().stream().map(Metadata::fields).toList());
    try {
      Files.createDirectories(cache.resolveSibling(""));
      AtomicFiles.write(cache, Json.print(stored).getBytes(UTF_8));
    } catch (IOException readOnly) {
      // The next command downloads it again.
    }
  }
}
