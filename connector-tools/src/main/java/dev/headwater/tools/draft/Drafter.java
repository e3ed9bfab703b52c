package dev.headwater.tools.draft;

import dev.headwater.failure.Failure;
import dev.headwater.http.Response;

/**
 * The ways to a first manifest. Nothing here sends a request or opens a file, and unusable input is
 * a {@link Failure}.
 */
public final class Drafter {
  private Drafter() {}

  /** The smallest valid manifest, for a user who starts from nothing. */
  public static String blank() {
    ManifestDraft manifest = new ManifestDraft("A new connector");
    manifest.requester.put("url_base", "https://api.example.com");
    manifest.addStream("items").requester.put("path", "/items");
    return manifest.text();
  }

  /** Reads a URL or a cURL command. The caller sends the request, then calls {@link #sample}. */
  public static PastedRequest parse(String command) {
    return new PastedRequest(CurlParser.parse(command));
  }

  /** Takes what it needs from the response, which may be closed afterwards. */
  public static ApiSample sample(PastedRequest request, Response response) {
    return new ApiSample(request, response);
  }

  /** Reads the text of an OpenAPI 3 file, in YAML or JSON. */
  public static OpenApiImport openApi(String text) {
    return new OpenApiImport(text);
  }
}
