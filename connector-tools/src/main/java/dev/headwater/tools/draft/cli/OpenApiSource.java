package dev.headwater.tools.draft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.failure.Failure;
import dev.headwater.http.Redirects;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.http.Transport;
import dev.headwater.tools.draft.OpenApiImport;
import dev.headwater.tools.draft.OpenApiImport.Endpoint;
import dev.headwater.tools.draft.OpenApiImport.GeneratedManifest;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Drafts from an OpenAPI description in a file or at a URL. */
final class OpenApiSource {
  private static final int MAX_MB = 16;
  private static final int LISTED_ENDPOINTS = 50;

  private final OpenApiImport api;

  OpenApiSource(String location, Transport transport) {
    HttpUrl url = HttpUrl.parse(location);
    api =
        new OpenApiImport(
            url == null ? CurlSource.read(location, "OpenAPI") : download(url, transport));
  }

  Drafted draft(
      List<String> paths, @Nullable String baseUrl, Map<String, @Nullable Object> values) {
    if (paths.isEmpty()) {
      throw Failure.config(
          null,
          api.endpoints().stream()
              .filter(Endpoint::listsRecords)
              .limit(LISTED_ENDPOINTS)
              .map(endpoint -> "\n  " + endpoint.path())
              .collect(
                  Collectors.joining("", "name each stream's path with --endpoint, such as:", "")));
    }
    GeneratedManifest generated = api.generate(paths, baseUrl);
    return new Drafted(generated.text(), values, List.of(), false, generated.notes());
  }

  private static String download(HttpUrl url, Transport transport) {
    // The query may hold a token.
    String shown = url.newBuilder().username("").password("").query(null).toString();
    try (Response response =
        new Redirects(transport, text -> false).send(new Request("GET", url, Headers.of(), ""))) {
      if (!response.isOk()) {
        throw Failure.system(null, shown + " answered " + response.status());
      } else if (response.body().bytes().size() > MAX_MB << 20) {
        throw Failure.config(null, shown + " is larger than " + MAX_MB + " MB");
      }
      try (InputStream text = response.body().utf8().open()) {
        return new String(text.readAllBytes(), UTF_8);
      }
    } catch (IOException broken) {
      throw Failure.system(null, shown + " gave no response: " + broken.getMessage());
    }
  }
}
