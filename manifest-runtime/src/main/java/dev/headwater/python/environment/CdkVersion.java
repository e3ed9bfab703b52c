package dev.headwater.python.environment;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A release of the package airbyte-cdk. Its text is safe in a command and as a folder's name. */
public final class CdkVersion {
  public static final CdkVersion DEFAULT = new CdkVersion("7.28.2");

  /** No release that the host supports runs on a Python 3 with a lower minor version. */
  static final int OLDEST_PYTHON = 10;

  private static final CdkVersion OLDEST = new CdkVersion("5.15.0");
  private static final Pattern IMAGE =
      Pattern.compile("(?:.*/)?source-declarative-manifest:([^@]*)(?:@.*)?", Pattern.DOTALL);
  private static final Pattern RELEASE =
      Pattern.compile("\\d{1,4}(\\.\\d{1,4}){2}(\\.?(a|b|rc|post|dev)\\d{1,20}){0,3}");

  private final String text;

  private CdkVersion(String text) {
    this.text = text;
  }

  /**
   * The release in the base image of a connector's metadata.yaml, or the default if it names none.
   * One that is too old for the host gives way to the oldest that works.
   */
  public static CdkVersion namedIn(Path metadata) {
    Node image =
        Files.isRegularFile(metadata)
            ? Documents.read(metadata, "metadata").at("/data/connectorBuildOptions/baseImage")
            : null;
    if (image == null) {
      return DEFAULT;
    }
    // The tags of other images, such as python-connector-base, are not the CDK's.
    Matcher name = IMAGE.matcher(String.valueOf(image.value()).strip());
    if (!name.matches() || List.of("latest", "dev").contains(name.group(1))) {
      return DEFAULT;
    } else if (!RELEASE.matcher(name.group(1)).matches()) {
      throw Failure.config(
          image.location(),
          "the tag of baseImage must be a release of airbyte-cdk, such as " + DEFAULT);
    }
    CdkVersion named = new CdkVersion(name.group(1));
    return named.isBefore(5, 15, 0) ? OLDEST : named;
  }

  /** What is installed. Published components still import pendulum, which the CDK once brought. */
  List<String> requirements() {
    return List.of("airbyte-cdk==" + text, "pendulum");
  }

  /** The highest minor version of Python 3 on which this release installs. */
  int newestPython() {
    // The first of these declare more, but need a pendulum that does not build on 3.12.
    if (isBefore(6, 28, 0)) {
      return 11;
    } else if (isBefore(6, 61, 5)) {
      return 12;
    }
    return isBefore(7, 34, 0) ? 13 : 14;
  }

  /** Airbyte's image of such a release had Python 3.10, and 3.11 refuses some of its components. */
  boolean prefersOldestPython() {
    return isBefore(6, 37, 2);
  }

  /** Such as {@code Python 3.10 to 3.13}. */
  String pythons() {
    return "Python 3." + OLDEST_PYTHON + " to 3." + newestPython();
  }

  private boolean isBefore(int... release) {
    int[] own = Arrays.stream(text.split("\\D+")).limit(3).mapToInt(Integer::parseInt).toArray();
    return Arrays.compare(own, release) < 0;
  }

  @Override
  public String toString() {
    return text;
  }
}
