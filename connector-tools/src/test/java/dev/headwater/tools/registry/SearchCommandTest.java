package dev.headwater.tools.registry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.testkit.MockRegistry;
import dev.headwater.tools.testing.Invocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SearchCommandTest extends RegistryFixture {
  @BeforeEach
  void publish() {
    publishMill("1.0.0", MANIFEST, null);
    registry
        .publish(
            "source-old-mill",
            "0.2.0",
            "'name': 'Old Mill Ads', 'license': 'Elv2', 'supportLevel': 'certified'",
            Map.of())
        .publish(
            "source-millpond",
            "3.0.0",
            "'name': 'Pond', 'license': 'MIT', 'tags': ['cdk:python', 'language:python']",
            Map.of());
  }

  @Test
  void theClosestNamesComeFirst() {
    assertThat(connectors("search", "MILL").out())
        .isEqualTo(
            """
              NAME             TITLE         VERSION  LICENCE  SUPPORT
              source-mill      Mill          1.0.0    ELv2     community
              source-millpond  Pond          3.0.0    MIT      community  no manifest, so it cannot be added
              source-old-mill  Old Mill Ads  0.2.0    ELv2     certified
            """);
    assertThat(connectors("search", "ads", "old", "--format", "json").out())
        .isEqualTo(
            """
            {"version":1,"connectors":[{"name":"source-old-mill","title":"Old Mill Ads","version":"0.2.0","license":"ELv2","support":"certified","manifest":true,"documentation":null}]}
            """);
    assertThat(connectors("search", "nill"))
        .isEqualTo(
            new Invocation(0, "No connector matches \"nill\"; did you mean source-mill?\n", ""));
  }

  @Test
  void theRegistrysTextIsOnlyText() {
    registry
        .publish("source-../../x", "1.0.0", "'name': 'Odd'", Map.of())
        .publish("source-odd-version", "../1", "'name': 'Odd'", Map.of())
        .publish(
            "source-odd",
            "1.0.0",
            "'name': 'Odd\\u001b[2J\\n\\u202eone', 'documentationUrl': 'javascript:void(0)'",
            Map.of());
    assertThat(connectors("search", "odd", "--format", "json").out())
        .isEqualTo(
            """
            {"version":1,"connectors":[{"name":"source-odd","title":"Odd [2J one","version":"1.0.0","license":"unknown","support":"community","manifest":true,"documentation":null}]}
            """);
  }

  @Test
  void theIndexIsKeptForAnHourAndThenRevalidated() throws IOException {
    String first = connectors("search").out();
    assertThat(connectors("search").out()).isEqualTo(first);
    assertThat(registry.api().takeCalls()).hasSize(1);

    Files.setLastModifiedTime(cache(), FileTime.from(Instant.parse("2020-01-02T03:04:05Z")));
    assertThat(connectors("search").out()).isEqualTo(first);
    assertThat(registry.api().takeCalls().get(0).headers().get("If-None-Match")).isNotNull();

    publishMill("1.1.0", MANIFEST, null);
    assertThat(connectors("search").out()).isEqualTo(first);
    assertThat(connectors("search", "--refresh").out()).contains("1.1.0");

    Files.writeString(cache(), "{\"version\": 1, \"sour");
    assertThat(connectors("search").out()).contains("1.1.0");
  }

  @Test
  void offlineItShowsTheLastListAndSaysSo() throws IOException {
    String first = connectors("search").out();
    Files.setLastModifiedTime(cache(), FileTime.from(Instant.parse("2020-01-02T03:04:05Z")));
    registry.api().on(MockRegistry.INDEX, Reply.status(503, ""));
    String cause =
        "cannot reach the registry at REGISTRY%s (it answered 503); check the network and any proxy"
            .formatted(MockRegistry.INDEX);
    assertThat(connectors("search"))
        .isEqualTo(
            new Invocation(
                0, first, "warning: " + cause + ". This is the list of 2020-01-02T03:04:05Z.\n"));

    Files.delete(cache());
    assertThat(connectors("search")).isEqualTo(refusal(cause));
  }

  @Test
  void aRegistryIsNamedByItsSiteItsFilesOrItsIndex() {
    for (String path : List.of("/", "/files", "/files/", MockRegistry.INDEX)) {
      assertThat(add("mill", "--dry-run", "--registry", registry.url() + path).err()).isEmpty();
    }
    assertThat(connectors("search", "--registry", registry.url() + "/other"))
        .isEqualTo(
            refusal(
                "REGISTRY/other"
                    + MockRegistry.INDEX
                    + " was not found; check the registry's URL"));
    assertThat(connectors("search", "--registry", registry.url().replace("//", "//me:pw@")))
        .isEqualTo(
            refusal(
                "a registry's URL cannot hold a login or a query, since it is noted in each connector's folder"));
  }

  @Test
  void whatIsNoIndexIsRefused() {
    for (String body : List.of("<html>", "", "[]", "{\"sources\": 1}", "{\"sources\": [{")) {
      registry.api().on(MockRegistry.INDEX, Reply.status(200, body));
      assertThat(connectors("search"))
          .as(body)
          .isEqualTo(
              refusal(
                  "REGISTRY%s is not JSON with a list of \"sources\"; check the registry's URL"
                      .formatted(MockRegistry.INDEX)));
    }
  }

  @Test
  void requestsGoThroughTheProxy() {
    try (MockApi proxy = new MockApi()) {
      proxy.on("*", Reply.json("{'sources': []}"));
      environment.put("HTTP_PROXY", proxy.url());
      assertThat(connectors("search", "mill").out()).isEqualTo("No connector matches \"mill\".\n");
      assertThat(proxy.targets()).containsExactly(MockRegistry.INDEX);
      assertThat(registry.api().calls()).isEmpty();
    }
  }

  @Test
  void withoutASubcommandItListsThem() {
    Invocation bare = Invocation.of(Map.of(), "connectors");
    assertThat(bare.exit()).isEqualTo(2);
    assertThat(bare.err()).contains("  search  ", "  add  ", "  update  ");
  }

  private Path cache() throws IOException {
    Path folder = home.resolve("cache");
    return folder.resolve(filesIn(folder).get(0));
  }
}
