package dev.headwater.tools.publish;

import static dev.headwater.tools.publish.Container.JSON;
import static dev.headwater.tools.publish.DockerRegistry.PASSWORD;
import static dev.headwater.tools.publish.DockerRegistry.USER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.cloud.tools.jib.api.Containerizer;
import com.google.cloud.tools.jib.api.Jib;
import com.google.cloud.tools.jib.api.RegistryImage;
import com.google.cloud.tools.jib.api.buildplan.Platform;
import dev.headwater.engine.PluginSet;
import dev.headwater.tools.demo.DemoShop;
import dev.headwater.tools.testing.Invocation;
import dev.headwater.value.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Publishes to a real registry, and runs what it then holds. */
@Tag("full")
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class PublishIT {
  private static final String SHOP = DemoShop.manifestText();
  private static final String WITHOUT_TOTAL = SHOP.replace("      total: {type: number}\n", "");
  private static final Path RUNTIME = Path.of("../manifest-runtime/target/runtime.jar");

  @TempDir static Path shared;
  private static DockerRegistry registry;
  private static String base;

  private final Map<String, String> environment =
      new HashMap<>(
          Map.of(
              "HOME",
              shared.toString(),
              RegistryLogin.USERNAME,
              USER,
              RegistryLogin.PASSWORD,
              PASSWORD));

  @TempDir Path folder;

  /** The base has a JRE and a shell, and no more. Its two platforms differ only in name. */
  @BeforeAll
  @Timeout(value = 10, unit = TimeUnit.MINUTES)
  static void startRegistryWithABase() throws Exception {
    Host.requireRootAnd("docker-registry", "htpasswd", "skopeo", "umoci", "runc");
    registry = DockerRegistry.withPassword(shared.resolve("registry"));
    base = registry.address() + "/bases/jre:17";
    System.setProperty("sendCredentialsOverHttp", "true");
    Jib.fromScratch()
        .setPlatforms(Set.of(new Platform("amd64", "linux"), new Platform("arm64", "linux")))
        .setEnvironment(Map.of("PATH", ImageLayout.JAVA + "/bin:/bin"))
        .addFileEntriesLayer(
            LocalBase.stage(
                    Files.createDirectory(shared.resolve("base")), LocalBase.MODULES, List.of())
                .build()
                .forJib())
        .containerize(
            Containerizer.to(RegistryImage.named(base).addCredential(USER, PASSWORD))
                .setAllowInsecureRegistries(true)
                .setBaseImageLayersCache(shared.resolve("jib"))
                .setApplicationLayersCache(shared.resolve("jib")));
  }

  @AfterAll
  static void stopRegistry() {
    if (registry != null) {
      registry.close();
    }
  }

  @Test
  void aLocalImageRunsAsThePlatformRunsIt() throws Exception {
    String image = registry.address() + "/team/source-shop:1.0.0";
    write("secrets/config.json", "{\"api_token\": \"not-for-the-image\"}");
    Invocation published = succeeded(publish(SHOP, image, "--base=local"));
    JsonNode inspected = inspect(image);
    assertThat(published.out()).endsWith("Digest: " + inspected.get("Digest").asText() + "\n");
    assertThat(inspected.get("Labels").toString())
        .contains(
            "\"io.airbyte.name\":\"team/source-shop\"",
            "\"io.airbyte.version\":\"1.0.0\"",
            "\"org.opencontainers.image.version\":\"1.0.0\"");
    JsonNode manifest = inspect(image, "--raw");
    assertThat(manifest.at("/config/mediaType").asText())
        .isEqualTo("application/vnd.oci.image.config.v1+json");
    assertThat(
            manifest
                .get("layers")
                .valueStream()
                .mapToLong(layer -> layer.get("size").asLong())
                .sum())
        .isLessThan(60_000_000);

    Container container = Container.unpack("docker://" + image, folder);
    runsTheFourCommands(container);
    try (Stream<Path> files = Files.list(container.file(ImageLayout.CONNECTOR))) {
      assertThat(files).containsExactly(container.file(ImageLayout.CONNECTOR + "/manifest.yaml"));
    }
    Path authorities = container.file(ImageLayout.JAVA + "/lib/security/cacerts");
    assertThat(KeyStore.getInstance(authorities.toFile(), "changeit".toCharArray()).size())
        .isGreaterThan(50);
    String settings =
        succeeded(
                container.shell(
                    "JAVA_OPTS='-XX:+PrintCommandLineFlags -Xlog:class+load:stderr -Xlog:gc+init:stderr' $AIRBYTE_ENTRYPOINT spec"))
            .err();
    assertThat(
            settings
                .lines()
                .filter(line -> line.matches(".*(engine.Manifest source|Heap Max Capacity).*")))
        .satisfiesExactly(
            heap -> assertThat(heap).endsWith("Heap Max Capacity: 384M"),
            loaded -> assertThat(loaded).endsWith("source: shared objects file"));
    assertThat(published.err()).isEmpty();
  }

  /** Whether two archives come out alike is up to the JVM, so nothing here depends on it. */
  @Test
  void everyLayerRepeatsButTheArchiveWhichRepeatsWhileItsCacheIsKept() throws Exception {
    Path first = localTar("first", shared);
    Path cached = localTar("cached", shared);
    Path uncached = localTar("uncached", folder.resolve("empty"));
    Path reproducible = localTar("reproducible", shared, "--reproducible");
    Path elsewhere = localTar("elsewhere", folder.resolve("other"), "--reproducible");

    assertThat(manifestOf(cached)).isEqualTo(manifestOf(first));
    assertThat(manifestOf(elsewhere)).isEqualTo(manifestOf(reproducible));
    for (Path tar : List.of(first, uncached)) {
      JsonNode layers = manifestOf(tar).get("layers");
      assertThat(layers).hasSize(4);
      assertThat(manifestOf(reproducible).get("layers"))
          .containsExactly(layers.get(0), layers.get(1), layers.get(3));
    }
    for (String format : List.of("docker-archive:", "oci-archive:")) {
      assertThat(Host.output("skopeo", "inspect", format + first)).contains("team/source-shop");
    }
    Container container = Container.unpack("oci-archive:" + reproducible, folder);
    assertThat(container.file(ImageLayout.ARCHIVE)).doesNotExist();
    runsTheFourCommands(container);
  }

  @Test
  void anImageOnABaseIsForBothPlatformsAndHoldsItsSchemaFiles() throws Exception {
    String image = registry.address() + "/team/on-base:1.0.0";
    write("schemas/orders.json", "{\"properties\": {\"item\": {\"$ref\": \"item.json\"}}}");
    write("schemas/shared/item.json", "{\"description\": \"from a shared file\"}");
    String manifest =
        SHOP.replaceFirst(
            "(?s) +schema_loader:\n +type: InlineSchemaLoader\n +schema:\n[^\n]+/orders\"\n", "");

    assertThat(succeeded(publish(manifest, image)).out())
        .contains("for linux/amd64 and linux/arm64");

    assertThat(inspect(image, "--raw").findValuesAsText("architecture"))
        .containsExactly("amd64", "arm64");
    assertThat(runsTheFourCommands(Container.unpack("docker://" + image, folder)))
        .contains("from a shared file");
    write("schemas/orders.json", "{\"properties\": {\"id\": {}}}");
    assertThat(publish(manifest, image.replace("1.0.0", "1.0.1")).out())
        .contains("BREAKING  stream orders: the field item was removed");
  }

  @Test
  void versionsFollowThePlanAndPushOnlyKilobytes() throws Exception {
    String name = registry.address() + "/team/versions:";
    assertThat(succeeded(publish(SHOP, name + "1.9.0")).out())
        .startsWith("There is no earlier version");

    Invocation replacing = publish(SHOP, name + "1.9.0");
    assertThat(replacing.exit()).isEqualTo(1);
    assertThat(replacing.err())
        .isEqualTo(
            "error: 1.9.0 is published already; publish it as 1.9.1, or replace it with --force\n");

    Invocation breaking = publish(WITHOUT_TOTAL, name + "1.10.0");
    assertThat(breaking.out())
        .isEqualTo(
            """
            Changes since 1.9.0, which make a major step:
              BREAKING  stream orders: the field total was removed
            """);
    assertThat(breaking.err())
        .isEqualTo(
            "error: this breaks the users of 1.9.0, and 1.10.0 is no major step; publish it as 2.0.0, or go on with --allow-breaking\n");
    assertThat(publish(WITHOUT_TOTAL, name + "1.9.0", "--force").err())
        .contains("this breaks the users of 1.9.0");
    assertThat(inspect(name + "1.9.0").get("RepoTags").toString()).isEqualTo("[\"1.9.0\"]");

    succeeded(publish(WITHOUT_TOTAL, name + "1.10.0", "--allow-breaking"));
    List<JsonNode> added = new ArrayList<>(layersOf(name + "1.10.0"));
    added.removeAll(layersOf(name + "1.9.0"));
    assertThat(added).singleElement().matches(layer -> layer.get("size").asLong() < 5000);

    Invocation replaced = succeeded(publish(SHOP, name + "1.10.0", "--force"));
    assertThat(replaced.out()).startsWith("Changes since 1.10.0, which make a minor step");
    succeeded(publish(WITHOUT_TOTAL, name + "2.0.0"));
  }

  @Test
  void aShortVersionIsStoppedLikeALongOneAndAnyOtherTagWarns() throws Exception {
    String name = registry.address() + "/team/short:";
    succeeded(publish(SHOP, name + "0.1.0"));

    for (String version : List.of("0.1", "0.2", "v0.2", "0.2.0.1")) {
      assertThat(publish(WITHOUT_TOTAL, name + version).err())
          .startsWith("error: this breaks the users of 0.1.0, and " + version + " is no major");
    }
    assertThat(publish(WITHOUT_TOTAL, name + "dev").err())
        .isEqualTo(
            "warning: dev is no version, so nothing tells its users of the breaking changes\n");
  }

  @Test
  void aShortVersionMovesFreelyUnlessThatBreaksItsUsers() throws Exception {
    String image = registry.address() + "/team/moving:v1";
    succeeded(publish(WITHOUT_TOTAL, image));

    assertThat(succeeded(publish(SHOP, image)).out())
        .startsWith("Changes since v1, which make a minor step");
    assertThat(publish(WITHOUT_TOTAL, image).err())
        .startsWith("error: this breaks the users of v1, and v1 is no major step");
  }

  @Test
  void aVersionThatAppearsDuringTheBuildIsNotReplaced() throws Exception {
    String image = registry.address() + "/team/raced:1.0.0";
    Publication slow =
        new Publication(
            write("slow.yaml", WITHOUT_TOTAL),
            PluginSet.NONE,
            false,
            image,
            base,
            null,
            true,
            false,
            false,
            null,
            false,
            environment);
    Path quick = write("quick.yaml", SHOP);
    PublishListener overtaken =
        new PublishListener() {
          @Override
          public void planned(ReleasePlan plan) {
            succeeded(
                Invocation.of(
                    environment,
                    "publish",
                    "--manifest=" + quick,
                    "--image=" + image,
                    "--base=" + base,
                    "--insecure"));
          }
        };

    assertThatThrownBy(() -> Publisher.publish(slow, overtaken))
        .hasMessage("1.0.0 is published already; publish it as another version");
  }

  @Test
  void aSignalLeavesNoFileBehind() throws Exception {
    Path temporary = Files.createDirectory(folder.resolve("tmp"));
    Path errors = folder.resolve("errors");
    ProcessBuilder builder =
        new ProcessBuilder(
                Programs.ofJdk("java").toString(),
                "-Djava.io.tmpdir=" + temporary,
                "-Dheadwater.home=..",
                "-jar",
                "target/tools.jar",
                "publish",
                "--runtime-only",
                "--image=" + registry.address() + "/team/stopped:1.0.0",
                "--base=local",
                "--tar=" + temporary.resolve("image.tar"))
            .redirectError(errors.toFile());
    builder.environment().clear();
    builder.environment().put("HOME", folder.toString());
    Process process = builder.start();
    try {
      assertThat(process.inputReader().lines().anyMatch(line -> line.startsWith("Making")))
          .isTrue();
      process.toHandle().destroy();
      assertThat(process.waitFor()).isNotZero();
    } finally {
      process.destroyForcibly();
    }

    assertThat(temporary).isEmptyDirectory();
    assertThat(folder.resolve(".cache/headwater/archives")).isEmptyDirectory();
    assertThat(errors).isEmptyFile();
  }

  @Test
  void theSharedImageTakesItsManifestFromTheConfigAndRunsPlugins() throws Exception {
    Path jar = folder.resolve("reports.jar");
    Path classes = folder.resolve("classes");
    Path example = Path.of("../examples/plugin");
    Host.output(
        Programs.ofJdk("javac"),
        "-cp",
        RUNTIME,
        "-d",
        classes,
        example.resolve("ReportsPlugin.java"));
    Host.output(Programs.ofJdk("jar"), "-cf", jar, "-C", classes, ".", "-C", example, "META-INF");
    Path tar = folder.resolve("shared.tar");
    succeeded(
        Invocation.of(
            environment,
            "publish",
            "--runtime-only",
            "--plugin",
            jar,
            "--image",
            registry.address() + "/team/runtime:1.0.0",
            "--base",
            base,
            "--insecure",
            "--tar",
            tar));

    Container container = Container.unpack("docker-archive:" + tar, folder);
    assertThat(succeeded(container.connector("spec")).out())
        .contains("\"required\":[\"__injected_declarative_manifest\"]");
    String manifest = Files.readString(example.resolve("manifest.yaml"));
    Files.writeString(
        container.file("/config/config.json"),
        Json.print(
            Map.of(
                "base_url",
                "http://" + Host.closedAddress(),
                "signing_key",
                "key-1234",
                "__injected_declarative_manifest",
                manifest)));
    // Without its plug-in, the stream would be left out.
    assertThat(succeeded(container.connector("discover --config /config/config.json")).out())
        .hasLineCount(1)
        .contains("\"name\":\"visits\"");
  }

  @Test
  void credentialsComeFromDockersConfigAndItsHelpers() throws Exception {
    String image = registry.address() + "/team/logins:dev";
    environment.keySet().removeAll(List.of(RegistryLogin.USERNAME, RegistryLogin.PASSWORD));
    environment.put("DOCKER_CONFIG", folder.toString());
    assertThat(publish(SHOP, image).err())
        .isEqualTo(
            "error: %s wants a login for team/logins, and there is none in %s/config.json; run docker login, or set HEADWATER_REGISTRY_USERNAME and HEADWATER_REGISTRY_PASSWORD\n",
            registry.address(), folder);

    String login = Base64.getEncoder().encodeToString((USER + ":" + PASSWORD).getBytes(UTF_8));
    write(
        "config.json",
        Json.print(Map.of("auths", Map.of(registry.address(), Map.of("auth", login)))));
    succeeded(publish(SHOP, image));

    write("config.json", "{\"credsStore\": \"shelf\"}");
    assertThat(publish(SHOP, image).err()).contains("helper is missing", "docker-credential-shelf");
    Path helper =
        write(
            "bin/docker-credential-shelf",
            "#!/bin/sh\nread -r host\necho '%s'\n"
                .formatted(Json.print(Map.of("Username", USER, "Secret", PASSWORD))));
    Files.setPosixFilePermissions(helper, PosixFilePermissions.fromString("rwx------"));
    environment.put("PATH", helper.getParent().toString());
    // A tag that is no version may move.
    succeeded(
        Host.run(
            environment,
            Programs.ofJdk("java"),
            "-XX:TieredStopAtLevel=1",
            "-Dheadwater.home=..",
            "-jar",
            "target/tools.jar",
            "publish",
            "--manifest",
            folder.resolve("manifest.yaml"),
            "--image",
            image,
            "--base",
            base,
            "--insecure"));
  }

  @Test
  void aWrongPasswordPlainHttpAndAMissingBaseAreExplained() throws Exception {
    String image = registry.address() + "/team/refused:1.0.0";
    assertThat(
            Invocation.of(
                    environment, "publish", "--runtime-only", "--image", image, "--base", base)
                .err())
        .isEqualTo(
            "error: %s does not speak HTTPS; to send the image and your credentials over plain HTTP, add --insecure\n",
            registry.address());
    assertThat(publish(SHOP, image, "--base=" + base + "0").err())
        .startsWith(
            "error: the base %s0 cannot be pulled: %s has no 170 in bases/jre."
                .formatted(base, registry.address()));

    environment.put(RegistryLogin.PASSWORD, "wrong");
    assertThat(publish(SHOP, image).err())
        .isEqualTo(
            "error: %s refused the credentials from HEADWATER_REGISTRY_USERNAME and HEADWATER_REGISTRY_PASSWORD; check them, and that they give access to team/refused\n",
            registry.address());
  }

  @Test
  void aRegistryWithTokensAndAPrivateCertificate() throws Exception {
    try (TokenServer tokens = new TokenServer(folder.resolve("tokens"));
        DockerRegistry secure = DockerRegistry.withTokens(folder.resolve("secure"), tokens)) {
      String name = secure.address() + "/team/source-shop:";
      assertThat(publish(SHOP, name + "1.0.0").err())
          .endsWith(
              "its certificate is not trusted for this name; set SSL_CERT_FILE to its authority's\n");

      SSLContext trust = SSLContext.getDefault();
      environment.put("SSL_CERT_FILE", tokens.certificate().toString());
      assertThat(publish(SHOP, name + "1.0.0").err())
          .as("the environment's password is for the target alone")
          .contains("cannot be pulled: " + registry.address() + " wants a login");

      succeeded(
          Invocation.of(
              environment,
              "publish",
              "--manifest",
              write("manifest.yaml", SHOP),
              "--image",
              name + "1.0.0",
              "--base=local"));
      assertThat(SSLContext.getDefault()).isSameAs(trust);
      assertThat(publish(WITHOUT_TOTAL, name + "1.0.1").err())
          .contains("this breaks the users of 1.0.0");

      environment.put(RegistryLogin.PASSWORD, "wrong");
      assertThat(publish(SHOP, name + "1.0.1").err()).contains("refused the credentials");
    }
  }

  @Test
  void theLocalJavaHasEveryModuleThatTheRuntimeNames() throws Exception {
    String named =
        Host.output(
            Programs.ofJdk("jdeps"),
            "--list-deps",
            "--ignore-missing-deps",
            "--multi-release=17",
            RUNTIME);

    // Jackson and SnakeYAML name java.beans for the mapping of beans, which the runtime never asks
    // for.
    assertThat(
            named
                .lines()
                .map(line -> line.strip().replaceFirst("/.*", ""))
                .filter(name -> !name.equals("java.desktop")))
        .contains("java.base")
        .isSubsetOf(LocalBase.MODULES);
  }

  /** Returns the catalog. */
  private String runsTheFourCommands(Container container) throws Exception {
    assertThat(
            container
                .shell(
                    "while read -r key id _; do [ $key != Uid: ] || echo $id; done < /proc/self/status")
                .out())
        .isEqualTo("1000\n");
    try (DemoShop shop = DemoShop.start(0)) {
      Files.writeString(container.file("/source/config.json"), Json.print(shop.config()));
      assertThat(succeeded(container.connector("spec")).out())
          .startsWith("{\"type\":\"SPEC\"")
          .contains("api_token");
      assertThat(succeeded(container.connector("check --config config.json")).out())
          .contains("\"SUCCEEDED\"");
      String catalog =
          succeeded(container.connector("discover --config /source/config.json")).out();
      JsonNode orders = JSON.readTree(catalog).at("/catalog/streams/0");
      Files.writeString(
          container.file("/source/catalog.json"),
          "{\"streams\": [{\"stream\": %s, \"sync_mode\": \"incremental\", \"destination_sync_mode\": \"append\"}]}"
              .formatted(orders));

      String read = "read --config config.json --catalog catalog.json";
      Invocation first = succeeded(container.connector(read));
      assertThat(first.err()).isEmpty();
      assertThat(messages(first, "RECORD")).hasSize(120);
      List<String> states = messages(first, "STATE");
      Files.writeString(
          container.file("/source/state.json"),
          "[" + JSON.readTree(states.get(states.size() - 1)).get("state") + "]");
      shop.letTimePass();
      assertThat(messages(succeeded(container.connector(read + " --state state.json")), "RECORD"))
          .hasSize(6);
      assertThat(container.connector("read --config missing.json").exit()).isEqualTo(1);
      return catalog;
    }
  }

  private static List<String> messages(Invocation read, String type) {
    return read.out()
        .lines()
        .filter(line -> line.startsWith("{\"type\":\"" + type + "\""))
        .toList();
  }

  private Invocation publish(String manifest, String image, String... options) throws IOException {
    List<Object> arguments =
        new ArrayList<>(
            List.of(
                "publish",
                "--manifest",
                write("manifest.yaml", manifest),
                "--image",
                image,
                "--insecure"));
    arguments.addAll(List.of(options));
    if (Stream.of(options).noneMatch(option -> option.startsWith("--base"))) {
      arguments.add("--base=" + base);
    }
    return Invocation.of(environment, arguments.toArray());
  }

  /** Builds the shop on a local base, from a new copy of its manifest in a folder of this name. */
  private Path localTar(String name, Path home, String... options) throws IOException {
    Path tar = folder.resolve(name + ".tar");
    List<Object> arguments =
        new ArrayList<>(
            List.of(
                "publish",
                "--manifest=" + write(name + "/" + name + ".yml", SHOP),
                "--image=" + registry.address() + "/team/source-shop:1.0.0",
                "--base=local",
                "--tar=" + tar));
    arguments.addAll(List.of(options));
    Invocation built = Invocation.of(Map.of("HOME", home.toString()), arguments.toArray());
    assertThat(succeeded(built).err()).isEmpty();
    return tar;
  }

  private static JsonNode manifestOf(Path tar) throws Exception {
    return JSON.readTree(Host.output("skopeo", "inspect", "--raw", "oci-archive:" + tar));
  }

  private static List<JsonNode> layersOf(String image) throws Exception {
    String digest = inspect(image, "--raw").at("/manifests/0/digest").asText();
    return inspect(ImageNames.repositoryOf(image) + "@" + digest, "--raw")
        .get("layers")
        .valueStream()
        .toList();
  }

  private static JsonNode inspect(String image, String... options) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of("skopeo", "inspect", "--tls-verify=false", "--creds=" + USER + ":" + PASSWORD));
    command.addAll(List.of(options));
    command.add("docker://" + image);
    return JSON.readTree(Host.output(command.toArray()));
  }

  private static Invocation succeeded(Invocation result) {
    assertThat(result.exit()).as("%s%s", result.out(), result.err()).isZero();
    return result;
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }
}
