package dev.headwater.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.http.HttpTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.zip.GZIPOutputStream;
import javax.net.ssl.SSLHandshakeException;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class NetworkTest {
  private static final HeldCertificate CERTIFICATE =
      new HeldCertificate.Builder().addSubjectAlternativeName("127.0.0.1").build();

  @AutoClose final MockApi api = new MockApi();

  @AutoClose("shutdownNow")
  final ExecutorService background = Executors.newCachedThreadPool();

  @TempDir Path folder;
  private HttpsServer secure;

  @BeforeEach
  void startSecureServer() throws IOException {
    secure = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    secure.setHttpsConfigurator(
        new HttpsConfigurator(
            new HandshakeCertificates.Builder().heldCertificate(CERTIFICATE).build().sslContext()));
    secure.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(200, 6);
          exchange.getResponseBody().write("secure".getBytes(UTF_8));
          exchange.close();
        });
    secure.start();
  }

  @AfterEach
  void stopSecureServer() {
    secure.stop(0);
  }

  private String secureUrl() {
    return "https://127.0.0.1:" + secure.getAddress().getPort() + "/";
  }

  private String bundle() throws IOException {
    return Files.writeString(folder.resolve("ca.pem"), CERTIFICATE.certificatePem()).toString();
  }

  private static String get(Network network, String url, String body) throws IOException {
    try (Response response =
        network.send(new Request("GET", HttpUrl.get(url), Headers.of(), body))) {
      return response.body().preview(100);
    }
  }

  private static String get(Map<String, String> environment, String url, String body)
      throws IOException {
    try (Network network = new Network(NetworkSettings.of(environment))) {
      return get(network, url, body);
    }
  }

  /** Handles each connection after reading its request's head. */
  private ServerSocket listen(Handler handler) throws IOException {
    ServerSocket server = new ServerSocket(0, 8, InetAddress.getLoopbackAddress());
    Future<?> unused =
        background.submit(
            () -> {
              while (!server.isClosed()) {
                try (Socket client = server.accept()) {
                  StringBuilder head = new StringBuilder();
                  while (!head.toString().endsWith("\r\n\r\n")) {
                    head.append((char) new DataInputStream(client.getInputStream()).readByte());
                  }
                  handler.handle(client, head.toString());
                }
              }
              return null;
            });
    return server;
  }

  private interface Handler {
    void handle(Socket client, String head) throws IOException;
  }

  @ParameterizedTest
  @CsvSource({"SSL_CERT_FILE,''", "REQUESTS_CA_BUNDLE,''", "SSL_CERT_FILE,body"})
  void privateAuthorityIsTrustedOnlyWhenNamed(String variable, String body) throws IOException {
    assertThat(get(Map.of(variable, bundle()), secureUrl(), body)).isEqualTo("secure");
    assertThatThrownBy(() -> get(Map.of(), secureUrl(), body))
        .isInstanceOf(SSLHandshakeException.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "body"})
  void httpsGoesThroughTheProxysTunnelWithItsPassword(String body) throws IOException {
    List<String> heads = new CopyOnWriteArrayList<>();
    try (ServerSocket proxy =
        listen(
            (client, head) -> {
              heads.add(head);
              try (Socket target =
                  new Socket(InetAddress.getLoopbackAddress(), secure.getAddress().getPort())) {
                client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
                Future<?> unused =
                    background.submit(
                        () -> client.getInputStream().transferTo(target.getOutputStream()));
                target.getInputStream().transferTo(client.getOutputStream());
              }
            })) {
      Map<String, String> environment =
          Map.of(
              "SSL_CERT_FILE",
              bundle(),
              "HTTPS_PROXY",
              "http://user:p%40ss@127.0.0.1:" + proxy.getLocalPort());

      assertThat(get(environment, secureUrl(), body)).isEqualTo("secure");
      assertThat(heads)
          .singleElement()
          .asString()
          .startsWith("CONNECT 127.0.0.1:")
          .contains("Basic dXNlcjpwQHNz");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          example.com           | https://api.example.com      | true
          .example.com, other   | https://example.com          | true
          example.com           | https://notexample.com       | false
          example.com:8443      | https://example.com          | false
          example.com:8443      | https://example.com:8443     | true
          192.0.2.0/25          | https://192.0.2.127          | true
          192.0.2.0/25          | https://192.0.2.128          | false
          *                     | https://example.com          | true
          """)
  void noProxyExemptsHosts(String exempt, String url, boolean direct) {
    Proxies proxies = new Proxies(Map.of("https_proxy", "proxy.example:3128", "NO_PROXY", exempt));

    assertThat(proxies.proxyFor(HttpUrl.get(url)) == null).isEqualTo(direct);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "body"})
  void bodyThatStallsTimesOut(String body) throws IOException {
    NetworkSettings settings =
        new NetworkSettings(Map.of(), Duration.ofSeconds(30), Duration.ofMillis(300));
    try (Network network = new Network(settings);
        ServerSocket server =
            listen(
                (client, head) -> {
                  client
                      .getOutputStream()
                      .write("HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{\"a\"".getBytes(UTF_8));
                  client.getInputStream().transferTo(OutputStream.nullOutputStream());
                })) {
      assertThatThrownBy(() -> get(network, "http://127.0.0.1:" + server.getLocalPort(), body))
          .isInstanceOfAny(SocketTimeoutException.class, HttpTimeoutException.class);
    }
  }

  @Test
  void serverThatDropsEachConnectionUnannouncedStillWorks() throws IOException {
    try (Network network = new Network(NetworkSettings.of(Map.of()));
        ServerSocket server =
            listen(
                (client, head) ->
                    client
                        .getOutputStream()
                        .write("HTTP/1.0 200 OK\r\nContent-Length: 2\r\n\r\nok".getBytes(UTF_8)))) {
      for (int i = 0; i < 3; i++) {
        assertThat(get(network, "http://127.0.0.1:" + server.getLocalPort(), "")).isEqualTo("ok");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "body"})
  void charactersThatStrictServersRefuseAreEscaped(String body) throws IOException {
    List<String> heads = new CopyOnWriteArrayList<>();
    try (ServerSocket server =
        listen(
            (client, head) -> {
              heads.add(head);
              client.getOutputStream().write("HTTP/1.0 204 No Content\r\n\r\n".getBytes(UTF_8));
              client.getInputStream().readNBytes(body.length());
            })) {
      get(Map.of(), "http://127.0.0.1:" + server.getLocalPort() + "/a[0]?b[]={|^`\\}&c=%5B", body);
    }

    assertThat(heads)
        .singleElement()
        .asString()
        .startsWith("GET /a%5B0%5D?b%5B%5D=%7B%7C%5E%60%5C%7D&c=%5B HTTP");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "body"})
  void gzipOnTheWireIsUndone(String body) throws IOException {
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (OutputStream gzip = new GZIPOutputStream(zipped)) {
      gzip.write("plain".getBytes(UTF_8));
    }
    api.on("/", new Reply(200, zipped.toByteArray()).header("Content-Encoding", "gzip"));

    assertThat(get(Map.of(), api.url(), body)).isEqualTo("plain");
  }
}
