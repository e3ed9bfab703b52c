package dev.headwater.tools.draft.openapi;

import dev.headwater.document.TextFiles;
import dev.headwater.failure.Failure;
import dev.headwater.http.Redirects;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.http.SizeLimit;
import dev.headwater.http.Transport;
import java.io.IOException;
import java.io.InputStream;
import okhttp3.Headers;
import okhttp3.HttpUrl;

/** Fetches a description. Its URL may hold a token, so no message has the query. */
public final class OpenApiDownload {
  private static final SizeLimit LIMIT = new SizeLimit(16 << 20);

  private final HttpUrl url;

  public OpenApiDownload(HttpUrl url) {
    this.url = url;
  }

  /** The request as it may be shown. */
  public Request shown() {
    HttpUrl plain = url.newBuilder().username("").password("").query(null).build();
    return new Request("GET", plain, Headers.of(), "");
  }

  public OpenApiImport fetch(Transport transport) throws IOException {
    Headers accept = Headers.of("Accept", "application/json, application/yaml, */*");
    Transport limited = request -> transport.send(request.limitedTo(LIMIT));
    try (Response response =
        new Redirects(limited, text -> false).send(new Request("GET", url, accept, ""))) {
      if (!response.isOk()) {
        throw Failure.system(null, shown().url() + " answered " + response.status() + ".");
      }
      // The network has counted the bytes before they were decompressed.
      LIMIT.check(response.body().bytes().size());
      byte[] bytes;
      try (InputStream content = response.body().bytes().open()) {
        bytes = content.readAllBytes();
      }
      String text = new String(bytes, TextFiles.charsetOf(bytes));
      if (text.stripLeading().startsWith("<")) {
        throw Failure.config(
            null,
            shown().url()
                + " is a web page. Give the URL of the description itself, which often ends in .json or .yaml.");
      }
      return new OpenApiImport(text, "openapi.yaml", response.request().url());
    }
  }
}
