package dev.headwater.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.net.ssl.SSLSocket;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import okio.BufferedSink;
import okio.BufferedSource;
import okio.ByteString;
import okio.Okio;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
class Http2FallbackTest {
  private static final HeldCertificate CERTIFICATE =
      new HeldCertificate.Builder().addSubjectAlternativeName("127.0.0.1").build();
  private static final int PREFACE_LENGTH = 24;
  private static final int HEADERS = 1;
  private static final String SETTINGS = "000000 04 00 00000000";

  /** Frames with the code HTTP_1_1_REQUIRED, about the client's first stream. */
  enum Demand {
    RESET_STREAM("000004 03 00 00000003 0000000d"),
    GO_AWAY_BEFORE_THE_STREAM("000008 07 00 00000000 00000000 0000000d"),
    GO_AWAY_AFTER_THE_STREAM("000008 07 00 00000000 00000003 0000000d");

    private final String frame;

    Demand(String frame) {
      this.frame = frame;
    }
  }

  @AutoClose("shutdownNow")
  final ExecutorService background = Executors.newCachedThreadPool();

  @TempDir Path folder;
  private final List<String> protocols = new CopyOnWriteArrayList<>();

  @ParameterizedTest
  @EnumSource
  void serverThatDemandsHttp11GetsItFromThenOn(Demand demand) throws IOException {
    Path bundle = Files.writeString(folder.resolve("ca.pem"), CERTIFICATE.certificatePem());
    try (Network network =
            new Network(NetworkSettings.of(Map.of("SSL_CERT_FILE", bundle.toString())));
        ServerSocket server = listen(demand)) {
      HttpUrl url = HttpUrl.get("https://127.0.0.1:" + server.getLocalPort());
      for (int i = 0; i < 2; i++) {
        Response response = network.send(new Request("GET", url, Headers.of(), ""));

        assertThat(response.body().preview(9)).isEqualTo("ok");
      }
    }
    assertThat(protocols).containsExactly("h2", "http/1.1", "http/1.1");
  }

  private ServerSocket listen(Demand demand) throws IOException {
    ServerSocket server =
        new HandshakeCertificates.Builder()
            .heldCertificate(CERTIFICATE)
            .build()
            .sslContext()
            .getServerSocketFactory()
            .createServerSocket(0, 8, InetAddress.getLoopbackAddress());
    Future<?> unused =
        background.submit(
            () -> {
              while (!server.isClosed()) {
                SSLSocket client = (SSLSocket) server.accept();
                Future<?> unusedToo = background.submit(() -> serve(client, demand));
              }
              return null;
            });
    return server;
  }

  private Void serve(SSLSocket client, Demand demand) throws IOException {
    try (client) {
      client.setHandshakeApplicationProtocolSelector(
          (socket, offered) -> offered.contains("h2") ? "h2" : "http/1.1");
      client.startHandshake();
      protocols.add(client.getApplicationProtocol());
      BufferedSource in = Okio.buffer(Okio.source(client));
      BufferedSink out = Okio.buffer(Okio.sink(client));
      if (client.getApplicationProtocol().equals("h2")) {
        skipThroughHeaders(in);
        out.write(ByteString.decodeHex((SETTINGS + demand.frame).replace(" ", ""))).flush();
        if (demand != Demand.GO_AWAY_AFTER_THE_STREAM) {
          in.readAll(Okio.blackhole());
        }
      } else {
        while (!in.readUtf8LineStrict().isEmpty()) {}
        out.writeUtf8("HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: 2\r\n\r\nok")
            .flush();
      }
    }
    return null;
  }

  private static void skipThroughHeaders(BufferedSource in) throws IOException {
    in.skip(PREFACE_LENGTH);
    int lengthAndType;
    do {
      lengthAndType = in.readInt();
      in.skip(5L + (lengthAndType >>> 8));
    } while ((lengthAndType & 0xFF) != HEADERS);
  }
}
