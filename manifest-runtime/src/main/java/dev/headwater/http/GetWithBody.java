package dev.headwater.http;

import dev.headwater.failure.Cancelled;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import okhttp3.Headers;
import okio.AsyncTimeout;
import okio.Okio;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Sends a GET that has a body, which published connectors do and OkHttp refuses. */
final class GetWithBody {
  private static final Set<String> SET_BY_CLIENT =
      Set.of("connection", "content-length", "expect", "host", "upgrade");

  private final HttpClient client;
  private final Duration idleTimeout;

  GetWithBody(NetworkSettings settings, Proxies proxies, @Nullable ClientIdentity identity) {
    // Without this, the JDK drops a password meant for an HTTPS tunnel's proxy.
    System.getProperties().putIfAbsent("jdk.http.auth.tunneling.disabledSchemes", "");
    idleTimeout = settings.idleTimeout();
    client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(settings.connectTimeout())
            .proxy(proxies)
            .sslContext(TlsTrust.load(settings.environment(), identity).context())
            .build();
  }

  Response send(Request request, Request onWire) throws IOException {
    Headers headers = onWire.headers();
    HttpRequest.Builder builder =
        HttpRequest.newBuilder(onWire.url().uri())
            .method("GET", HttpRequest.BodyPublishers.ofByteArray(request.bodyBytes()))
            .timeout(idleTimeout);
    for (int i = 0; i < headers.size(); i++) {
      if (!SET_BY_CLIENT.contains(headers.name(i).toLowerCase(Locale.ROOT))) {
        builder.header(headers.name(i), headers.value(i));
      }
    }
    try {
      HttpResponse<InputStream> response =
          client.send(builder.build(), HttpResponse.BodyHandlers.ofInputStream());
      Headers.Builder received = new Headers.Builder();
      for (var header : response.headers().map().entrySet()) {
        header.getValue().forEach(value -> received.addUnsafeNonAscii(header.getKey(), value));
      }
      Body body = Body.receive(idleLimited(response.body()), received.build(), 0);
      return new Response(request, response.statusCode(), received.build(), body);
    } catch (IOException failed) {
      // Only its message tells that the JDK refused a 204 for announcing a body.
      if (String.valueOf(failed.getMessage()).endsWith("with 204 response")) {
        return new Response(request, 204, Headers.of(), Body.of(""));
      }
      throw failed;
    } catch (InterruptedException interrupted) {
      throw Cancelled.after(interrupted);
    }
  }

  /** The JDK's client has no time-out for a body, so a read that stalls gets its stream closed. */
  private InputStream idleLimited(InputStream body) {
    AsyncTimeout timeout =
        new AsyncTimeout() {
          @Override
          protected void timedOut() {
            Uncheck.run(body::close);
          }

          @Override
          protected IOException newTimeoutException(@Nullable IOException cause) {
            return new SocketTimeoutException("timeout");
          }
        };
    timeout.timeout(idleTimeout.toMillis(), TimeUnit.MILLISECONDS);
    return Okio.buffer(timeout.source(Okio.source(body))).inputStream();
  }
}
