package dev.headwater.server.airbyte;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.engine.GeneratedStream;
import dev.headwater.failure.Failure;
import dev.headwater.inspect.Manifests;
import dev.headwater.protocol.Message;
import dev.headwater.protocol.MessageWriter;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.RunApi.ReadLimits;
import dev.headwater.server.api.RunEvent;
import dev.headwater.server.guard.BearerTokens;
import dev.headwater.server.guard.ServerSettings;
import dev.headwater.server.reads.Execution;
import dev.headwater.server.reads.RunObserver;
import dev.headwater.server.recorded.ReadRecorder;
import dev.headwater.server.runs.RunPool;
import dev.headwater.server.workspace.ManifestFile;
import dev.headwater.server.workspace.Workspace;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/**
 * Answers the calls of Airbyte's manifest server. A call brings its own config and stores nothing.
 * Airbyte publishes the description of these routes, so ours leaves them out.
 */
@Path("/")
@Produces(MediaType.APPLICATION_JSON)
public class ManifestServerRoutes {
  private final ServerSettings settings;
  private final RunPool pool;
  private final ManifestFile file;

  ManifestServerRoutes(ServerSettings settings, RunPool pool, Workspace workspace) {
    this.settings = settings;
    this.pool = pool;
    this.file = workspace.nowhere();
  }

  @GET
  @Path("health")
  @Operation(hidden = true)
  public Map<String, String> health() {
    return Map.of("status", "ok");
  }

  @GET
  @Path("capabilities")
  @Operation(hidden = true)
  public Map<String, Boolean> capabilities() {
    return Map.of("custom_code_execution", settings.python().forCallers());
  }

  @POST
  @Path("v1/manifest/{operation}")
  @Operation(hidden = true)
  public RestResponse<byte[]> call(
      @RestPath String operation,
      @HeaderParam("Authorization") @Nullable String authorization,
      byte[] body) {
    String secret = settings.jwtSecret();
    if (secret != null && !BearerTokens.isSigned(authorization, secret)) {
      return refusal(401, "This needs a bearer token: an unexpired JWT, signed with HS256.");
    }
    try {
      Function<ManifestCall, Object> handler =
          switch (operation) {
            case "test_read" -> this::testRead;
            case "check" -> this::check;
            case "discover" -> this::discover;
            case "resolve" -> call -> Values.objectOf("manifest", resolve(call));
            case "full_resolve" -> this::fullResolve;
            default -> throw ApiException.notFound("There is no operation \"" + operation + "\".");
          };
      return answer(
          200, handler.apply(new ManifestCall(file, new String(body, UTF_8), settings.python())));
    } catch (ManifestCall.Unprocessable wrong) {
      return refusal(422, wrong.detail());
    } catch (Failure broken) {
      return refusal(400, "Invalid manifest: " + file.messageOf(broken));
    } catch (ApiException refusal) {
      return refusal(refusal.error().code().status(), refusal.error().message());
    }
  }

  private Object testRead(ManifestCall call) {
    ReadLimits limits =
        new ReadLimits(
            call.limit("record_limit", 100, 5_000),
            call.limit("page_limit", 5, 20),
            call.limit("slice_limit", 5, 20));
    String stream = call.streamName();
    String state = call.state();
    StreamRead read = new StreamRead();
    start(call, read).read(List.of(stream), limits, state, ReadRecorder.NONE);
    return read.toJson(call.configUpdate());
  }

  private Object check(ManifestCall call) {
    FailureOrCatalog result = new FailureOrCatalog();
    start(call, result).check(ReadRecorder.NONE);
    Map<String, @Nullable Object> answer = Values.objectOf("success", result.failure == null);
    answer.put("message", result.failure);
    return answer;
  }

  private Object discover(ManifestCall call) {
    FailureOrCatalog result = new FailureOrCatalog();
    start(call, result).discover(ReadRecorder.NONE);
    if (result.catalog == null) {
      throw ApiException.invalid("Error discovering streams: " + result.failure);
    }
    return Values.objectOf("catalog", result.catalog);
  }

  private static Map<String, @Nullable Object> resolve(ManifestCall call) {
    call.requireManifest();
    return Manifests.withParametersFilled(Manifests.resolve(call.document()), false);
  }

  private Object fullResolve(ManifestCall call) {
    int limit = call.limit("stream_limit", 100, 100);
    List<GeneratedStream> generated = new ArrayList<>();
    FailureOrCatalog result = new FailureOrCatalog();
    start(call, result).generate(generated::addAll);
    if (result.failure != null) {
      throw ApiException.invalid("Error generating streams: " + result.failure);
    }
    Map<String, @Nullable Object> manifest = resolve(call);
    List<Object> streams = new ArrayList<>();
    Values.listOrEmpty(manifest.get("streams"))
        .forEach(stream -> streams.add(madeBy(null, stream)));
    Map<String, Integer> counts = new HashMap<>();
    for (GeneratedStream stream : generated) {
      if (counts.merge(stream.dynamicStreamName(), 1, Integer::sum) <= limit) {
        streams.add(
            madeBy(
                stream.dynamicStreamName(),
                Manifests.withParametersFilled(stream.definition(), stream.outerParametersWin())));
      }
    }
    manifest.put("streams", streams);
    return Values.objectOf("manifest", manifest);
  }

  private static Object madeBy(@Nullable String dynamicStream, @Nullable Object stream) {
    Map<String, @Nullable Object> marked = new LinkedHashMap<>(Values.objectOrEmpty(stream));
    marked.put("dynamic_stream_name", dynamicStream);
    return marked;
  }

  /** A call at fault is refused here, since what goes wrong in a run is part of its answer. */
  private Execution start(ManifestCall call, RunObserver observer) {
    call.config();
    call.requireManifest();
    return new Execution(call, pool.start(), observer);
  }

  /** A run's first failure, and its catalog if it has one. */
  private static final class FailureOrCatalog implements RunObserver {
    private @Nullable String failure;
    private @Nullable Object catalog;

    @Override
    public void event(RunEvent event) {
      if (failure == null && event instanceof RunEvent.FailureEvent failed) {
        failure = failed.message();
      }
    }

    @Override
    public void message(Message message) {
      if (message instanceof Message.CatalogMessage) {
        catalog = MessageWriter.toJson(message).get("catalog");
      }
    }
  }

  private static RestResponse<byte[]> refusal(int status, Object detail) {
    return answer(status, Map.of("detail", detail));
  }

  private static RestResponse<byte[]> answer(int status, Object json) {
    return RestResponse.ResponseBuilder.<byte[]>create(status)
        .entity(Json.print(json).getBytes(UTF_8))
        .header("WWW-Authenticate", status == 401 ? "Bearer" : null)
        .build();
  }
}
