package dev.headwater.tools.publish;

import com.google.cloud.tools.jib.api.ImageReference;
import dev.headwater.failure.Failure;
import dev.headwater.http.Transport;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** An image with a JRE to build on, pinned to the digest that its tag has now. */
record BaseImage(String name, String digest, JibJob.Image image, List<String> architectures) {
  static BaseImage find(Publication publication, ImageReference target, Transport network)
      throws IOException {
    ImageReference name = ImageNames.parse(publication.base(), "the base");
    String registry = name.getRegistry();
    try {
      RegistryLogin login =
          registry.equals(target.getRegistry())
              ? RegistryLogin.forTarget(registry, publication.environment())
              : RegistryLogin.fromDocker(registry, publication.environment());
      boolean insecure =
          publication.insecure() && !publication.base().equals(Publication.DEFAULT_BASE);
      RegistrySession session = new RegistrySession(network, name, login, "pull", insecure);
      Repository.Pinned pinned = new Repository(session).pin(name.getQualifier());
      List<String> wanted =
          Stream.of("amd64", "arm64").filter(pinned.architectures()::contains).toList();
      if (wanted.isEmpty()) {
        throw Failure.config(null, "it is for neither linux/amd64 nor linux/arm64");
      }
      // An archive holds one image.
      if (publication.tar() != null) {
        String own = LocalBase.architecture();
        wanted = List.of(wanted.contains(own) ? own : wanted.get(0));
      }
      return new BaseImage(
          name.toStringWithQualifier(), pinned.digest(), session.image(pinned.digest()), wanted);
    } catch (Failure failure) {
      throw new Failure(
          failure.code() == PublishError.PLAIN_HTTP
              ? failure.code()
              : PublishError.BASE_UNAVAILABLE,
          null,
          "the base %s cannot be pulled: %s".formatted(publication.base(), failure.getMessage()));
    }
  }
}
