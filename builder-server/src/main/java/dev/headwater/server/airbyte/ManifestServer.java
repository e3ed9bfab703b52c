package dev.headwater.server.airbyte;

import dev.headwater.engine.GeneratedStream;
import dev.headwater.failure.Failure;
import dev.headwater.inspect.Manifests;
import dev.headwater.protocol.Message;
import dev.headwater.protocol.MessageWriter;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.RunApi.ReadLimits;
import dev.headwater.server.api.RunEvent;
import dev.headwater.server.editing.ManifestFile;
import dev.headwater.server.guard.BearerTokens;
import dev.headwater.server.guard.ServerSettings;
import dev.headwater.server.runs.Execution;
import dev.headwater.server.runs.RunAction;
import dev.headwater.server.runs.RunObserver;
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
  public record Answer(int status, String json) {}

  private final ServerSettings settings;
  private final RunPool pool;
  private final ManifestFile file;

  ManifestServer(ServerSettings settings, RunPool pool, Workspace workspace) {
    this.settings = settings;
    this.pool = pool;
    this.file = workspace.nowhere();
  }

  public Answer answer(String operation, @Nullable String authorization, String body) {
    String secret = settings.jwtSecret();
    if (secret != null && !BearerTokens.isSigned(authorization, secret)) {
      return refusal(401, "This needs a bearer token: an unexpired JWT, signed with HS256.");
    }
    try {
      Object json =
          switch (operation) {
            case "test_read" -> testRead(new ManifestCall(file, body));
            case "check" -> check(new ManifestCall(file, body));
            case "discover" -> discover(new ManifestCall(file, body));
            case "resolve" -> Values.objectOf("manifest", resolve(new ManifestCall(file, body)));
            case "full_resolve" -> fullResolve(new ManifestCall(file, body));
            default -> throw ApiException.notFound("There is no operation \"" + operation + "\".");
          };
      return new Answer(200, Json.print(json));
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
    run(call, new RunAction.Read(List.of(call.streamName()), limits, call.state()), read);
    return read.toJson(call.configUpdate());
  }

  private Object check(ManifestCall call) {
    String failure = run(call, new RunAction.CheckConfig(), new FailureOrCatalog()).failure;
    Map<String, @Nullable Object> answer = Values.objectOf("success", failure == null);
    answer.put("message", failure);
    return answer;
  }

  private Object discover(ManifestCall call) {
    FailureOrCatalog result = run(call, new RunAction.Discover(), new FailureOrCatalog());
    if (result.catalog == null) {
      throw ApiException.invalid("Error discovering streams: " + result.failure);
    }
    return Values.objectOf("catalog", result.catalog);
  }

  private static Map<String, @Nullable Object> resolve(ManifestCall call) {
    call.file().load(call.document());
    return Manifests.withParametersFilled(Manifests.resolve(call.document()), false);
  }

  private Object fullResolve(ManifestCall call) {
    int limit = call.limit("stream_limit", 100, 100);
    List<GeneratedStream> generated = new ArrayList<>();
    String failure =
        run(call, new RunAction.Generate(generated::addAll), new FailureOrCatalog()).failure;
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
                Manifests.withParametersFilled(
                    stream.definition(),
                    usesParentParameters(manifest, stream.dynamicStreamName()))));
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
  private <T extends RunObserver> T run(ManifestCall call, RunAction action, T observer) {
    call.config();
    call.file().load(call.document());
    Execution.run(call, action, pool.start(), observer);
    return observer;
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

  private static Answer refusal(int status, Object detail) {
    return new Answer(status, Json.print(Map.of("detail", detail)));
  }
}
