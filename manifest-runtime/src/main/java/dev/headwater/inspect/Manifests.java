package dev.headwater.inspect;

import dev.headwater.config.SchemaValidation;
import dev.headwater.document.Node;
import dev.headwater.failure.Location;
import dev.headwater.manifest.References;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The manifest format, and manifests as plain documents. */
public final class Manifests {
  private Manifests() {}

  /** The format's JSON Schema. */
  public static Map<String, Object> jsonSchema() {
    return new ManifestSchema().build();
  }

  /** Whether a value is valid under a schema of a manifest. Fails if that cannot be used. */
  public static boolean fits(
      @Nullable Object value, Map<String, @Nullable Object> schema, Location writtenAt) {
    return SchemaValidation.allows(value, schema, writtenAt);
  }

  /** The document with each reference replaced by what it names. Fails at the first broken one. */
  public static Node resolve(Node document) {
    return References.resolve(document);
  }

  /** The node that a value refers to, as it is written. Null for a broken reference or none. */
  public static @Nullable Node referenceTarget(Node document, Node value) {
    return References.target(document, value);
  }

  /**
   * A copy of a resolved manifest or component for readers that take its fields as they stand. Each
   * component that names its type holds the {@code $parameters} in force there, and the fields that
   * they fill.
   *
   * @param outerWin whether a component's own parameters only add to those around it
   */
  public static Map<String, @Nullable Object> withParametersFilled(
      Node resolved, boolean outerWin) {
    return new ParameterFiller(outerWin).fillComponent(resolved.value(), Map.of());
  }
}
