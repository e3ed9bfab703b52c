package dev.headwater.server.reads;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.RunApi.ReadLimits;
import dev.headwater.server.api.RunApi.RunRequest;
import dev.headwater.server.api.RunApi.TestReadRequest;
import dev.headwater.server.api.RunEvent;
import dev.headwater.server.recorded.ReadRecorder;
import dev.headwater.server.recorded.RecentReads;
import dev.headwater.server.runs.EditorInput;
import dev.headwater.server.runs.RunInput;
import dev.headwater.server.runs.RunPool;
import dev.headwater.server.workspace.Environments;
import dev.headwater.server.workspace.PythonGate;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Multi;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestStreamElementType;

/** Runs the text in the editor with a connector's test values. */
@Path("/api")
@Blocking
public class ReadRoutes {
  private static final String NDJSON = "application/x-ndjson";
  private static final String EVENTS = "One event a line. Closing the connection cancels the run.";

  private final Environments environments;
  private final RunPool pool;
  private final RecentReads reads;
  private final PythonGate python;

  ReadRoutes(Environments environments, RunPool pool, RecentReads reads, PythonGate python) {
    this.environments = environments;
    this.pool = pool;
    this.reads = reads;
    this.python = python;
  }

  @POST
  @Path("connectors/{name}/read")
  @Produces(NDJSON)
  @RestStreamElementType(MediaType.APPLICATION_JSON)
  @Operation(summary = "Run a test read")
  @APIResponseSchema(value = RunEvent.class, responseDescription = EVENTS)
  public Multi<RunEvent> read(@RestPath String name, TestReadRequest request) {
    return startRead(name, request, false);
  }

  @POST
  @Path("connectors/{name}/replay")
  @Produces(NDJSON)
  @RestStreamElementType(MediaType.APPLICATION_JSON)
  @Operation(summary = "Run a test read offline, on the latest one's responses or a saved test's")
  @APIResponseSchema(value = RunEvent.class, responseDescription = EVENTS)
  public Multi<RunEvent> replay(@RestPath String name, TestReadRequest request) {
    return startRead(name, request, true);
  }

  @POST
  @Path("connectors/{name}/check")
  @Produces(NDJSON)
  @RestStreamElementType(MediaType.APPLICATION_JSON)
  @Operation(summary = "Test the values of an environment against the API")
  @APIResponseSchema(value = RunEvent.class, responseDescription = EVENTS)
  public Multi<RunEvent> check(@RestPath String name, RunRequest request) {
    return inspect(name, request, Execution::check);
  }

  @POST
  @Path("connectors/{name}/discover")
  @Produces(NDJSON)
  @RestStreamElementType(MediaType.APPLICATION_JSON)
  @Operation(summary = "List the streams and their schemas")
  @APIResponseSchema(value = RunEvent.class, responseDescription = EVENTS)
  public Multi<RunEvent> discover(@RestPath String name, RunRequest request) {
    return inspect(name, request, Execution::discover);
  }

  @DELETE
  @Path("runs/{id}")
  @Operation(summary = "Cancel a run, which then sends its summaries and ends")
  public void cancelRun(@RestPath String id) {
    pool.cancel(id);
  }

  private Multi<RunEvent> startRead(String name, TestReadRequest request, boolean offline) {
    ReadLimits limits = requireNonNullElse(request.limits(), ReadLimits.DEFAULT);
    ApiException.requireWithin("records", limits.records(), ReadLimits.HIGHEST.records());
    ApiException.requireWithin("pages", limits.pages(), ReadLimits.HIGHEST.pages());
    ApiException.requireWithin("slices", limits.slices(), ReadLimits.HIGHEST.slices());
    List<String> streams = requireNonNullElse(request.streams(), List.of());
    String state = requireNonNullElse(request.state(), "");
    Map<String, String> own = requireNonNullElse(request.streamStates(), Map.of());
    EditorInput input =
        EditorInput.of(
            environments,
            name,
            request.environment(),
            python.toRun(name, request.components()),
            request.text());
    ReadRecorder recorder = offline ? reads.replay(input, streams) : reads.live(input, streams);
    return start(
        input,
        execution ->
            execution.read(
                streams, limits, () -> StartingStates.read(streams, state, own), recorder));
  }

  private Multi<RunEvent> inspect(
      String name, RunRequest request, BiConsumer<Execution, ReadRecorder> action) {
    EditorInput input =
        EditorInput.of(
            environments,
            name,
            request.environment(),
            python.toRun(name, request.components()),
            request.text());
    ReadRecorder recorder =
        Boolean.TRUE.equals(request.offline()) ? reads.offline(input) : ReadRecorder.NONE;
    return start(input, execution -> action.accept(execution, recorder));
  }

  private Multi<RunEvent> start(RunInput input, Consumer<Execution> action) {
    return pool.<RunEvent>stream(
        RunOutput::sizeOf,
        (run, events) -> action.accept(new Execution(input, run, events::accept)));
  }
}
