package dev.headwater.tools.publish;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that Jib needs to make an image, as data that can go to another process.
 *
 * @param base null to start from nothing
 * @param architectures those of Linux to build for
 * @param tar the file to write, or null to push
 * @param properties the caller's system properties, which may hold a proxy's password
 */
record JibJob(
    @Nullable Image base,
    List<String> architectures,
    List<Layer.Staged> layers,
    Map<String, String> labels,
    Image target,
    @Nullable Path tar,
    Path baseCache,
    Map<String, String> properties) {
  /** An image in a registry. The user name and the password are null if it needs no login. */
  record Image(
      String name, boolean plainHttp, @Nullable String username, @Nullable String password) {
    @Override
    public String toString() {
      return name;
    }
  }

  /** Leaves out the properties. */
  @Override
  public String toString() {
    return "JibJob for " + target;
  }
}
