package dev.headwater.server.airbyte;

import dev.headwater.engine.GeneratedStream;
import dev.headwater.failure.Failure;
import dev.headwater.inspect.Manifests;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.RunApi.MessageKind;
import dev.headwater.server.api.RunApi.ReadLimits;
import dev.headwater.server.api.RunEvent;
import dev.headwater.server.editing.ManifestFile;
import dev.headwater.server.guard.BearerTokens;
import dev.headwater.server.guard.ServerSettings;
import dev.headwater.server.runs.Execution;
import dev.headwater.server.runs.RunAction;
import dev.headwater.server.runs.RunPool;
import dev.headwater.server.workspace.Workspace;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Answers the calls of Airbyte's manifest server. A call brings its own config and stores nothing.
 */
@Singleton
public final class ManifestServer {
  /** A status and a JSON body. */
  public record Reply(int status, String json) {}

  private final ServerSettings settings;
  private final RunPool pool;
  private final ManifestFile file;

  ManifestServer(ServerSettings settings, RunPool pool, Workspace workspace) {
    this.settings = settings;
    this.pool = pool;
    this.file = workspace.nowhere();
  }

  public Reply answer(String operation, @Nullable String authorization, String body) {
    String secret = settings.jwtSecret();
    if (secret != null && !BearerTokens.isSigned(authorization, secret)) {
      return refusal(401, "This needs a bearer token: an unexpired JWT, signed with HS256.");
    }
    try {
      Object answer =
          switch (operation) {
            case "test_read" -> testRead(new ManifestCall(file, body));
            case "check" -> check(new ManifestCall(file, body));
            case "discover" -> discover(new ManifestCall(file, body));
            case "resolve" -> Values.objectOf("manifest", resolve(new ManifestCall(file, body)));
            case "full_resolve" -> fullResolve(new ManifestCall(file, body));
            default -> throw ApiException.notFound("There is no operation \"" + operation + "\".");
          };
      return new Reply(200, Json.print(answer));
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
    StreamRead read = new StreamRead();
    run(call, new RunAction.Read(List.of(call.streamName()), limits, call.state()))
        .forEach(read::add);
    return read.toJson(call.configUpdate());
  }

  private Object check(ManifestCall call) {
    String failure = failureIn(run(call, new RunAction.Check()));
    Map<String, @Nullable Object> answer = Values.objectOf("success", failure == null);
    answer.put("message", failure);
    return answer;
  }

  private Object discover(ManifestCall call) {
    List<RunEvent> events = run(call, new RunAction.Discover());
    for (RunEvent event : events) {
      if (event instanceof RunEvent.MessageEvent message && message.kind() == MessageKind.CATALOG) {
        return Values.objectOf("catalog", StreamRead.parse(message.line()).get("catalog"));
      }
    }
    throw ApiException.invalid("Error discovering streams: " + failureIn(events));
  }

  private static Map<String, @Nullable Object> resolve(ManifestCall call) {
    call.file().load(call.document());
    return Manifests.withParametersFilled(Manifests.resolve(call.document()), false);
  }

  private Object fullResolve(ManifestCall call) {
    int limit = call.limit("stream_limit", 100, 100);
    List<GeneratedStream> generated = new ArrayList<>();
    String failure = failureIn(run(call, new RunAction.Generate(generated::addAll)));
    if (failure != null) {
      throw ApiException.invalid("Error generating streams: " + failure);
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
                Manifests.withParametersFilled(stream.definition(), usesParentParameters(manifest, stream.dynamicStreamName()))));
      }
    }
    manifest.put("streams", streams);
    return Values.objectOf("manifest", manifest);
  }

  private static boolean usesParentParameters(
      Map<String, @Nullable Object> manifest, String dynamicStream) {
    List<@Nullable Object> declared = Values.listOrEmpty(manifest.get("dynamic_streams"));
    for (int i = 0; i < declared.size(); i++) {
      Map<String, @Nullable Object> entry = Values.objectOrEmpty(declared.get(i));
      if (dynamicStream.equals(entry.getOrDefault("name", "dynamic_stream_" + i))) {
        return !Boolean.FALSE.equals(entry.get("use_parent_parameters"));
      }
    }
    return true;
  }

  private static Object madeBy(@Nullable String dynamicStream, @Nullable Object stream) {
    Map<String, @Nullable Object> marked = new LinkedHashMap<>(Values.objectOrEmpty(stream));
    marked.put("dynamic_stream_name", dynamicStream);
    return marked;
  }

  /** A call at fault is refused here, since what goes wrong in a run is part of its answer. */
  private List<RunEvent> run(ManifestCall call, RunAction action) {
    call.config();
    call.file().load(call.document());
    List<RunEvent> events = new ArrayList<>();
    Execution.run(call, action, pool.start(), events::add);
    return events;
  }

  private static @Nullable String failureIn(List<RunEvent> events) {
    return events.stream()
        .filter(RunEvent.FailureEvent.class::isInstance)
        .map(event -> ((RunEvent.FailureEvent) event).message())
        .findFirst()
        .orElse(null);
  }

  private static Reply refusal(int status, Object detail) {
    return new Reply(status, Json.print(Map.of("detail", detail)));
  }
}
