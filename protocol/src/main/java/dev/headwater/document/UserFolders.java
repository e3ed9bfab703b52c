package dev.headwater.document;

import java.nio.file.Path;
import java.util.Map;

/** A user's folders, as the environment variables name them. They need not exist. */
public final class UserFolders {
  private UserFolders() {}

  /** For a user who has none, as in a container, it is a path under which nothing can lie. */
  public static Path home(Map<String, String> variables) {
    String named = variables.getOrDefault("HOME", "");
    Path known = Path.of(System.getProperty("user.home"));
    if (!named.isEmpty()) {
      return Path.of(named);
    }
    return known.isAbsolute() ? known : Path.of("/dev/null");
  }

  /** Headwater's part of the user's cache, which the launcher uses too. */
  public static Path cache(Map<String, String> variables) {
    String named = variables.getOrDefault("XDG_CACHE_HOME", "");
    Path caches = named.isEmpty() ? home(variables).resolve(".cache") : Path.of(named);
    return caches.resolve("headwater").toAbsolutePath();
  }
}
