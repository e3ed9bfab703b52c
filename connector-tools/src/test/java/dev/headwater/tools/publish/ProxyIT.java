package dev.headwater.tools.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Call;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.tools.testing.Invocation;
import java.io.IOException;
import java.net.ProxySelector;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import javax.net.ssl.SSLContext;
import okio.ByteString;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Publishes to a closed port, through a proxy that answers as a registry with one empty base. */
@Timeout(120)
class ProxyIT {
  private static final String BASE_CONFIG = "{\"architecture\":\"amd64\",\"os\":\"linux\"}";

  @AutoClose final MockApi proxy = new MockApi();
  @TempDir Path folder;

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

  @Test
  void anInterruptEndsThePush() throws Exception {
    CountDownLatch pushing = new CountDownLatch(1);
    proxy.on("*", ProxyIT::answer);
    proxy.on(
        "/v2/team/runtime/manifests/1.0.0",
        call -> {
          pushing.countDown();
          return Reply.status(201, "").after(new CountDownLatch(1));
        });
    FutureTask<Invocation> publishing = new FutureTask<>(this::publish);
    Thread thread = new Thread(publishing);
    thread.start();

    pushing.await();
    thread.interrupt();

    assertThat(publishing.get().exit()).isEqualTo(130);
    assertThat(ProcessHandle.current().children().map(child -> child.info().toString()))
        .noneMatch(command -> command.contains("JibMain"));
  }

  private Invocation publish() throws IOException {
    String registry = Host.closedAddress();
    return Invocation.of(
        Map.of("HOME", folder.toString(), "HTTP_PROXY", proxy.url()),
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
