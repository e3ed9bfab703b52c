package dev.headwater.protocol;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import dev.headwater.failure.Failure;
import dev.headwater.protocol.Message.CatalogMessage;
import dev.headwater.protocol.Message.ConnectionStatusMessage;
import dev.headwater.protocol.Message.ControlMessage;
import dev.headwater.protocol.Message.ErrorTrace;
import dev.headwater.protocol.Message.EstimateTrace;
import dev.headwater.protocol.Message.Level;
import dev.headwater.protocol.Message.LogMessage;
import dev.headwater.protocol.Message.RecordMessage;
import dev.headwater.protocol.Message.SpecMessage;
import dev.headwater.protocol.Message.StateMessage;
import dev.headwater.protocol.Message.Status;
import dev.headwater.protocol.Message.StatusTrace;
import dev.headwater.protocol.Message.UnknownMessage;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads any connector's messages. It refuses only a record or a state that it cannot understand,
 * since passing over those would lose rows.
 */
public final class MessageReader {
  private static final Set<String> RECORD_FIELDS =
      Set.of("stream", "namespace", "data", "emitted_at");

  private MessageReader() {}

  /**
   * Reads one line, or returns null if it is not a JSON object.
   *
   * @param sender such as "source", for errors
   */
  public static @Nullable Message read(byte[] line, String sender) {
    Map<String, @Nullable Object> json;
    try (JsonParser parser = Json.FACTORY.createParser(line)) {
      parser.nextToken();
      json = Values.asObject(Json.read(parser));
      Json.requireEnd(parser);
    } catch (IOException notJson) {
      return null;
    }
    if (json == null) {
      return null;
    }
    Message known =
        switch (text(json, "type")) {
          case "RECORD" -> record(part(json, "record"), sender);
          case "STATE" -> state(part(json, "state"));
          case "LOG" -> log(part(json, "log"));
          case "TRACE" -> trace(part(json, "trace"));
          case "CONTROL" -> control(part(json, "control"));
          case "SPEC" -> spec(part(json, "spec"));
          case "CATALOG" -> catalog(part(json, "catalog"));
          case "CONNECTION_STATUS" -> connectionStatus(part(json, "connectionStatus"));
          default -> null;
        };
    return known == null ? new UnknownMessage(json) : known;
  }

  private static Message record(Map<String, @Nullable Object> record, String sender) {
    StreamId stream = StreamId.in(record, "stream");
    Map<String, @Nullable Object> data = Values.asObject(record.get("data"));
    if (data == null) {
      throw Failure.system(
          null, "the %s sent a record of %s whose data is not an object".formatted(sender, stream));
    }
    long emittedAt = time(record);
    record.keySet().removeAll(RECORD_FIELDS);
    return new RecordMessage(stream, data, emittedAt, record);
  }

  private static Message state(Map<String, @Nullable Object> state) {
    return new StateMessage(
        Checkpoint.read(state),
        state.get("id") instanceof Long id ? id : null,
        part(state, "sourceStats").get("recordCount") instanceof Number count
            ? count.longValue()
            : 0);
  }

  private static Message log(Map<String, @Nullable Object> log) {
    return new LogMessage(
        requireNonNullElse(constant(Level.values(), log.get("level")), Level.DEBUG),
        text(log, "message"),
        text(log, "stack_trace"));
  }

  private static @Nullable Message trace(Map<String, @Nullable Object> trace) {
    if (text(trace, "type").equals("ERROR") || trace.get("error") instanceof Map) {
      return error(part(trace, "error"), time(trace));
    }
    Map<String, @Nullable Object> estimate = part(trace, "estimate");
    if (estimate.get("row_estimate") instanceof Number records) {
      return new EstimateTrace(StreamId.in(estimate, "name"), records.longValue(), time(trace));
    }
    Map<String, @Nullable Object> body = part(trace, "stream_status");
    Status status = constant(Status.values(), body.get("status"));
    return status == null
        ? null
        : new StatusTrace(StreamId.in(body.get("stream_descriptor"), "name"), status, time(trace));
  }

  private static Message error(Map<String, @Nullable Object> error, long emittedAt) {
    Object stream = error.get("stream_descriptor");
    return new ErrorTrace(
        stream == null ? null : StreamId.in(stream, "name"),
        requireNonNullElse(
            constant(Failure.Kind.values(), error.get("failure_type")), Failure.Kind.SYSTEM_ERROR),
        text(error, "message"),
        text(error, "internal_message"),
        text(error, "stack_trace"),
        emittedAt);
  }

  private static @Nullable Message control(Map<String, @Nullable Object> control) {
    Map<String, @Nullable Object> config =
        Values.asObject(part(control, "connectorConfig").get("config"));
    return config == null ? null : new ControlMessage(config, time(control));
  }

  private static Message spec(Map<String, @Nullable Object> spec) {
    return new SpecMessage(
        part(spec, "connectionSpecification"),
        text(spec, "documentationUrl"),
        Values.asObject(spec.get("advanced_auth")));
  }

  private static Message catalog(Map<String, @Nullable Object> catalog) {
    return new CatalogMessage(
        Values.listOrEmpty(catalog.get("streams")).stream()
            .map(stream -> new OfferedStream(Values.objectOrEmpty(stream)))
            .toList());
  }

  private static Message connectionStatus(Map<String, @Nullable Object> status) {
    return new ConnectionStatusMessage(
        text(status, "status").equals("SUCCEEDED"), text(status, "message"));
  }

  private static Map<String, @Nullable Object> part(
      Map<String, @Nullable Object> object, String key) {
    return Values.objectOrEmpty(object.get(key));
  }

  private static String text(Map<String, @Nullable Object> object, String key) {
    return object.get(key) instanceof String text ? text : "";
  }

  private static long time(Map<String, @Nullable Object> object) {
    return object.get("emitted_at") instanceof Number time ? time.longValue() : -1;
  }

  private static <T extends Enum<T>> @Nullable T constant(T[] constants, @Nullable Object name) {
    for (T constant : constants) {
      if (constant.toString().equals(name)) {
        return constant;
      }
    }
    return null;
  }
}
