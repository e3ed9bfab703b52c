package dev.headwater.http;

import static java.util.Objects.requireNonNull;

import dev.headwater.failure.Cancelled;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.Proxy;
import java.net.SocketTimeoutException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import okhttp3.Call;
import okhttp3.Connection;
import okhttp3.ConnectionPool;
import okhttp3.ConnectionSpec;
import okhttp3.EventListener;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.RequestBody;
import okhttp3.internal.http2.ErrorCode;
import okhttp3.internal.http2.StreamResetException;
import org.jspecify.annotations.Nullable;

/** The real transport. Closing it aborts the requests under way. */
public final class Network implements Transport, AutoCloseable {
  private static final Map<String, String> DEFAULT_HEADERS =
      Map.of("Accept", "*/*", "Accept-Encoding", "gzip", "User-Agent", "headwater");

  private final NetworkSettings settings;
  private final Proxies proxies;
  private final Set<Call> underWay = ConcurrentHashMap.newKeySet();
  private final Set<String> withoutHttp2 = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;
  // All made on first use: TLS alone takes a quarter of a second to start.
  private @Nullable OkHttpClient plainClient;
  private final Map<@Nullable ClientIdentity, OkHttpClient> secureClients = new HashMap<>();
  private final Map<@Nullable ClientIdentity, GetWithBody> getWithBodyClients = new HashMap<>();

  public Network(NetworkSettings settings) {
    this.settings = settings;
    this.proxies = new Proxies(settings.environment());
  }

  /** Does the work that the first request would otherwise wait for. It connects to nothing. */
  public static void loadClasses() {
    try (Network network = new Network(NetworkSettings.of(Map.of()))) {
      network
          .plainClient()
          .newCall(
              new okhttp3.Request.Builder()
                  .url(Urls.PLACEHOLDER)
                  .tag(CallEvents.class, network.new CallEvents())
                  .build());
    }
  }

  @Override
  public Response send(Request request) throws IOException {
    Headers.Builder builder = request.headers().newBuilder();
    DEFAULT_HEADERS.forEach(
        (name, value) -> {
          if (request.headers().get(name) == null) {
            builder.add(name, value);
          }
        });
    String proxyAuthorization = proxies.authorizationFor(request.url());
    boolean bodyOnGet = request.method().equals("GET") && !request.body().isEmpty();
    if (proxyAuthorization != null && (bodyOnGet || !request.url().isHttps())) {
      builder.set("Proxy-Authorization", proxyAuthorization);
    }
    Request complete = request.withUrl(Urls.forSending(request.url())).withHeaders(builder.build());
    if (bodyOnGet) {
      return getWithBody(identityOf(request)).send(request, signed(complete));
    }
    boolean evicted = false;
    while (true) {
      CallEvents events = new CallEvents();
      try {
        return call(request, signed(complete), events);
      } catch (IOException failed) {
        if (events.wasRefusedHttp2(failed)) {
          withoutHttp2.add(serverOf(request.url()));
        } else if (!evicted && !events.connected && events.wasDropped(failed)) {
          // The server had dropped a kept connection, which is no fault to spend a retry on.
          plainClient().connectionPool().evictAll();
          evicted = true;
        } else {
          throw failed;
        }
      }
    }
  }

  /** The server checks a signature's time against its own, whatever time the run is pinned to. */
  private static Request signed(Request request) {
    Signer signer = request.signer();
    return signer == null ? request : signer.sign(request, Instant.now());
  }

  private static String serverOf(HttpUrl url) {
    return url.host() + ":" + url.port();
  }

  private static @Nullable ClientIdentity identityOf(Request request) {
    Supplier<ClientIdentity> identity = request.identity();
    return identity == null ? null : identity.get();
  }

  private OkHttpClient clientFor(Request request) {
    // Read first, so that a faulty certificate shows also against a server without TLS.
    ClientIdentity identity = identityOf(request);
    if (!request.url().isHttps()) {
      return plainClient();
    }
    OkHttpClient secure = secureClient(identity);
    return withoutHttp2.contains(serverOf(request.url()))
        ? secure.newBuilder().protocols(List.of(Protocol.HTTP_1_1)).build()
        : secure;
  }

  private Response call(Request request, Request onWire, CallEvents events) throws IOException {
    boolean bodiless = request.method().equals("GET") || request.method().equals("HEAD");
    RequestBody body = bodiless ? null : RequestBody.create(request.bodyBytes());
    Call call =
        clientFor(request)
            .newCall(
                new okhttp3.Request.Builder()
                    .url(onWire.url())
                    .headers(onWire.headers())
                    .method(request.method(), body)
                    .tag(CallEvents.class, events)
                    .build());
    underWay.add(call);
    if (closed) {
      call.cancel();
    }
    try (okhttp3.Response response = execute(call)) {
      Headers received = requireNonNull(events.head).headers();
      if (response.code() == 304) {
        // Its length is that of the body which it spares us, and OkHttp would wait for that.
        return new Response(request, 304, received, Body.of(""));
      }
      if (response.protocol() == Protocol.HTTP_1_1) {
        // The socket has the same time-out. OkHttp's own would wake a thread for every 8 KB.
        response.body().source().timeout().clearTimeout();
      }
      SizeLimit limit = request.sizeLimit();
      InputStream wire = response.body().byteStream();
      Body content =
          Body.receive(
              limit == null ? wire : limit.guard(wire), received, response.body().contentLength());
      return new Response(request, response.code(), received, content);
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
      throw new Cancelled();
    } catch (IOException failed) {
      if (closed) {
        throw new Cancelled();
      }
      // A 204 ends with its headers, but OkHttp refuses one that states a length.
      okhttp3.Response head = events.head;
      if (failed instanceof ProtocolException && head != null && head.code() == 204) {
        return new Response(request, 204, head.headers(), Body.of(""));
      }
      throw failed;
    } finally {
      underWay.remove(call);
    }
  }

  /** Declares what OkHttp, being Kotlin, throws undeclared while it waits for a connection. */
  private static okhttp3.Response execute(Call call) throws IOException, InterruptedException {
    return call.execute();
  }

  private synchronized OkHttpClient plainClient() {
    if (plainClient == null) {
      plainClient =
          new OkHttpClient.Builder()
              .connectionSpecs(List.of(ConnectionSpec.CLEARTEXT))
              .connectionPool(new ConnectionPool(256, 1, TimeUnit.MINUTES))
              .connectTimeout(settings.connectTimeout())
              .readTimeout(settings.idleTimeout())
              .writeTimeout(settings.idleTimeout())
              .retryOnConnectionFailure(false)
              .followRedirects(false)
              .proxySelector(proxies)
              .proxyAuthenticator((route, challenge) -> authorizeTunnel(challenge.request()))
              .eventListenerFactory(call -> requireNonNull(call.request().tag(CallEvents.class)))
              .addNetworkInterceptor(Network::withoutRetryAdvice)
              .build();
    }
    return plainClient;
  }

  private synchronized OkHttpClient secureClient(@Nullable ClientIdentity identity) {
    return secureClients.computeIfAbsent(
        identity,
        unused -> {
          TlsTrust trust = TlsTrust.load(settings.environment(), identity);
          return plainClient()
              .newBuilder()
              .connectionSpecs(List.of(ConnectionSpec.COMPATIBLE_TLS))
              .sslSocketFactory(trust.context().getSocketFactory(), trust.manager())
              .build();
        });
  }

  private synchronized GetWithBody getWithBody(@Nullable ClientIdentity identity) {
    return getWithBodyClients.computeIfAbsent(
        identity, unused -> new GetWithBody(settings, proxies, identity));
  }

  private okhttp3.@Nullable Request authorizeTunnel(okhttp3.Request connect) {
    String authorization = proxies.authorizationFor(connect.url());
    return authorization == null || connect.header("Proxy-Authorization") != null
        ? null
        : connect.newBuilder().header("Proxy-Authorization", authorization).build();
  }

  // OkHttp repeats a request on "Retry-After: 0" even with its retries turned off.
  private static okhttp3.Response withoutRetryAdvice(Interceptor.Chain chain) throws IOException {
    return chain.proceed(chain.request()).newBuilder().removeHeader("Retry-After").build();
  }

  @Override
  public synchronized void close() {
    closed = true;
    underWay.forEach(Call::cancel);
    if (plainClient != null) {
      plainClient.connectionPool().evictAll();
    }
  }

  /** How far one call got. */
  private final class CallEvents extends EventListener {
    private volatile boolean connected;
    private volatile boolean http2;
    private volatile okhttp3.@Nullable Response head;

    boolean wasDropped(IOException failed) {
      return head == null && !(failed instanceof SocketTimeoutException);
    }

    /** OkHttp hides the reason in a GOAWAY, so any new connection that gives no answer counts. */
    boolean wasRefusedHttp2(IOException failed) {
      boolean demanded =
          failed instanceof StreamResetException reset
              && reset.errorCode == ErrorCode.HTTP_1_1_REQUIRED;
      return http2 && (demanded || (connected && wasDropped(failed)));
    }

    @Override
    public void connectionAcquired(Call call, Connection connection) {
      http2 = connection.protocol() == Protocol.HTTP_2;
    }

    @Override
    public void responseHeadersEnd(Call call, okhttp3.Response response) {
      head = response;
    }

    @Override
    public void proxySelectStart(Call call, HttpUrl url) {
      connected = true;
    }

    @Override
    public void connectStart(Call call, InetSocketAddress address, Proxy proxy) {
      connected = true;
      if (proxy.type() == Proxy.Type.DIRECT) {
        settings.beforeConnecting().accept(call.request().url().host(), address);
      }
    }
  }
}
