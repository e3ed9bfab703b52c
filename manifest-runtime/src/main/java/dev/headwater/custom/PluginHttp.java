package dev.headwater.custom;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.decoding.UnreadableResponse;
import dev.headwater.http.Spool;
import dev.headwater.manifest.PluginInstance;
import dev.headwater.requests.InjectInto;
import dev.headwater.requests.RequestParts;
import dev.headwater.retry.Retries;
import dev.headwater.run.Context;
import dev.headwater.spi.Http;
import dev.headwater.value.Json;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** The network for one call into a plug-in. Closing it frees the response that is still open. */
final class PluginHttp implements Http, AutoCloseable {
  private final PluginInstance<?> plugin;
  private final Context context;
  private final List<dev.headwater.http.Response> open = new CopyOnWriteArrayList<>();

  PluginHttp(PluginInstance<?> plugin, Context context) {
    this.plugin = plugin;
    this.context = context;
  }

  @Override
  public Response send(Request request) {
    dev.headwater.http.Response response =
        Retries.sendPatiently(
            context.throttle().apply(context.transport()),
            inward(request),
            List.of(),
            context,
            plugin.location());
    // One in memory needs no closing, and a long retrieval must not hold on to all of those.
    if (response.body().bytes().size() >= Spool.MEMORY_LIMIT) {
      open.add(response);
    }
    return outward(response, plugin, context);
  }

  @Override
  public void conceal(String secret) {
    context.run().secrets().add(secret);
  }

  dev.headwater.http.Request inward(Request request) {
    HttpUrl url = HttpUrl.parse(request.url());
    if (url == null) {
      throw plugin.failure("gave \"" + request.url() + "\", which is no http:// or https:// URL");
    }
    RequestParts parts = new RequestParts();
    request
        .headers()
        .forEach((name, value) -> parts.add(InjectInto.HEADER, name, value, plugin.location()));
    return new dev.headwater.http.Request(
        request.method(),
        url,
        parts.build(request.method(), url, plugin.location()).headers(),
        request.body());
  }

  static Request outward(dev.headwater.http.Request request) {
    Map<String, String> headers = new LinkedHashMap<>();
    for (String name : request.headers().names()) {
      headers.put(name, String.join(", ", request.headers().values(name)));
    }
    return new Request(request.method(), request.url().toString(), headers, request.body());
  }

  static Response outward(
      dev.headwater.http.Response response, PluginInstance<?> plugin, Context context) {
    return new Response() {
      @Override
      public int status() {
        return response.status();
      }

      @Override
      public @Nullable String header(String name) {
        return response.header(name);
      }

      @Override
      public InputStream body() {
        return response.body().bytes().open();
      }

      @Override
      public @Nullable Object json() {
        try {
          return Json.parse(new String(response.body().utf8().open().readAllBytes(), UTF_8));
        } catch (IOException unreadable) {
          throw new UnreadableResponse(
              plugin.location(), response, unreadable, context.run().secrets());
        }
      }
    };
  }

  @Override
  public void close() {
    open.forEach(dev.headwater.http.Response::close);
  }
}
