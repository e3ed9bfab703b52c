package dev.headwater.tools.publish;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.cloud.tools.jib.api.ImageReference;
import com.google.common.collect.Maps;
import dev.headwater.document.AtomicFiles;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** Plans, builds and pushes an image. Whatever stops it is a {@link Failure}. */
public final class Publisher {
  /**
   * An image that was pushed or written.
   *
   * @param repository its name without the tag
   * @param platforms such as {@code linux/amd64}
   */
  public record Published(String repository, String tag, String digest, List<String> platforms) {}

  private final Publication publication;
  private final PublishListener listener;
  private final ImageReference image;
  private final ConnectorFiles connector;
  private final Network network;

  private Publisher(Publication publication, PublishListener listener, Network network)
      throws IOException {
    this.publication = publication;
    this.listener = listener;
    this.network = network;
    this.image = ImageNames.target(publication.image());
    this.connector =
        publication.sourceDatabase()
            ? ConnectorFiles.ofDatabases(publication.plugins())
            : ConnectorFiles.gather(publication.manifest(), publication.plugins());
    if (connector.python() != null) {
      ConnectorPython.requirePossible(System.getProperty("os.name"));
    }
  }

  /** Checks the connector and compares it with the registry's. It builds and changes nothing. */
  public static ReleasePlan plan(Publication publication) {
    try (Network network = openNetwork(publication)) {
      Publisher publisher = new Publisher(publication, new PublishListener() {}, network);
      return publisher.planFor(publisher.openTarget());
    } catch (IOException | UncheckedIOException failed) {
      throw failure(failed);
    }
  }

  public static Published publish(Publication publication, PublishListener listener)
      throws InterruptedException {
    try (Network network = openNetwork(publication);
        TempFolder scratch = new TempFolder()) {
      return new Publisher(publication, listener, network).publish(scratch.folder());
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
    BaseImage base = local ? null : BaseImage.find(publication, image, network);
    List<String> architectures = architecturesOn(base);
    Path root = Files.createDirectory(scratch.resolve("root"));
    List<Layer.Staged> layers = stageLayers(installation, local, root, cache);

    // Someone else may have published this version while it was being built.
    String tag = image.getQualifier();
    if (target != null && Version.isFixed(tag) && target.tags().contains(tag)) {
      requireForce("another version");
    }
    listener.started(target == null ? "Writing " + tar : "Pushing to " + image.getRegistry());
    Path oci = scratch.resolve("image.tar");
    JibJob job =
        new JibJob(
            base == null ? null : base.image(),
            architectures,
            layers,
            labels(base),
            target == null
                ? new JibJob.Image(publication.image(), false, null, null)
                : target.session().image(tag),
            target == null ? oci : null,
            cache.resolve("bases"),
            Maps.toMap(System.getProperties().stringPropertyNames(), System::getProperty));
    String digest =
        JibProcess.run(job, publication.environment(), installation.toolsJar(), scratch, listener);
    if (digest == null) {
      throw requireNonNull(target).session().refusedLogin();
    }
    List<String> platforms = architectures.stream().map(name -> "linux/" + name).toList();
    Published published =
        new Published(ImageNames.repositoryOf(publication.image()), tag, digest, platforms);
    if (tar != null) {
      AtomicFiles.write(tar, output -> ImageTar.write(oci, published, output));
    }
    return published;
  }

  private List<String> architecturesOn(@Nullable BaseImage base) {
    if (base == null) {
      return List.of(LocalBase.architecture());
    }
    return connector.python() == null
        ? base.architectures()
        : ConnectorPython.architecturesOn(base, listener);
  }

  private Repository openTarget() {
    RegistryLogin login = RegistryLogin.forTarget(image.getRegistry(), publication.environment());
    return new Repository(
        new RegistrySession(network, image, login, "pull,push", publication.insecure()));
  }

  private ReleasePlan planFor(Repository target) throws IOException {
    return ReleasePlanner.plan(target, image.getQualifier(), connector);
  }

  private void approve(ReleasePlan plan) {
    if (publication.reviewed() != null && !publication.reviewed().equals(plan.fingerprint())) {
      throw new Failure(
          PublishError.PLAN_OUTDATED,
          null,
          "the connector or its published versions have changed since the review, so nothing was published");
    }
    listener.planned(plan);
    String instead = plan.suggested() == null ? "another version" : plan.suggested();
    if (plan.taken()) {
      requireForce(instead);
    }
    if (plan.breaking() && !publication.allowBreaking()) {
      throw new Failure(
          PublishError.BREAKING_CHANGE,
          null,
          "this breaks the users of %s, and %s is no major step; publish it as %s"
              .formatted(plan.previous(), image.getQualifier(), instead));
    }
  }

  private void requireForce(String instead) {
    if (!publication.force()) {
      throw new Failure(
          PublishError.VERSION_TAKEN,
          null,
          "%s is published already; publish it as %s".formatted(image.getQualifier(), instead));
    }
  }

  private static void requireWritable(Path tar) {
    Path folder = tar.toAbsolutePath().resolveSibling(".");
    if (Files.isDirectory(tar) || !Files.isDirectory(folder) || !Files.isWritable(folder)) {
      throw Failure.config(
          Location.of(tar.toString()),
          "the archive must be a file in a folder that you may write to");
    }
  }

  /** From what changes least to what changes most. */
  private List<Layer.Staged> stageLayers(
      Installation installation, boolean local, Path root, Path cache)
      throws IOException, InterruptedException {
    List<Layer> layers = new ArrayList<>();
    if (local) {
      listener.started("Copying this machine's Java");
      List<String> modules =
          publication.sourceDatabase() ? LocalBase.DATABASE_MODULES : LocalBase.MODULES;
      layers.add(LocalBase.stage(root, modules, publication.plugins().jars()));
    }
    if (publication.sourceDatabase()) {
      layers.add(installation.stageCapture(root));
    } else {
      layers.addAll(stageConnector(installation, local, root, cache));
    }
    return layers.stream().map(Layer::build).toList();
  }

  private List<Layer> stageConnector(
      Installation installation, boolean local, Path root, Path cache)
      throws IOException, InterruptedException {
    List<Layer> layers = new ArrayList<>();
    if (connector.python() != null) {
      layers.add(ConnectorPython.stage(connector.python(), root, listener));
    }
    layers.add(installation.stageRuntime(root));
    if (local && !publication.reproducible()) {
      layers.add(StartupArchive.stage(root, cache.resolve("archives"), listener));
    }
    layers.add(connector.stage(root));
    return layers;
  }

  private Map<String, String> labels(@Nullable BaseImage base) {
    String repository = image.getRepository();
    Map<String, String> labels = new TreeMap<>();
    labels.put("io.airbyte.name", repository);
    labels.put("io.airbyte.version", image.getQualifier());
    labels.put(
        "org.opencontainers.image.title", repository.substring(repository.lastIndexOf('/') + 1));
    labels.put("org.opencontainers.image.version", image.getQualifier());
    labels.put("org.opencontainers.image.description", connector.description());
    labels.put("dev.headwater.layout", ImageLayout.VERSION);
    if (base != null) {
      labels.put("org.opencontainers.image.base.name", base.name());
      labels.put("org.opencontainers.image.base.digest", base.digest());
    }
    return labels;
  }

  private static Network openNetwork(Publication publication) {
    return new Network(
        new NetworkSettings(
            publication.environment(), Duration.ofSeconds(15), Duration.ofMinutes(1)));
  }

  static Failure failure(Throwable thrown) {
    return Failure.system(null, "publishing failed: " + reasonOf(thrown));
  }

  /** In one line. */
  static String reasonOf(Throwable thrown) {
    Throwable cause = thrown;
    while ((cause instanceof ExecutionException || cause instanceof UncheckedIOException)
        && cause.getCause() != null) {
      cause = cause.getCause();
    }
    String reason =
        cause instanceof FileSystemException
            ? cause.toString()
            : requireNonNullElse(cause.getMessage(), cause.toString());
    return reason.strip().replaceAll("\\s+", " ");
  }
}
