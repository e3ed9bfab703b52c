package dev.headwater.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.server.api.RunApi.RunOutcome;
import dev.headwater.server.api.RunEvent.FailureEvent;
import dev.headwater.server.testing.Ide;
import dev.headwater.server.testing.IdeResponse;
import dev.headwater.server.testing.Project;
import dev.headwater.server.testing.Run;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MainIT {
  @TempDir private Path home;

  @Test
  void theCheckedInDescriptionIsCurrent() throws IOException {
    Path file = Path.of("openapi.json");
    IdeResponse served = Ide.local().get("/api/openapi?format=json");
    if (System.getProperty("regenerate") != null) {
      Files.writeString(file, served.text() + "\n");
    }

    assertThat(served.json().equals(Ide.JSON.readTree(file.toFile())))
        .withFailMessage(
            "openapi.json is stale; run ./mvnw verify -pl builder-server -am -Dquick -Dtest=None -Dit.test=MainIT -Dregenerate")
        .isTrue();
  }

  @Test
  void anEmptyWorkspaceOpensOnTheDemoShop() {
    Run run = Project.open(Ide.local(), "demo-shop").read("orders").ended(RunOutcome.COMPLETE);

    assertThat(run.records()).isNotEmpty().allMatch(record -> record.matches("\\{'id':\\d{19},.*"));
  }

  @Test
  void theDemoFollowsItsShopToANewPortAndARunHasATimeLimit() throws IOException {
    Path folder = home.resolve("connectors");
    try (MockApi api = new MockApi()) {
      api.on("/items", call -> Reply.json("{}").after(new CountDownLatch(1)));
      Files.writeString(
          Files.createDirectories(folder.resolve(".headwater")).resolve("demo-addresses"),
          api.url());
      Files.writeString(
          Files.createDirectories(folder.resolve("shop/secrets")).resolve("config.json"),
          "{\"base_url\": \"" + api.url() + "\"}");
      Files.writeString(folder.resolve("shop/manifest.yaml"), Project.itemsManifest(api, ""));

      try (Ide ide = new Ide(folder, Map.of("HEADWATER_RUN_SECONDS", "1"))) {
        Project shop = Project.open(ide, "shop");

        assertThat(ide.workspace().connectors()).hasSize(1);
        assertThat(shop.storedValues().get("base_url").asText())
            .isEqualTo(ide.workspace().demo().url())
            .isNotEqualTo(api.url());
        assertThat(shop.read().ended(RunOutcome.FAILED).only(FailureEvent.class).message())
            .isEqualTo(
                "the run was stopped at the server's limit of 1 s; lower its limits, or run it with the command line");
        assertThat(folder.resolve(".headwater/format")).hasContent("1");
        assertThat(ide.errorOutput()).isEmpty();
      }
    }
  }

  @Test
  void aPluginSuppliesCustomComponents() throws IOException {
    String text = Files.readString(Path.of("../examples/plugin/manifest.yaml"));
    Project with = Project.create(Ide.shared(), text);
    try (MockApi api = new MockApi()) {
      api.on("/visits", Reply.json("{'columns': ['page'], 'rows': [['/']]}"));
      with.set("base_url", api.url().replace("127.0.0.1", "localhost"), "signing_key", "s3cret");

      Run run = with.read();

      assertThat(run.records()).containsExactly("{'page':'/'}");
      assertThat(run.text()).doesNotContain(api.calls().get(0).headers().get("X-Signature"));
    }
    assertThat(with.mistakes()).isEmpty();
    assertThat(Project.create(Ide.local(), text).mistakes())
        .hasSize(2)
        .allMatch(found -> found.message().contains("no plug-in supplies it"));
  }

  @Test
  void aBadStartGetsOneLine() throws IOException {
    // The port is taken, so that not even a faulty server could listen beyond loopback.
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String port = Integer.toString(taken.getLocalPort());

      assertThat(refusal(Map.of(), "--port", port, "--host", "0.0.0.0"))
          .isEqualTo(
              "listening on 0.0.0.0 lets other machines in; set HEADWATER_TOKEN to a long random text first");
      assertThat(refusal(Map.of("HEADWATER_TOKEN", "short"), "--port", port))
          .startsWith("HEADWATER_TOKEN must be at least 16 letters");
      assertThat(refusal(Map.of(), "--port", port))
          .startsWith("cannot listen on port " + port + " of 127.0.0.1")
          .endsWith("choose another with --port, or --port 0 for any free one");
    }
    Files.writeString(Files.createDirectory(home.resolve(".headwater")).resolve("format"), "2\n");
    assertThat(refusal(Map.of(), "--port", "0"))
        .isEqualTo(
            home + " has the workspace format 2, and this Headwater knows only 1; upgrade it");
    Files.writeString(home.resolve("manifest.yaml"), "");
    assertThat(refusal(Map.of(), "--port", "0"))
        .isEqualTo(home + " is a connector; name the folder that holds it");
  }

  private String refusal(Map<String, String> environment, String... options) throws IOException {
    ProcessBuilder command = Ide.command(environment, List.of(options)).redirectErrorStream(true);
    command.command().add(home.toString());
    Process process = command.start();
    try {
      String line = process.inputReader().readLine();
      assertThat(process.onExit().orTimeout(1, TimeUnit.MINUTES).join().exitValue())
          .as(line)
          .isEqualTo(1);
      assertThat(process.inputReader().readLine()).isNull();
      return line;
    } finally {
      process.destroy();
    }
  }
}
