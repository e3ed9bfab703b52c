package dev.headwater.server.publishing;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.engine.PluginSet;
import dev.headwater.engine.PythonCode;
import dev.headwater.failure.Cancellation;
import dev.headwater.failure.Failure;
import dev.headwater.server.api.ApiError;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.ErrorCode;
import dev.headwater.server.api.PublishApi.PlanRequest;
import dev.headwater.server.api.PublishApi.PlannedChange;
import dev.headwater.server.api.PublishApi.PublishEvent;
import dev.headwater.server.api.PublishApi.PublishPlan;
import dev.headwater.server.api.PublishApi.PublishRequest;
import dev.headwater.server.api.PublishApi.PublishedImage;
import dev.headwater.server.workspace.ManifestFile;
import dev.headwater.server.workspace.ManifestStore;
import dev.headwater.server.workspace.PythonGate;
import dev.headwater.server.workspace.Workspace;
import dev.headwater.tools.diff.Diff;
import dev.headwater.tools.publish.Publication;
import dev.headwater.tools.publish.PublishError;
import dev.headwater.tools.publish.PublishListener;
import dev.headwater.tools.publish.Publisher;
import dev.headwater.tools.publish.Publisher.Published;
import dev.headwater.tools.publish.ReleasePlan;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.operators.multi.processors.UnicastProcessor;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestStreamElementType;
import org.jspecify.annotations.Nullable;

/** Publishes connectors, one at a time, with the registry logins of whoever started the server. */
@Path("/api")
public class PublishRoutes {
  private final Workspace workspace;
  private final ManifestStore manifests;
  private final PythonGate python;
  private final ScheduledExecutorService executor;
  private final Semaphore turn = new Semaphore(1);

  PublishRoutes(
      Workspace workspace,
      ManifestStore manifests,
      PythonGate python,
      ScheduledExecutorService executor) {
    this.workspace = workspace;
    this.manifests = manifests;
    this.python = python;
    this.executor = executor;
  }

  @POST
  @Path("connectors/{name}/plan")
  @Operation(summary = "Compare the saved manifest with the last published version")
  public PublishPlan plan(@RestPath String name, PlanRequest request) {
    Publication publication =
        publicationOf(
            name,
            python.toInspect(name, null).plugins(),
            new PublishRequest(request.image(), null, request.insecure(), false, false, null));
    ReleasePlan plan;
    try {
      plan = Publisher.plan(publication);
    } catch (Failure refused) {
      String message = workspace.file(name).messageOf(refused);
      throw new ApiException(
          new ApiError(ErrorCode.INVALID, message, null, null, causeOf(refused)));
    }
    Diff diff = plan.diff();
    List<PlannedChange> changes =
        diff == null
            ? null
            : diff.changes().stream()
                .map(
                    change ->
                        new PlannedChange(
                            change.step().toString(), change.subject(), change.message()))
                .toList();
    return new PublishPlan(
        plan.versions(),
        plan.previous(),
        changes,
        plan.suggested(),
        plan.taken(),
        plan.breaking(),
        plan.warnings(),
        plan.fingerprint());
  }

  @POST
  @Path("connectors/{name}/publish")
  @Blocking
  @Produces("application/x-ndjson")
  @RestStreamElementType(MediaType.APPLICATION_JSON)
  @Operation(summary = "Build an image of the saved manifest, and push it")
  @APIResponseSchema(
      value = PublishEvent.class,
      responseDescription =
          "One event a line. Closing the connection cancels what is not yet pushed.")
  public Multi<PublishEvent> publish(@RestPath String name, PublishRequest request) {
    Publication publication = publicationOf(name, python.toRun(name, null).plugins(), request);
    ManifestFile file = workspace.file(name);
    if (!turn.tryAcquire()) {
      throw new ApiException(
          ErrorCode.BUSY, "Another image is being published. Wait for it to finish.");
    }
    UnicastProcessor<PublishEvent> events = UnicastProcessor.create();
    Cancellation worker = new Cancellation();
    executor.execute(
        () -> {
          PublishEvent last;
          try {
            worker.enter();
            last = push(publication, file, events::onNext);
          } finally {
            worker.leave();
            turn.release();
          }
          events.onNext(last);
          events.onComplete();
        });
    return events.onCancellation().invoke(worker::request);
  }

  /** Returns the last event. */
  private static PublishEvent push(
      Publication publication, ManifestFile file, Consumer<PublishEvent> events) {
    try {
      Published done = Publisher.publish(publication, new Reporting(events));
      var image =
          new PublishedImage(done.repository(), done.tag(), done.digest(), done.platforms());
      return PublishEvent.ofImage(image);
    } catch (Failure refused) {
      return PublishEvent.ofError(file.messageOf(refused), causeOf(refused));
    } catch (InterruptedException cancelled) {
      return PublishEvent.ofError("Publishing was cancelled.", null);
    } catch (RuntimeException | LinkageError broken) {
      Logger.getLogger(PublishRoutes.class).error("Publishing failed", broken);
      return PublishEvent.ofError(
          "Headwater failed unexpectedly. The server's output has the details.", null);
    }
  }

  private static @Nullable String causeOf(Failure failure) {
    return failure.code() instanceof PublishError error ? error.name() : null;
  }

  private Publication publicationOf(String name, PluginSet allowed, PublishRequest request) {
    // A caller could send the server's registry password to any host, past the address rule.
    if (workspace.settings().token() != null) {
      throw new ApiException(
          ErrorCode.FORBIDDEN,
          "A shared server does not publish. Export the connector, and run headwater publish with your own registry login.");
    }
    boolean needsPlugins = manifests.read(name).text().contains("class_name");
    // The jars are loaded anew, since the image gets them as they are now.
    PluginSet jars = needsPlugins ? PluginSet.load(allowed.jars()) : PluginSet.NONE;
    PythonCode code = allowed.python();
    return new Publication(
        workspace.file(name).path(),
        code == null ? jars.withoutPython(allowed.whyNoPython()) : jars.withPython(code),
        false,
        request.image(),
        requireNonNullElse(request.base(), Publication.DEFAULT_BASE),
        null,
        request.insecure(),
        request.force(),
        request.allowBreaking(),
        request.reviewed(),
        false,
        System.getenv());
  }

  private static final class Reporting implements PublishListener {
    private final Consumer<PublishEvent> events;
    private int reported;

    Reporting(Consumer<PublishEvent> events) {
      this.events = events;
    }

    @Override
    public synchronized void planned(ReleasePlan plan) {
      plan.warnings().forEach(this::warned);
    }

    @Override
    public synchronized void warned(String warning) {
      events.accept(PublishEvent.ofWarning(warning));
    }

    @Override
    public synchronized void started(String step) {
      events.accept(PublishEvent.ofStep(step));
    }

    @Override
    public synchronized void advanced(double share) {
      int percent = (int) (share * 100);
      if (percent > reported) {
        reported = percent;
        events.accept(PublishEvent.ofPercent(percent));
      }
    }
  }
}
