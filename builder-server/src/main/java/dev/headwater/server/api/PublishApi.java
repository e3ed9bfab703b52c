package dev.headwater.server.api;

import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** The bodies of the routes that publish a connector's saved manifest as an image. */
public final class PublishApi {
  private static final String IMAGE = "Such as registry.example/team/source-shop:1.2.0.";
  private static final String INSECURE = "Whether a registry may be spoken to over plain HTTP.";

  private PublishApi() {}

  public record PlanRequest(
      @Schema(description = IMAGE) String image,
      @Schema(description = INSECURE) boolean insecure) {}

  @Schema(description = "What a publication would change.")
  public record PublishPlan(
      @Schema(description = "Those in the registry, the newest first.") List<String> versions,
      @Schema(description = "The version that users would come from.") @Nullable String previous,
      @Schema(description = "Since that version. Absent if nothing could be compared.")
          @Nullable List<PlannedChange> changes,
      @Schema(description = "The first free version that is honest about the changes.")
          @Nullable String suggested,
      @Schema(description = "Whether this version is published already.") boolean taken,
      @Schema(description = "Whether it has a breaking change without a major step.")
          boolean breaking,
      List<String> warnings,
      @Schema(description = "Stands for this plan and the files that it was made from.")
          String fingerprint) {}

  public record PlannedChange(
      @Schema(
              description = "The step that it calls for. A major one breaks users.",
              enumeration = {"major", "minor", "patch"})
          String step,
      String subject,
      String message) {}

  public record PublishRequest(
      @Schema(description = IMAGE) String image,
      @Schema(description = "An image with a JRE, or \"local\". By default a pinned Temurin.")
          @Nullable String base,
      @Schema(description = INSECURE) boolean insecure,
      @Schema(description = "Whether a published version may be replaced.") boolean force,
      @Schema(description = "Whether a breaking change may go out without a major step.")
          boolean allowBreaking,
      @Schema(
              description =
                  "The fingerprint of the plan that was agreed to. If that plan no longer holds, nothing is published.")
          @Nullable String reviewed) {}

  @Schema(description = "One line of a publication. The last has published or error.")
  public record PublishEvent(
      @Schema(description = "A step that begins.") @Nullable String step,
      @Schema(description = "How much of the last step is done.") @Nullable Integer percent,
      @Schema(description = "One of the plan's warnings.") @Nullable String warning,
      @Nullable PublishedImage published,
      @Nullable String error,
      @Schema(description = "With an error, what a program can act on, such as PLAN_OUTDATED.")
          @Nullable String cause) {
    public static PublishEvent ofStep(String step) {
      return new PublishEvent(step, null, null, null, null, null);
    }

    public static PublishEvent ofPercent(int percent) {
      return new PublishEvent(null, percent, null, null, null, null);
    }

    public static PublishEvent ofWarning(String warning) {
      return new PublishEvent(null, null, warning, null, null, null);
    }

    public static PublishEvent ofImage(PublishedImage image) {
      return new PublishEvent(null, null, null, image, null, null);
    }

    public static PublishEvent ofError(String error, @Nullable String cause) {
      return new PublishEvent(null, null, null, null, error, cause);
    }
  }

  public record PublishedImage(
      String repository,
      String tag,
      String digest,
      @Schema(description = "Such as linux/amd64.") List<String> platforms) {}
}
