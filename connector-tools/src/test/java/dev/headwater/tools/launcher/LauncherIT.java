package dev.headwater.tools.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.headwater.tools.demo.DemoShop;
import dev.headwater.value.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Runs the launcher through a link, from another directory, in a small copy of the checkout. A
 * script stands in for Maven there: it notes its arguments and delivers the jars of this build.
 */
@DisabledOnOs(OS.WINDOWS)
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("full")
class LauncherIT {
  private static final Path REAL = Path.of("..").toAbsolutePath().normalize();
  private static final String TRAINING =
      "connector-tools/src/main/java/dev/headwater/tools/launcher/TrainingRun.java";
  private static final String SOURCE = "manifest-runtime/src/main/Source.java";
  private static final String MAVEN =
      """
      echo "$*" >> builds.txt
      echo "noise from Maven"
      [ ! -f broken ] || exit 1
      cp "$REAL/manifest-runtime/target/runtime.jar" manifest-runtime/target/
      case $* in *connector-tools*) cp "$REAL/connector-tools/target/tools.jar" connector-tools/target/ ;; esac
      """;

  private record Result(int exit, String out, String err) {}

  private final Map<String, String> environment =
      new HashMap<>(Map.of("REAL", REAL.toString(), "JAVA_HOME", System.getProperty("java.home")));

  @TempDir Path folder;
  private Path checkout;
  private Path caller;

  @BeforeEach
  void copyCheckout() throws IOException {
    checkout = folder.resolve("a checkout");
    caller = folder.resolve("some work");
    for (String file :
        List.of(
            "pom.xml",
            "protocol/pom.xml",
            "protocol/src/main/Json.java",
            "manifest-runtime/pom.xml",
            "connector-tools/pom.xml",
            SOURCE,
            TRAINING)) {
      write(checkout.resolve(file), "");
    }
    Files.createDirectory(checkout.resolve("manifest-runtime/target"));
    write(checkout.resolve("manifests/demo-shop/manifest.yaml"), DemoShop.manifestText());
    write(caller.resolve("my shop.yaml"), DemoShop.manifestText());
    for (String file : List.of("launch/jvm.options", "launch/start-java.sh")) {
      write(checkout.resolve(file), Files.readString(REAL.resolve(file)));
    }
    writeScript(checkout.resolve("headwater"), Files.readString(REAL.resolve("headwater")));
    writeScript(checkout.resolve("mvnw"), "#!/bin/sh\n" + MAVEN);
    Files.createSymbolicLink(caller.resolve("link"), Path.of("../a checkout/headwater"));
  }

  @Test
  void buildsOnceThenReadsQuietlyFromTheArchive() throws Exception {
    // Java 17 archives only its own classes if the jar's path has a space.
    checkout = Files.move(checkout, folder.resolve("plain"));
    Files.delete(caller.resolve("link"));
    Files.createSymbolicLink(caller.resolve("link"), checkout.resolve("headwater"));
    write(checkout.resolve(TRAINING), Files.readString(REAL.resolve(TRAINING)));
    assertThat(spec().err()).isEqualTo("headwater: building manifest-runtime...\n");
    environment.put("JAVA_OPTS", "-Xmx200m -Xlog:class+load:file=classes.log");

    try (DemoShop shop = DemoShop.start(0)) {
      write(caller.resolve("config.json"), Json.print(shop.config()));
      Result read =
          run(
              "./link",
              "read",
              "--manifest",
              "my shop.yaml",
              "--config=config.json",
              "--stream=orders");

      assertThat(read.exit()).isZero();
      assertThat(read.err()).isEmpty();
      assertThat(read.out().lines()).allMatch(line -> line.startsWith("{\"type\":"));
      assertThat(read.out().lines()).filteredOn(line -> line.contains("\"RECORD\"")).hasSize(120);
    }
    assertThat(builds()).singleElement().asString().contains("-Dquick", "-pl manifest-runtime ");
    assertThat(Files.readAllLines(caller.resolve("classes.log")))
        .filteredOn(line -> line.contains(" dev.headwater.engine.ReadScheduler source: "))
        .singleElement()
        .asString()
        .endsWith("shared objects file");
  }

  @Test
  void rebuildsOnlyWhenItsOwnSourcesChange() throws Exception {
    spec();
    write(checkout.resolve(TRAINING), "// belongs to another module");
    assertThat(spec().err()).isEmpty();

    write(checkout.resolve(SOURCE), "// edited");
    spec();
    assertThat(builds()).hasSize(2);

    Files.delete(checkout.resolve(SOURCE));
    spec();
    assertThat(builds()).hasSize(3);
  }

  @Test
  void aJarThatMavenBuiltIsUsedWithoutAWord() throws Exception {
    Path jar = checkout.resolve("manifest-runtime/target/runtime.jar");
    Files.copy(REAL.resolve("manifest-runtime/target/runtime.jar"), jar);
    Files.setLastModifiedTime(jar, FileTime.from(Instant.now()));

    assertThat(spec().err()).isEmpty();
  }

  @Test
  void twoAtOnceBuildOnceDespiteAnAbandonedLock() throws Exception {
    Process dead = new ProcessBuilder("true").start();
    dead.waitFor();
    Files.createDirectory(checkout.resolve("target"));
    Files.createSymbolicLink(
        checkout.resolve("target/launcher.lock"), Path.of(Long.toString(dead.pid())));

    Result both =
        run("sh", "-c", "for i in 1 2; do ./link spec --manifest 'my shop.yaml' & done; wait");

    assertThat(both.out().lines()).hasSize(2).allMatch(line -> line.contains("\"SPEC\""));
    assertThat(builds()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          true,  source-database spec
          true,  sync --to x.duckdb --source postgresql://host/shop
          true,  sync --source=mysql://host/shop
          true,  sync --connection logs/shop.connection.yaml
          true,  sync --connection=logs/shop.connection.yaml --format=json
          true,  publish --image shop:1 --source-database
          true,  serve logs --port 0
          true,  worker logs
          false, sync --source-command source --config logs/shop.connection.yaml
          false, sync --connection apis/shop.connection.yaml
          false, serve apis
          false, serve logs --temporal host:7233
          false, ide logs
          false, publish --runtime-only
          """)
  void onlyWhatReadsADatabaseBuildsItsJar(boolean builds, String arguments) throws Exception {
    write(caller.resolve("logs/shop.connection.yaml"), "source: {database: '${SHOP_URL}'}");
    write(
        caller.resolve("apis/shop.connection.yaml"),
        """
        source:
          # database: postgresql://host/shop
          manifest: m.yaml
          config:
            database: shop
        """);
    // The first build fails, so that no command starts.
    write(checkout.resolve("broken"), "");

    Result result = run(("./link " + arguments).split(" ", -1));

    assertThat(builds().get(0).contains("-pl sync/capture ")).isEqualTo(builds);
    assertThat(result.out()).isEmpty();
  }

  @Test
  void aLockThatCannotBeMadeIsExplained() throws Exception {
    write(checkout.resolve("target/launcher.lock"), "");

    assertThat(run("./link", "spec").err()).contains("cannot create the symbolic link");
  }

  @Test
  void aFailedBuildShowsItsLogAndIsTriedAgain() throws Exception {
    write(checkout.resolve("broken"), "");

    Result failed = run("./link", "spec");

    assertThat(failed.exit()).isEqualTo(1);
    assertThat(failed.out()).isEmpty();
    assertThat(failed.err()).contains("noise from Maven", "building manifest-runtime failed");
    Files.delete(checkout.resolve("broken"));
    spec();
  }

  @Test
  void anotherCollectorMayBeChosen() throws Exception {
    environment.put("JAVA_OPTS", "-XX:+UseParallelGC -Xlog:gc:stderr");

    assertThat(spec().err()).contains("Using Parallel");
  }

  @Test
  void pathsAndVariablesKeepTheirAccentsInAnyLocale() throws Exception {
    write(
        caller.resolve("m.yaml"),
        """
        streams:
          - type: ConditionalStreams
            condition: "{{ config.name == 'café' }}"
            streams:
              - name: accented
                retriever: {requester: {url: "http://127.0.0.1/"}, record_selector: {extractor: {field_path: []}}}
        """);
    // The shell spells the name as bytes, since this JVM may itself be unable to.
    String script =
        """
        name=$(printf 'caf\\303\\251'); mkdir "$name"; mv m.yaml "$name/$name.yaml"; cd "$name"
        NAME=$name LC_ALL=C ../link discover --manifest "$name.yaml" --config-env name=NAME
        cd ..; rm -r "$name"
        """;

    assertThat(run("sh", "-c", script).out()).contains("\"name\":\"accented\"");
  }

  @Test
  void aMissingOrOldJavaIsExplained() throws Exception {
    spec();
    environment.put("JAVA_HOME", folder.resolve("jdk").toString());
    assertThat(run("./link", "spec").err()).contains("has no bin/java");

    writeScript(folder.resolve("jdk/bin/java"), "#!/bin/sh\necho 'java version \"1.8.0_392\"' >&2");
    Result old = run("./link", "spec");

    assertThat(old.exit()).isEqualTo(1);
    assertThat(old.err()).contains("is Java 1.8.0_392; install a JDK 17 or newer");
  }

  @Test
  void theCommandsThatTheDemoPrintsWork() throws Exception {
    assumeTrue(run("sh", "-c", "command -v curl").exit() == 0, "they need curl");
    Process demo = builder("./link", "demo", "--serve").redirectErrorStream(true).start();
    try (BufferedReader printed = demo.inputReader(UTF_8)) {
      String commands =
          printed
              .lines()
              .dropWhile(line -> !line.startsWith("export "))
              .takeWhile(line -> !line.isEmpty())
              .collect(Collectors.joining("\n"));

      Result pasted = run("sh", "-ec", commands);

      assertThat(pasted.exit()).as(pasted.err()).isZero();
      assertThat(pasted.out()).contains("\"next_cursor\":\"cur_", "\"late_orders\":2");
      assertThat(caller.resolve("first.jsonl")).content().contains("\"recordCount\":125");
      assertThat(pasted.out()).contains("\"recordCount\":8");
    } finally {
      demo.destroy();
    }
  }

  private Result spec() throws Exception {
    Result result = run("./link", "spec", "--manifest", "my shop.yaml");
    assertThat(result.exit()).as(result.err()).isZero();
    assertThat(result.out()).hasLineCount(1).startsWith("{\"type\":\"SPEC\"");
    return result;
  }

  private Result run(String... command) throws Exception {
    Path out = folder.resolve("out");
    Path err = folder.resolve("err");
    int exit =
        builder(command).redirectOutput(out.toFile()).redirectError(err.toFile()).start().waitFor();
    return new Result(exit, Files.readString(out), Files.readString(err));
  }

  private ProcessBuilder builder(String... command) {
    ProcessBuilder builder = new ProcessBuilder(command).directory(caller.toFile());
    builder.environment().keySet().retainAll(List.of("PATH"));
    builder.environment().putAll(environment);
    return builder;
  }

  private List<String> builds() throws IOException {
    return Files.readAllLines(checkout.resolve("builds.txt"));
  }

  private static void writeScript(Path file, String text) throws IOException {
    write(file, text);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
