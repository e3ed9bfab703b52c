package dev.headwater.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsExchange;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.value.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A real TLS server that demands a certificate, and answers with the name in it. */
class ClientCertificateTest {
  private static final HeldCertificate AUTHORITY =
      new HeldCertificate.Builder().certificateAuthority(1).build();
  private static final HeldCertificate INTERMEDIATE =
      new HeldCertificate.Builder().certificateAuthority(0).signedBy(AUTHORITY).build();
  private static final HeldCertificate SERVER =
      new HeldCertificate.Builder()
          .addSubjectAlternativeName("127.0.0.1")
          .signedBy(AUTHORITY)
          .build();
  private static final HeldCertificate ALICE =
      new HeldCertificate.Builder().commonName("alice").signedBy(INTERMEDIATE).build();
  private static final HeldCertificate BOB =
      new HeldCertificate.Builder().commonName("bob").rsa2048().signedBy(AUTHORITY).build();
  private static final String CERTIFICATE =
      "client_certificate: {certificate: '{{ config.cert }}', private_key: '{{ config.private_key }}', ca_certificate: '{{ config.ca }}'}\n";

  @AutoClose final Workbench bench = new Workbench();
  private final List<String> callers = new CopyOnWriteArrayList<>();
  private HttpsServer server;

  @BeforeEach
  void serve() throws IOException {
    SSLContext tls =
        new HandshakeCertificates.Builder()
            .heldCertificate(SERVER)
            .addTrustedCertificate(AUTHORITY.certificate())
            .build()
            .sslContext();
    server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(
        new HttpsConfigurator(tls) {
          @Override
          public void configure(HttpsParameters parameters) {
            SSLParameters demanding = tls.getDefaultSSLParameters();
            demanding.setNeedClientAuth(true);
            parameters.setSSLParameters(demanding);
          }
        });
    server.createContext(
        "/",
        exchange -> {
          callers.add(
              exchange.getRequestURI().getPath()
                  + " "
                  + ((HttpsExchange) exchange).getSSLSession().getPeerPrincipal());
          byte[] body = "{\"data\":[{\"id\":1}],\"access_token\":\"t0ken-1\"}".getBytes(UTF_8);
          exchange.sendResponseHeaders(200, body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  private String url(String path) {
    return "https://127.0.0.1:" + server.getAddress().getPort() + path;
  }

  private Workbench as(String certificate, String key, String requester) {
    String config =
        Json.print(
            Map.of("cert", certificate, "private_key", key, "ca", AUTHORITY.certificatePem()));
    return bench
        .requester("url: " + url("/items") + "\n" + CERTIFICATE + requester)
        .option("--config", "c.json", config);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "request_body_json: {on: get}"})
  void eitherClientShowsTheCertificateAndAReplayNeedsNone(String body) {
    String recording = bench.folder.resolve("recording").toString();
    String chain = ALICE.certificatePem() + INTERMEDIATE.certificatePem();

    assertThat(
            as(chain, ALICE.privateKeyPkcs8Pem(), body)
                .read("--record", recording)
                .succeeded()
                .ids())
        .containsExactly("1");
    assertThat(bench.replay(recording).succeeded().ids()).containsExactly("1");
    as(BOB.certificatePem().replace('\n', ' '), BOB.privateKeyPkcs1Pem().replace("\n", "\\n"), body)
        .read()
        .succeeded();
    assertThat(callers).containsExactly("/items CN=alice", "/items CN=bob");
  }

  @Test
  void aRequestForATokenShowsItToo() {
    String oauth =
        "authenticator: {type: OAuthAuthenticator, token_refresh_endpoint: '%s', client_id: cl1ent, client_secret: s3cret-k3y, grant_type: client_credentials}";

    as(BOB.certificatePem(), BOB.privateKeyPkcs8Pem(), oauth.formatted(url("/token")))
        .read()
        .succeeded();

    assertThat(callers).containsExactly("/token CN=bob", "/items CN=bob");
  }

  @Test
  void aRedirectToAnotherServerLeavesItBehind() {
    bench.api.on("/items", Reply.status(302, "").header("Location", url("/items")));
    bench.environment.put(
        "SSL_CERT_FILE",
        bench.write("ca.pem", AUTHORITY.certificatePem().getBytes(UTF_8)).toString());

    assertThat(
            as(BOB.certificatePem(), BOB.privateKeyPkcs8Pem(), "")
                .requester(CERTIFICATE + "error_handler: {max_retries: 0}")
                .read()
                .exit())
        .isNotZero();
    assertThat(bench.api.calls()).isNotEmpty();
    assertThat(callers).isEmpty();
  }

  @Test
  void faultyPemsAreNamedAndNeverQuoted() {
    String key = ALICE.privateKeyPkcs8Pem();

    assertThat(as(SERVER.certificatePem(), key, "").read().errors().get(0))
        .contains("config_error", "does not belong to the first certificate");
    assertThat(as(BOB.certificatePem(), key, "").read().errors().get(0))
        .contains("does not belong");
    assertThat(as("client.pem", key, "").read().errors().get(0))
        .contains("\"certificate\" is not a certificate in PEM form");
    assertThat(as(BOB.certificatePem().replace("MII", "AAA"), key, "").read().errors().get(0))
        .contains("\"certificate\" is damaged");
    assertThat(as(BOB.certificatePem(), "client.key", "").read().errors().get(0))
        .contains("\"private_key\" is not a private key in PEM form");
  }
}
