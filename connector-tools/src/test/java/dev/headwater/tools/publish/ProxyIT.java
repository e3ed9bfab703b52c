package dev.headwater.tools.publish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Call;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.tools.testing.Invocation;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ProxySelector;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import javax.net.ssl.SSLContext;
import okio.ByteString;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Publishes through a proxy that answers as a registry with one empty base. */
@Timeout(120)
@Tag("full")
class ProxyIT {
  private static final String BASE_CONFIG = "{\"architecture\":\"amd64\",\"os\":\"linux\"}";

  @AutoClose final MockApi proxy = new MockApi();
  @AutoClose ServerSocket direct;
  @TempDir Path folder;
  private final Map<String, String> environment = new HashMap<>();

  /** The registry's own port only shows that it has no TLS, so all else must take the proxy. */
  @BeforeEach
  void refuseDirectConnections() throws IOException {
    direct = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    new Thread(
            () -> {
              while (!direct.isClosed()) {
                try (Socket socket = direct.accept()) {
                  socket
                      .getOutputStream()
                      .write("HTTP/1.1 400 Bad Request\r\n\r\n".getBytes(UTF_8));
                  socket.shutdownOutput();
                  socket.getInputStream().readAllBytes();
                } catch (IOException closed) {
                  // By the client, or at the end of the test.
                }
              }
            })
        .start();
  }

  @Test
  void theProxyIsUsedAndThisJvmKeepsItsDefaults() throws Exception {
    ProxySelector proxies = ProxySelector.getDefault();
    SSLContext trust = SSLContext.getDefault();
    String overHttp = System.getProperty("sendCredentialsOverHttp");
    proxy.on("*", ProxyIT::answer);

    Invocation published = publish();

    assertThat(published.exit()).as(published.err()).isZero();
    assertThat(proxy.calls().stream().map(call -> call.method() + " " + call.target()))
        .contains("PUT /v2/team/runtime/manifests/1.0.0");
    assertThat(ProxySelector.getDefault()).isSameAs(proxies);
    assertThat(SSLContext.getDefault()).isSameAs(trust);
    assertThat(System.getProperty("sendCredentialsOverHttp")).isEqualTo(overHttp);
  }

  @Test
  void aPushThatIsRefusedSaysWhy() throws Exception {
    proxy.on("*", ProxyIT::answer);
    proxy.on(
        "/v2/team/runtime/manifests/1.0.0", Reply.status(403, ""), Reply.status(400, "no room"));

    assertThat(publish().err()).contains("wants a login for team/runtime");
    assertThat(publish().err())
        .startsWith("error: publishing failed: ")
        .contains("no room")
        .hasLineCount(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anInterruptEndsThePush(boolean again) throws Exception {
    CountDownLatch pushing = new CountDownLatch(1);
    proxy.on("*", ProxyIT::answer);
    proxy.on(
        "/v2/team/runtime/manifests/1.0.0",
        call -> {
          pushing.countDown();
          return Reply.status(201, "").after(new CountDownLatch(1));
        });
    FutureTask<Invocation> publishing =
        new FutureTask<>(
            () -> {
              try {
                return publish();
              } finally {
                pushing.countDown();
              }
            });
    Thread thread = new Thread(publishing);
    thread.start();

    pushing.await();
    do {
      thread.interrupt();
      thread.join(10);
    } while (again && thread.isAlive());

    assertThat(publishing.get().exit()).isEqualTo(130);
    assertThat(ProcessHandle.current().children().map(child -> child.info().toString()))
        .noneMatch(command -> command.contains("JibMain"));
  }

  @Test
  void theCallersJvmOptionsStayOutOfTheBuildAndItsErrors() {
    proxy.on("*", ProxyIT::answer);
    environment.put("JAVA_TOOL_OPTIONS", "-Dhttps.proxyPassword=hunter22 -XX:+StartsNoJvm");

    Invocation published = publish();

    assertThat(published.err()).doesNotContain("hunter22");
    assertThat(published.exit()).as(published.err()).isZero();
  }

  private Invocation publish() {
    environment.putAll(Map.of("HOME", folder.toString(), "HTTP_PROXY", proxy.url()));
    String registry = "127.0.0.1:" + direct.getLocalPort();
    return Invocation.of(
        environment,
        "publish",
        "--runtime-only",
        "--image=" + registry + "/team/runtime:1.0.0",
        "--base=" + registry + "/jre:17",
        "--insecure");
  }

  private static Reply answer(Call call) {
    String path = call.url().encodedPath();
    if (path.startsWith("/v2/jre/manifests/")) {
      String digest = "sha256:" + ByteString.encodeUtf8(BASE_CONFIG).sha256().hex();
      return Reply.json(
          "{'schemaVersion':2,'mediaType':'application/vnd.oci.image.manifest.v1+json','config':{'digest':'%s','size':%d},'layers':[]}"
              .formatted(digest, BASE_CONFIG.length()));
    } else if (call.method().equals("HEAD")) {
      return Reply.status(200, "").header("Content-Length", "1");
    }
    return Reply.json(path.startsWith("/v2/jre/blobs/") ? BASE_CONFIG : "{}");
  }
}
