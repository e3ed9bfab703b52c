package dev.headwater.tools.publish;

import com.google.cloud.tools.jib.api.ImageReference;
import com.google.cloud.tools.jib.api.buildplan.Platform;
import dev.headwater.failure.Failure;
import dev.headwater.http.Transport;
import java.io.IOException;
import java.util.List;

/** An image with a JRE to build on, pinned to the digest that its tag has now. */
record BaseImage(
    ImageReference name, Repository repository, String digest, List<Platform> platforms) {
  private static final List<Platform> WANTED =
      List.of(new Platform("amd64", "linux"), new Platform("arm64", "linux"));

  static BaseImage find(Publication publication, ImageReference target, Transport network)
      throws IOException {
    ImageReference name = ImageNames.parse(publication.base(), "--base");
    String registry = name.getRegistry();
    try {
      RegistryLogin login =
          registry.equals(target.getRegistry())
              ? RegistryLogin.forTarget(registry, publication.environment())
              : RegistryLogin.fromDocker(registry, publication.environment());
      boolean insecure =
          publication.insecure() && !publication.base().equals(Publication.DEFAULT_BASE);
      Repository repository = new Repository(network, name, login, "pull", insecure);
      Repository.Pinned pinned = repository.pin(name.getQualifier());
      List<Platform> platforms = WANTED.stream().filter(pinned.platforms()::contains).toList();
      if (platforms.isEmpty()) {
        throw Failure.config(null, "it is for neither linux/amd64 nor linux/arm64");
      }
      // An archive holds one image.
      if (publication.tar() != null) {
        Platform own = LocalBase.platform();
        platforms = List.of(platforms.contains(own) ? own : platforms.get(0));
      }
      return new BaseImage(name, repository, pinned.digest(), platforms);
    } catch (Failure failure) {
      throw new Failure(
          failure.kind(),
          null,
          "the base %s cannot be pulled: %s. On Linux, --base local builds on this machine's Java instead"
              .formatted(publication.base(), failure.getMessage()));
    }
  }

  JibJob.Image image() {
    return repository.image(digest);
  }
}
