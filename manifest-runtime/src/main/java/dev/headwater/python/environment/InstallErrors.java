package dev.headwater.python.environment;

import dev.headwater.failure.Failure;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Turns what pip, uv and venv print when they fail into one sentence with a cure. */
record InstallErrors(CdkVersion cdk, boolean uv) {
  private static final int QUOTED_LINES = 3;
  private static final int QUOTED_LENGTH = 400;
  private static final String OWN_PYTHON = "name a Python that has airbyte-cdk in HEADWATER_PYTHON";

  private static final Pattern DISK = anyOf("No space left", "Disk quota exceeded");
  private static final Pattern CERTIFICATE =
      anyOf("CERTIFICATE_VERIFY_FAILED", "invalid peer certificate");
  private static final Pattern NETWORK =
      anyOf(
          "connection broken",
          "ProxyError",
          "timed out",
          "Failed to fetch",
          "error sending request");
  private static final Pattern EMPTY_INDEX =
      anyOf("from versions: none", "not found in the (package registry|provided package)");
  private static final Pattern NO_RELEASE =
      anyOf("No matching distribution found for airbyte-cdk", "no version of airbyte-cdk");
  private static final Pattern NO_PYTHON =
      anyOf("No interpreter found", "No download found", "Failed to download");

  Failure notCreated(String output) {
    if (uv && has(NO_PYTHON, output)) {
      return Failure.config(
          null,
          "this connector's components need %s for airbyte-cdk %s, and uv could neither find nor fetch one; install one of those"
              .formatted(cdk.pythons(), cdk));
    }
    return other("an environment for airbyte-cdk %s could not be made", output);
  }

  Failure notInstalled(String output) {
    String index = uv ? "UV_DEFAULT_INDEX" : "PIP_INDEX_URL";
    if (has(CERTIFICATE, output)) {
      return cannotInstall(
          Failure.Kind.CONFIG_ERROR,
          "the package index's certificate is not trusted; name your CA bundle in "
              + (uv ? "SSL_CERT_FILE" : "PIP_CERT"));
    } else if (isNetwork(output)) {
      return cannotInstall(
          Failure.Kind.TRANSIENT_ERROR,
          "the package index cannot be reached; check the network and HTTPS_PROXY, name a mirror in %s, or %s"
              .formatted(index, OWN_PYTHON));
    } else if (has(EMPTY_INDEX, output)) {
      return cannotInstall(
          Failure.Kind.CONFIG_ERROR,
          "the package index lacks or refuses a package (%s); check its address and credentials in %s"
              .formatted(quote(output), index));
    } else if (has(NO_RELEASE, output)) {
      return cannotInstall(
          Failure.Kind.CONFIG_ERROR,
          "the package index has no such release; correct the tag of baseImage in metadata.yaml, or "
              + OWN_PYTHON);
    }
    return other("airbyte-cdk %s could not be installed", output);
  }

  Failure notImported(String output) {
    return other("airbyte-cdk %s was installed, but cannot be imported", output);
  }

  boolean isNetwork(String output) {
    return has(NETWORK, output);
  }

  private Failure cannotInstall(Failure.Kind kind, String why) {
    return new Failure(kind, null, "airbyte-cdk " + cdk + " could not be installed: " + why);
  }

  private Failure other(String what, String output) {
    String why =
        has(DISK, output)
            ? "the disk is full; free 500 MB, or name another folder in XDG_CACHE_HOME"
            : quote(output) + "; mend that, or " + OWN_PYTHON;
    return Failure.system(null, what.formatted(cdk) + ": " + why);
  }

  /** An index's credentials may be in its user, its path or its query, so only its host stays. */
  private static String quote(String output) {
    List<String> lines =
        output
            .lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty() && !line.startsWith("Looking in"))
            .toList();
    String last =
        String.join(" ", lines.subList(Math.max(0, lines.size() - QUOTED_LINES), lines.size()));
    String hostsOnly =
        last.replaceAll("(\\w+://)(?:\\S*@)?([^\\s/?#]*)\\S*", "$1$2")
            .replaceAll("(url: |': )/\\S*", "$1...");
    return StringUtils.abbreviate(hostsOnly, QUOTED_LENGTH);
  }

  // uv wraps its sentences.
  private static boolean has(Pattern words, String output) {
    return words.matcher(StringUtils.normalizeSpace(output)).find();
  }

  private static Pattern anyOf(String... phrases) {
    return Pattern.compile(String.join("|", phrases), Pattern.CASE_INSENSITIVE);
  }
}
