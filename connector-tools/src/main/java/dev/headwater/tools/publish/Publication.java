package dev.headwater.tools.publish;

import dev.headwater.engine.PluginSet;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to publish, and where.
 *
 * @param manifest null for the shared image, which takes its manifest from the config
 * @param sourceDatabase whether the image reads a database, and has no manifest
 * @param image the name and tag
 * @param base an image with a JRE, or {@link #LOCAL_BASE}
 * @param tar a file to write instead of pushing
 * @param insecure whether a registry may be spoken to over plain HTTP
 * @param force whether a published version may be replaced
 * @param allowBreaking whether a breaking change may go out without a major step
 * @param reviewed the fingerprint of a plan that was agreed to, which must still hold
 * @param reproducible whether a local base goes without the start-up archive
 * @param environment the variables that name credentials, proxies and the cache
 */
public record Publication(
    @Nullable Path manifest,
    PluginSet plugins,
    boolean sourceDatabase,
    String image,
    String base,
    @Nullable Path tar,
    boolean insecure,
    boolean force,
    boolean allowBreaking,
    @Nullable String reviewed,
    boolean reproducible,
    Map<String, String> environment) {
  public static final String DEFAULT_BASE = "eclipse-temurin:17.0.20_8-jre-noble";
  public static final String LOCAL_BASE = "local";

  /** Leaves out the environment, which may hold a password. */
  @Override
  public String toString() {
    return "Publication of " + image;
  }
}
