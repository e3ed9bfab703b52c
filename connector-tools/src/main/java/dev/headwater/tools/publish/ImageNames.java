package dev.headwater.tools.publish;

import com.google.cloud.tools.jib.api.ImageReference;
import com.google.cloud.tools.jib.api.InvalidImageReferenceException;
import dev.headwater.failure.Failure;

/** Reads the names of images. */
final class ImageNames {
  private static final String EXAMPLE = "registry.example/team/source-shop:1.2.0";

  private ImageNames() {}

  static ImageReference parse(String name, String role) {
    try {
      return ImageReference.parse(name);
    } catch (InvalidImageReferenceException malformed) {
      // It is not repeated: what stands before an @ may be a password.
      throw Failure.config(
          null,
          "%s must be a name in lower case with no https://, such as %s".formatted(role, EXAMPLE));
    }
  }

  static ImageReference target(String name) {
    ImageReference image = parse(name, "the image");
    if (image.getDigest().isPresent() || !name.endsWith(":" + image.getQualifier())) {
      throw Failure.config(null, "the image needs a version as its tag, such as " + EXAMPLE);
    }
    return image;
  }

  /** As Airbyte asks for it: without the tag. */
  static String repositoryOf(String target) {
    return target.substring(0, target.lastIndexOf(':'));
  }
}
