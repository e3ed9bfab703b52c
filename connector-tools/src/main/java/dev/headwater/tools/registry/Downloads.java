package dev.headwater.tools.registry;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.failure.Failure;
import dev.headwater.http.Network;
import dev.headwater.http.NetworkSettings;
import dev.headwater.http.Redirects;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.http.SizeLimit;
import dev.headwater.http.Transport;
import java.io.IOException;
import java.io.InputStream;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Map;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/** Gets a registry's files. A person is waiting, so it gives up sooner than a read does. */
record Downloads(Map<String, String> environment) {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
  private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(30);

  /** Null if the registry has no such file. */
  @Nullable Content file(HttpUrl url) {
    return get(
        url,
        Headers.of(),
        Storage.MAX_FILE_BYTES,
        response -> {
          try (InputStream bytes = response.body().bytes().open()) {
            return new Content(url.toString(), bytes.readAllBytes());
          }
        });
  }

  /** What the reader makes of the response, or null for a 404. */
  <T> @Nullable T get(HttpUrl url, Headers headers, int maxBytes, IOFunction<Response, T> reader) {
    try (Network network =
            new Network(new NetworkSettings(environment, CONNECT_TIMEOUT, IDLE_TIMEOUT));
        Response response = send(network, new Request("GET", url, headers, ""), maxBytes)) {
      if (response.status() == 404) {
        return null;
      } else if (!response.isOk()) {
        throw unreachable(url, "it answered " + response.status());
      }
      return reader.apply(response);
    } catch (UnknownHostException unknown) {
      throw unreachable(url, "its host was not found");
    } catch (IOException failed) {
      throw unreachable(url, requireNonNullElse(failed.getMessage(), "the connection broke"));
    }
  }

  private static Response send(Network network, Request request, int maxBytes) throws IOException {
    SizeLimit limit = new SizeLimit(maxBytes);
    Transport limited = each -> network.send(each.limitedTo(limit));
    Response response;
    try {
      response = new Redirects(limited, text -> false).send(request);
    } catch (Failure refused) {
      throw Failure.config(null, "cannot read " + request.url() + ": " + refused.getMessage());
    }
    // The network has counted the bytes before they were decompressed.
    if (response.body().bytes().size() > maxBytes) {
      response.close();
      throw Content.tooLarge(request.url().toString(), maxBytes);
    }
    return response;
  }

  private static Failure unreachable(HttpUrl url, String cause) {
    return new Failure(
        Failure.Kind.TRANSIENT_ERROR,
        null,
        "cannot reach the registry at %s (%s); check the network and any proxy"
            .formatted(url, cause));
  }

  @Override
  public String toString() {
    return "Downloads";
  }
}
