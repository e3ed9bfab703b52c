package dev.headwater.tools.registry;

import dev.headwater.failure.Failure;
import java.lang.module.ModuleDescriptor;
import java.util.Locale;
import java.util.regex.Pattern;

/** Connectors' names and versions, which become parts of paths and URLs. */
final class Names {
  static final String PREFIX = "source-";

  private static final Pattern SOURCE = Pattern.compile(PREFIX + "[a-z0-9][a-z0-9_-]{0,56}");
  private static final Pattern VERSION =
      Pattern.compile("\\d{1,9}\\.\\d{1,9}\\.\\d{1,9}(-[A-Za-z0-9]+([.-][A-Za-z0-9]+){0,8})?");

  private Names() {}

  /** Takes "Jira", "source-jira" and the image's name "airbyte/source-jira" alike. */
  static String source(String given) {
    String name = given.strip().toLowerCase(Locale.ROOT).replaceFirst("^airbyte/", "");
    return name.startsWith(PREFIX) ? name : PREFIX + name;
  }

  static boolean isSource(String name) {
    return SOURCE.matcher(name).matches();
  }

  static boolean isVersion(String version) {
    return VERSION.matcher(version).matches();
  }

  static String version(String given) {
    String version = given.replaceFirst("^v", "");
    if (!isVersion(version)) {
      throw Failure.config(
          null, "\"" + given + "\" is no version; give all three numbers, as in 1.4.0");
    }
    return version;
  }

  static boolean isLater(String version, String other) {
    return ModuleDescriptor.Version.parse(version).compareTo(ModuleDescriptor.Version.parse(other))
        > 0;
  }
}
