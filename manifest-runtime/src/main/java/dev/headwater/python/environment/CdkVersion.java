package dev.headwater.python.environment;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A release of the package airbyte-cdk. */
public record CdkVersion(String text) {
  public static final CdkVersion DEFAULT = new CdkVersion("7.28.2");

  private static final Pattern IMAGE =
      Pattern.compile("source-declarative-manifest:([0-9]+\\.[0-9]+\\.[0-9]+)");

  /** The release that a connector's metadata.yaml names, or the default. */
  public static CdkVersion namedIn(Path metadata) {
    Node image =
        Files.exists(metadata)
            ? Documents.read(metadata, "metadata").at("/data/connectorBuildOptions/baseImage")
            : null;
    Matcher tag = IMAGE.matcher(image == null ? "" : String.valueOf(image.value()));
    return tag.find() ? new CdkVersion(tag.group(1)) : DEFAULT;
  }
}
