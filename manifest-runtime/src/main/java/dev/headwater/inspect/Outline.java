package dev.headwater.inspect;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.engine.Manifest;
import dev.headwater.manifest.References;
import dev.headwater.run.Run;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * What a manifest promises its users, as far as it says without a config or a request.
 *
 * @param document the manifest, with its references resolved
 * @param schemaFiles the files that the streams' schemas came from
 */
public record Outline(Node document, Map<String, StreamOutline> streams, Set<Path> schemaFiles) {
  /** Needs none of the manifest's plug-ins. */
  public static Outline read(Path file) {
    Node written = Documents.read(file, "manifest");
    return of(written, Manifest.load(withoutConfigRules(written)), streams -> {});
  }

  /** Outlines a manifest that was loaded from this document, and fails if a stream cannot run. */
  public static Outline ofRunnable(Node written, Manifest manifest) {
    return of(written, manifest, StreamOutlines::bindAll);
  }

  private static Outline of(Node written, Manifest manifest, Consumer<StreamOutlines> check) {
    try (Run run = Run.offline(manifest.written())) {
      StreamOutlines streams = new StreamOutlines(manifest, run.context());
      check.accept(streams);
      return new Outline(
          References.resolve(written), streams.byName(), run.schemaFiles().filesRead());
    }
  }

  // They are the one part outside the streams that may need a plug-in.
  private static Node withoutConfigRules(Node document) {
    if (!(document instanceof Node.Mapping root && root.get("spec") instanceof Node.Mapping spec)) {
      return document;
    }
    Map<String, Node> rest = new LinkedHashMap<>(spec.entries());
    rest.remove("config_normalization_rules");
    Map<String, Node> entries = new LinkedHashMap<>(root.entries());
    entries.put("spec", new Node.Mapping(rest, spec.location()));
    return new Node.Mapping(entries, root.location());
  }

  public Node spec() {
    return requireNonNullElse(document.get("spec"), Node.of(Map.of(), document.location()));
  }
}
