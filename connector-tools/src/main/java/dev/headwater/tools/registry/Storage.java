package dev.headwater.tools.registry;

import org.jspecify.annotations.Nullable;

/** How a registry keeps its files. It is given only names and versions that are safe in a path. */
interface Storage {
  int MAX_FILE_BYTES = 16 << 20;

  String location();

  Listing list(boolean fresh);

  /** Null if there is no such connector. */
  @Nullable Metadata latest(String name, boolean fresh);

  /** That version's own, since the licence, the language and the CDK change over time. */
  Metadata metadata(Metadata latest, String version);

  Content manifest(ListedConnector connector);

  /** Its components.py, or null if it has none. */
  @Nullable Content code(ListedConnector connector);
}
