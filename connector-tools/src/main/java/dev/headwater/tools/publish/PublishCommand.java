package dev.headwater.tools.publish;

import com.google.common.primitives.Booleans;
import dev.headwater.cli.ComponentOptions;
import dev.headwater.cli.ExitStatus;
import dev.headwater.cli.Shell;
import dev.headwater.cli.StopSignal;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.tools.diff.Diff;
import dev.headwater.tools.publish.Publisher.Published;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Publishes from the command line. */
@Command(name = "publish", description = "Build an image that Airbyte can run, and push it.")
public final class PublishCommand implements Callable<Integer> {
  private final Shell shell;

  @Option(names = "--manifest", order = 1, paramLabel = "FILE", description = "The connector.")
  private @Nullable Path manifest;

  @Option(
      names = "--runtime-only",
      order = 2,
      description = "Instead, build the shared image that takes its manifest from the config.")
  private boolean runtimeOnly;

  @Option(
      names = "--source-database",
      order = 3,
      description = "Instead, build the image that reads PostgreSQL, MySQL and MongoDB.")
  private boolean sourceDatabase;

  @Mixin private ComponentOptions components = new ComponentOptions();

  @Option(
      names = "--image",
      order = 7,
      required = true,
      paramLabel = "NAME:VERSION",
      description = "Such as registry.example/team/source-shop:1.2.0.")
  private String image = "";

  @Option(
      names = "--base",
      order = 8,
      paramLabel = "REF",
      description =
          "An image with a JRE and a shell, or \"local\" for this machine's. By default "
              + Publication.DEFAULT_BASE
              + ".")
  private String base = Publication.DEFAULT_BASE;

  @Option(
      names = "--tar",
      order = 9,
      paramLabel = "FILE",
      description = "Write an archive for docker load or skopeo, and push nothing.")
  private @Nullable Path tar;

  @Option(
      names = "--insecure",
      order = 10,
      description = "Allow a registry that speaks plain HTTP.")
  private boolean insecure;

  @Option(names = "--force", order = 11, description = "Replace a version that is published.")
  private boolean force;

  @Option(
      names = "--allow-breaking",
      order = 12,
      description = "Publish a breaking change without a major step.")
  private boolean allowBreaking;

  @Option(
      names = "--reproducible",
      order = 13,
      description = "Leave out the start-up archive, the one layer that differs between builds.")
  private boolean reproducible;

  public PublishCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() {
    if (Booleans.countTrue(manifest != null, runtimeOnly, sourceDatabase) != 1) {
      shell
          .err()
          .println("error: give one of --manifest FILE, --runtime-only and --source-database");
      return ExitStatus.MISUSED;
    }
    PrintStream out = shell.printer();
    StopSignal signal = new StopSignal();
    try (signal) {
      Published published = Publisher.publish(publication(), new Printer(out, shell.err()));
      out.printf(
          "%s %s for %s%nDigest: %s%n",
          tar == null ? "Published" : "Built",
          image,
          String.join(" and ", published.platforms()),
          published.digest());
      return 0;
    } catch (Failure failure) {
      if (signal.wasReceived()) {
        return ExitStatus.INTERRUPTED;
      }
      shell.err().println("error: " + failure.getMessage() + adviceOn(failure));
      return ExitStatus.FAILED;
    } catch (InterruptedException | Cancelled stopped) {
      return ExitStatus.INTERRUPTED;
    }
  }

  private Publication publication() {
    return new Publication(
        manifest,
        components.load(manifest, shell.environment()),
        sourceDatabase,
        image,
        base,
        tar,
        insecure,
        force,
        allowBreaking,
        null,
        reproducible,
        shell.environment());
  }

  private static String adviceOn(Failure failure) {
    if (!(failure.code() instanceof PublishError error)) {
      return "";
    }
    return switch (error) {
      case PLAIN_HTTP -> "; to send the image and your credentials over plain HTTP, add --insecure";
      case BASE_UNAVAILABLE -> ". On Linux, --base local builds on this machine's Java instead";
      case VERSION_TAKEN -> ", or replace it with --force";
      case BREAKING_CHANGE -> ", or go on with --allow-breaking";
      case PLAN_OUTDATED -> "";
    };
  }

  private record Printer(PrintStream out, PrintStream err) implements PublishListener {
    @Override
    public void planned(ReleasePlan plan) {
      Diff diff = plan.diff();
      if (plan.previous() == null) {
        out.println("There is no earlier version to compare with.");
      } else if (diff != null && diff.changes().isEmpty()) {
        out.println("Nothing in the manifest has changed since " + plan.previous() + ".");
      } else if (diff != null) {
        out.println(
            "Changes since %s, which make a %s step:".formatted(plan.previous(), diff.step()));
        diff.lines().forEach(line -> out.println("  " + line));
      }
      plan.warnings().forEach(this::warned);
    }

    @Override
    public void warned(String warning) {
      err.println("warning: " + warning);
    }

    @Override
    public void started(String step) {
      out.println(step + "...");
    }
  }
}
