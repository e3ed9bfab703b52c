package dev.headwater.document;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import java.util.function.Consumer;

/** What a document is checked for while it is read, be it YAML or JSON: size and duplicate keys. */
final class DocumentChecks {
  private static final int MAX_NODES = 1_000_000;

  private final Consumer<Failure> warnings;
  private long nodes;

  DocumentChecks(Consumer<Failure> warnings) {
    this.warnings = warnings;
  }

  void count(int added, int depth, Location location) {
    nodes += added;
    if (depth > Documents.MAX_DEPTH) {
      throw Documents.tooDeep(location);
    } else if (nodes > MAX_NODES) {
      throw Failure.config(location, "the file has more than " + MAX_NODES + " keys and values");
    }
  }

  /** The last one wins, as it does for Airbyte's runtime, and published manifests have them. */
  void duplicate(String key, Location location, Location first) {
    warnings.accept(
        Failure.config(
            location,
            "duplicate key \"" + key + "\"; this value replaces the one on line " + first.line()));
  }
}
