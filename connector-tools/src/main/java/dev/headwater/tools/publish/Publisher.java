package dev.headwater.tools.publish;

import static java.util.Objects.requireNonNullElse;

import com.google.cloud.tools.jib.api.CacheDirectoryCreationException;
import com.google.cloud.tools.jib.api.Containerizer;
import com.google.cloud.tools.jib.api.ImageReference;
import com.google.cloud.tools.jib.api.Jib;
import com.google.cloud.tools.jib.api.JibContainerBuilder;
import com.google.cloud.tools.jib.api.RegistryException;
import com.google.cloud.tools.jib.api.RegistryUnauthorizedException;
import com.google.cloud.tools.jib.api.TarImage;
import com.google.cloud.tools.jib.api.buildplan.AbsoluteUnixPath;
import com.google.cloud.tools.jib.api.buildplan.ImageFormat;
import com.google.cloud.tools.jib.api.buildplan.Platform;
import com.google.cloud.tools.jib.event.events.ProgressEvent;
import com.google.cloud.tools.jib.event.progress.ProgressEventHandler;
import com.google.cloud.tools.jib.global.JibSystemProperties;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.http.Network;
import dev.headwater.http.NetworkSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Plans, builds and pushes an image. Whatever stops it is a {@link Failure}. */
public final class Publisher {
  private final Publication publication;
  private final Progress progress;
  private final ImageReference image;
  private final Contents contents;
  private final Network network;

  private Publisher(Publication publication, Progress progress, Network network)
      throws IOException {
    this.publication = publication;
    this.progress = progress;
    this.network = network;
    this.image = Names.target(publication.image());
    this.contents = Contents.gather(publication.manifest(), publication.plugins());
  }

  /** Checks the connector and compares it with the registry's. It builds and changes nothing. */
  public static Plan plan(Publication publication) {
    try (Network network = new Network(networkSettings(publication))) {
      Publisher publisher = new Publisher(publication, new Progress() {}, network);
      return publisher.planFor(publisher.openTarget());
    } catch (IOException | UncheckedIOException failed) {
      throw failure(failed);
    }
  }

  public static Published publish(Publication publication, Progress progress)
      throws InterruptedException {
    try (Network network = new Network(networkSettings(publication));
        Scratch scratch = new Scratch()) {
      return new Publisher(publication, progress, network).publish(scratch.folder());
    } catch (IOException | UncheckedIOException failed) {
      throw failure(failed);
    }
  }

  private Published publish(Path scratch) throws IOException, InterruptedException {
    Installation installation = Installation.find();
    Path cache = Installation.cache(publication.environment());
    boolean local = publication.base().equals(Publication.LOCAL_BASE);
    if (local) {
      LocalBase.requirePossible();
    }
    Path tar = publication.tar();
    Repository target = null;
    if (tar == null) {
      target = openTarget();
      approve(planFor(target));
    } else {
      requireWritable(tar);
    }
    Base base = local ? null : Base.find(publication, image, network);
    List<Platform> platforms = base == null ? List.of(LocalBase.platform()) : base.platforms();
    Path root = Files.createDirectory(scratch.resolve("root"));
    JibContainerBuilder builder =
        describe(assemble(base, installation.stageRuntime(root), root, cache));
    // Jib cannot write an OCI index. Docker's list is the same in all but its media types.
    builder.setFormat(platforms.size() == 1 ? ImageFormat.OCI : ImageFormat.Docker);

    // Someone else may have published this version while it was being built.
    String tag = image.getQualifier();
    if (target != null && Version.parse(tag) != null && target.tags().contains(tag)) {
      requireForce("another version");
    }
    progress.started(target == null ? "Writing " + tar : "Pushing to " + image.getRegistry());
    Path oci = scratch.resolve("image.tar");
    Containerizer output =
        (target == null
                ? Containerizer.to(TarImage.at(oci).named(image))
                : Containerizer.to(target.image(image.getQualifier())))
            .setAllowInsecureRegistries(
                (target != null && target.isPlainHttp())
                    || (base != null && base.repository().isPlainHttp()))
            .setBaseImageLayersCache(cache.resolve("bases"))
            .setApplicationLayersCache(scratch.resolve("layers"));
    Published published =
        new Published(
            Names.repositoryOf(publication.image()),
            image.getQualifier(),
            build(builder, output, target),
            platforms.stream().map(each -> each.getOs() + "/" + each.getArchitecture()).toList());
    if (tar != null) {
      ImageTar.write(oci, published, tar);
    }
    return published;
  }

  private Repository openTarget() {
    Login login = Login.forTarget(image.getRegistry(), publication.environment());
    return new Repository(network, image, login, "pull,push", publication.insecure());
  }

  private Plan planFor(Repository target) throws IOException {
    return Planner.plan(target, image.getQualifier(), contents.outline());
  }

  private void approve(Plan plan) {
    progress.planned(plan);
    String instead = plan.suggested() == null ? "another version" : plan.suggested();
    if (plan.taken()) {
      requireForce(instead);
    }
    if (plan.breaking() && !publication.allowBreaking()) {
      throw Failure.config(
          null,
          "this breaks the users of %s, and %s is no major step; publish it as %s, or go on with --allow-breaking"
              .formatted(plan.previous(), image.getQualifier(), instead));
    }
  }

  private void requireForce(String instead) {
    if (!publication.force()) {
      throw Failure.config(
          null,
          "%s is published already; publish it as %s, or replace it with --force"
              .formatted(image.getQualifier(), instead));
    }
  }

  private static void requireWritable(Path tar) {
    Path folder = tar.toAbsolutePath().getParent();
    if (Files.isDirectory(tar)
        || folder == null
        || !Files.isDirectory(folder)
        || !Files.isWritable(folder)) {
      throw Failure.config(
          Location.of(tar.toString()), "--tar must name a file in a folder that you may write to");
    }
  }

  /** From what changes least to what changes most. */
  private JibContainerBuilder assemble(@Nullable Base base, Layer runtime, Path root, Path cache)
      throws IOException, InterruptedException {
    JibContainerBuilder builder;
    if (base != null) {
      builder = base.start().addFileEntriesLayer(runtime.build());
    } else {
      progress.started("Copying this machine's Java");
      builder =
          Jib.fromScratch()
              .setPlatforms(Set.of(LocalBase.platform()))
              .setEnvironment(new TreeMap<>(LocalBase.ENVIRONMENT))
              .addFileEntriesLayer(LocalBase.stage(root, publication.plugins()).build())
              .addFileEntriesLayer(runtime.build());
      if (!publication.reproducible()) {
        builder.addFileEntriesLayer(
            StartupArchive.stage(root, cache.resolve("archives"), progress).build());
      }
    }
    return builder.addFileEntriesLayer(contents.stage(root).build());
  }

  private JibContainerBuilder describe(JibContainerBuilder builder) {
    String repository = image.getRepository();
    return builder
        .setEntrypoint(Layout.ENTRYPOINT)
        .addEnvironmentVariable("AIRBYTE_ENTRYPOINT", Layout.ENTRYPOINT)
        .setUser(Layout.USER)
        .setWorkingDirectory(AbsoluteUnixPath.get(Layout.WORKING_FOLDER))
        .addLabel("io.airbyte.name", repository)
        .addLabel("io.airbyte.version", image.getQualifier())
        .addLabel(
            "org.opencontainers.image.title", repository.substring(repository.lastIndexOf('/') + 1))
        .addLabel("org.opencontainers.image.version", image.getQualifier())
        .addLabel("org.opencontainers.image.description", contents.description())
        .addLabel("dev.headwater.layout", Layout.VERSION);
  }

  /** Returns the digest. */
  private String build(
      JibContainerBuilder builder, Containerizer output, @Nullable Repository target)
      throws IOException, InterruptedException {
    networkSettings(publication).makeDefaultOfJvm();
    // It has no effect on a publication that does not allow plain HTTP.
    System.setProperty(JibSystemProperties.SEND_CREDENTIALS_OVER_HTTP, "true");
    ExecutorService threads = Executors.newCachedThreadPool();
    output
        .setExecutorService(threads)
        .setToolName("headwater")
        .setToolVersion("layout-" + Layout.VERSION)
        .addEventHandler(
            ProgressEvent.class,
            new ProgressEventHandler(update -> progress.advanced(update.getProgress())));
    try {
      return builder.containerize(output).getDigest().toString();
    } catch (RegistryException | ExecutionException | CacheDirectoryCreationException failed) {
      for (Throwable cause = failed; cause != null; cause = cause.getCause()) {
        if (target != null
            && cause instanceof RegistryUnauthorizedException refused
            && refused.getImageReference().endsWith("/" + image.getRepository())) {
          throw target.refusedLogin();
        }
      }
      throw failure(failed);
    } finally {
      // Left to Jib, they would go on writing to the scratch folder while it is deleted.
      threads.shutdownNow();
      threads.awaitTermination(5, TimeUnit.SECONDS);
    }
  }

  private static NetworkSettings networkSettings(Publication publication) {
    return new NetworkSettings(
        publication.environment(), Duration.ofSeconds(15), Duration.ofMinutes(1));
  }

  private static Failure failure(Throwable thrown) {
    Throwable cause = thrown;
    while ((cause instanceof ExecutionException || cause instanceof UncheckedIOException)
        && cause.getCause() != null) {
      cause = cause.getCause();
    }
    String reason =
        cause instanceof FileSystemException
            ? cause.toString()
            : requireNonNullElse(cause.getMessage(), cause.toString());
    return Failure.system(null, "publishing failed: " + reason.strip().replaceAll("\\s+", " "));
  }
}
