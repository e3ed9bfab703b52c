package dev.headwater.tools.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.cloud.tools.jib.api.CacheDirectoryCreationException;
import com.google.cloud.tools.jib.api.Containerizer;
import com.google.cloud.tools.jib.api.ImageReference;
import com.google.cloud.tools.jib.api.Jib;
import com.google.cloud.tools.jib.api.JibContainerBuilder;
import com.google.cloud.tools.jib.api.RegistryException;
import com.google.cloud.tools.jib.api.RegistryImage;
import com.google.cloud.tools.jib.api.RegistryUnauthorizedException;
import com.google.cloud.tools.jib.api.TarImage;
import com.google.cloud.tools.jib.api.buildplan.AbsoluteUnixPath;
import com.google.cloud.tools.jib.api.buildplan.ImageFormat;
import com.google.cloud.tools.jib.api.buildplan.Platform;
import com.google.cloud.tools.jib.event.events.ProgressEvent;
import com.google.cloud.tools.jib.event.progress.ProgressEventHandler;
import com.google.cloud.tools.jib.global.JibSystemProperties;
import dev.headwater.cli.StopSignal;
import dev.headwater.failure.Failure;
import dev.headwater.http.NetworkSettings;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * The process that {@link JibProcess} starts. It reads a job as one line of JSON, prints a line for
 * each step of progress and one for the result, and stops when its input ends.
 */
final class JibMain {
  static final String PROGRESS = "progress ";
  static final String DIGEST = "digest ";
  static final String FAILED = "failed ";
  static final String LOGIN_REFUSED = "login refused";

  private JibMain() {}

  public static void main(String[] arguments) throws IOException {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    JibJob job = new ObjectMapper().readValue(input.readLine(), JibJob.class);
    PrintStream out = new PrintStream(System.out, true, UTF_8);
    StopSignal signal = new StopSignal();
    try (signal) {
      Thread watcher = new Thread(() -> exitAfter(input));
      watcher.setDaemon(true);
      watcher.start();
      out.println(build(job, out));
    } catch (InterruptedException stopped) {
      // Nobody waits for the result.
    }
  }

  private static void exitAfter(BufferedReader input) {
    input.lines().forEach(ignored -> {});
    System.exit(0);
  }

  private static String build(JibJob job, PrintStream out) throws InterruptedException {
    job.properties().forEach(System.getProperties()::putIfAbsent);
    // It has no effect on a job that does not allow plain HTTP.
    System.setProperty(JibSystemProperties.SEND_CREDENTIALS_OVER_HTTP, "true");
    ImageReference target = ImageNames.target(job.target().name());
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      NetworkSettings.of(System.getenv()).makeDefaultOfJvm();
      Containerizer output =
          (job.tar() == null
                  ? Containerizer.to(inRegistry(job.target()))
                  : Containerizer.to(TarImage.at(job.tar()).named(target)))
              .setAllowInsecureRegistries(
                  job.target().plainHttp() || (job.base() != null && job.base().plainHttp()))
              .setBaseImageLayersCache(job.baseCache())
              .setApplicationLayersCache(Path.of(System.getProperty("java.io.tmpdir"), "layers"))
              .setExecutorService(threads)
              .setToolName("headwater")
              .setToolVersion("layout-" + ImageLayout.VERSION)
              .addEventHandler(
                  ProgressEvent.class,
                  new ProgressEventHandler(update -> out.println(PROGRESS + update.getProgress())));
      return DIGEST + describe(job).containerize(output).getDigest();
    } catch (RegistryException
        | ExecutionException
        | CacheDirectoryCreationException
        | IOException
        | Failure failed) {
      for (Throwable cause = failed; cause != null; cause = cause.getCause()) {
        if (job.tar() == null
            && cause instanceof RegistryUnauthorizedException refused
            && refused.getImageReference().endsWith("/" + target.getRepository())) {
          return LOGIN_REFUSED;
        }
      }
      return FAILED + Publisher.reasonOf(failed);
    } finally {
      // Jib's threads delete their partial downloads when they are interrupted.
      threads.shutdownNow();
      threads.awaitTermination(5, TimeUnit.SECONDS);
    }
  }

  private static JibContainerBuilder describe(JibJob job) {
    Set<Platform> platforms = new LinkedHashSet<>();
    job.architectures().forEach(name -> platforms.add(new Platform(name, "linux")));
    return (job.base() == null ? Jib.fromScratch() : Jib.from(inRegistry(job.base())))
        .setPlatforms(platforms)
        // Jib cannot write an OCI index. Docker's list is the same in all but its media types.
        .setFormat(platforms.size() == 1 ? ImageFormat.OCI : ImageFormat.Docker)
        .setFileEntriesLayers(job.layers().stream().map(Layer.Staged::forJib).toList())
        .setEnvironment(job.base() == null ? new TreeMap<>(LocalBase.ENVIRONMENT) : Map.of())
        .addEnvironmentVariable("AIRBYTE_ENTRYPOINT", ImageLayout.ENTRYPOINT)
        .setLabels(job.labels())
        .setEntrypoint(ImageLayout.ENTRYPOINT)
        .setUser(ImageLayout.USER)
        .setWorkingDirectory(AbsoluteUnixPath.get(ImageLayout.WORKING_FOLDER));
  }

  private static RegistryImage inRegistry(JibJob.Image image) {
    RegistryImage named = RegistryImage.named(ImageNames.parse(image.name(), "the image"));
    return image.username() == null || image.password() == null
        ? named
        : named.addCredential(image.username(), image.password());
  }
}
