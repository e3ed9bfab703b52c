package dev.headwater.airbyte;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.engine.Spec;
import dev.headwater.run.FileRecord;
import dev.headwater.run.Listener;
import dev.headwater.run.Problem;
import dev.headwater.streams.Stream;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Builds the protocol's messages. */
public final class Messages {
  private Messages() {}

  public static Map<String, @Nullable Object> spec(Spec spec) {
    Map<String, @Nullable Object> body =
        object("connectionSpecification", spec.connectionSpecification());
    if (!spec.documentationUrl().isEmpty()) {
      body.put("documentationUrl", spec.documentationUrl());
    }
    if (spec.advancedAuth() != null) {
      body.put("advanced_auth", spec.advancedAuth());
    }
    return object("type", "SPEC", "spec", body);
  }

  /** A null problem means success. */
  public static Map<String, @Nullable Object> connectionStatus(@Nullable Problem problem) {
    return object(
        "type",
        "CONNECTION_STATUS",
        "connectionStatus",
        problem == null
            ? object("status", "SUCCEEDED")
            : object("status", "FAILED", "message", problem.message()));
  }

  /**
   * Only a stream with a cursor is called resumable. Airbyte's platform keeps the rows of a failed
   * attempt at such a stream, and cannot be told when a read has to start over.
   */
  public static Map<String, @Nullable Object> catalog(List<Stream.Description> streams) {
    return catalog(streams, stream -> !stream.cursorField().isEmpty());
  }

  /** The catalog for a reader that hears {@link Listener#startedOver}. */
  public static Map<String, @Nullable Object> catalogResumingPages(
      List<Stream.Description> streams) {
    return catalog(streams, Stream.Description::resumable);
  }

  private static Map<String, @Nullable Object> catalog(
      List<Stream.Description> streams, Predicate<Stream.Description> resumable) {
    List<Map<String, @Nullable Object>> entries =
        streams.stream().map(stream -> stream(stream, resumable.test(stream))).toList();
    return object("type", "CATALOG", "catalog", object("streams", entries));
  }

  private static Map<String, @Nullable Object> stream(
      Stream.Description description, boolean resumable) {
    boolean incremental = !description.cursorField().isEmpty();
    Map<String, @Nullable Object> stream =
        object("name", description.name(), "json_schema", description.schema());
    stream.put(
        "supported_sync_modes",
        incremental ? List.of("full_refresh", "incremental") : List.of("full_refresh"));
    if (incremental) {
      stream.put("source_defined_cursor", description.cursorIsFixed());
      stream.put("default_cursor_field", List.of(description.cursorField()));
    }
    if (!description.primaryKey().isEmpty()) {
      stream.put("source_defined_primary_key", description.primaryKey());
    }
    stream.put("is_resumable", resumable);
    if (description.hasFiles()) {
      stream.put("is_file_based", true);
    }
    return stream;
  }

  /** A RECORD line up to its data. Records are many, so their envelope is not built as a value. */
  static byte[] recordStart(String stream) {
    return ("{\"type\":\"RECORD\",\"record\":{\"stream\":" + Json.print(stream) + ",\"data\":")
        .getBytes(UTF_8);
  }

  /** What follows a RECORD's data. */
  static byte[] recordEnd(long now) {
    return (",\"emitted_at\":" + now + "}}\n").getBytes(UTF_8);
  }

  static Map<String, @Nullable Object> fileRecord(String stream, FileRecord file, long now) {
    Map<String, @Nullable Object> body = object("stream", stream, "data", file);
    body.put("emitted_at", now);
    body.put("file_reference", file.reference());
    return object("type", "RECORD", "record", body);
  }

  static Map<String, @Nullable Object> state(
      String stream, Map<String, @Nullable Object> state, long recordCount) {
    Map<String, @Nullable Object> body =
        object(
            "type",
            "STREAM",
            "stream",
            object("stream_descriptor", descriptor(stream), "stream_state", state));
    body.put("sourceStats", object("recordCount", recordCount));
    return object("type", "STATE", "state", body);
  }

  static Map<String, @Nullable Object> log(Listener.Level level, String message) {
    return object("type", "LOG", "log", object("level", level.name(), "message", message));
  }

  static Map<String, @Nullable Object> status(String stream, Listener.Status status, long now) {
    Map<String, @Nullable Object> body =
        object("stream_descriptor", descriptor(stream), "status", status.name());
    if (status == Listener.Status.RATE_LIMITED) {
      body.put("status", Listener.Status.RUNNING.name());
      body.put("reasons", List.of(object("type", status.name())));
    }
    return trace("STREAM_STATUS", body, now);
  }

  static Map<String, @Nullable Object> estimate(String stream, long records, long now) {
    Map<String, @Nullable Object> body = object("name", stream, "type", "STREAM");
    body.put("row_estimate", records);
    // Optional in the protocol, but Airbyte's platform crashes without it.
    body.put("byte_estimate", 0L);
    return trace("ESTIMATE", body, now);
  }

  static Map<String, @Nullable Object> error(String stream, Problem problem, long now) {
    Map<String, @Nullable Object> body =
        object("message", problem.message(), "failure_type", problem.kind().toString());
    if (!problem.stackTrace().isEmpty()) {
      body.put("stack_trace", problem.stackTrace());
    }
    if (!stream.isEmpty()) {
      body.put("stream_descriptor", descriptor(stream));
    }
    return trace("ERROR", body, now);
  }

  static Map<String, @Nullable Object> control(Map<String, @Nullable Object> config, long now) {
    Map<String, @Nullable Object> body = object("type", "CONNECTOR_CONFIG", "emitted_at", now);
    body.put("connectorConfig", object("config", config));
    return object("type", "CONTROL", "control", body);
  }

  private static Map<String, @Nullable Object> trace(
      String type, Map<String, @Nullable Object> body, long now) {
    Map<String, @Nullable Object> trace = object("type", type, "emitted_at", now);
    trace.put(type.toLowerCase(Locale.ROOT), body);
    return object("type", "TRACE", "trace", trace);
  }

  private static Map<String, @Nullable Object> descriptor(String stream) {
    return object("name", stream);
  }

  private static Map<String, @Nullable Object> object(String key, Object value) {
    return Values.objectOf(key, value);
  }

  private static Map<String, @Nullable Object> object(
      String firstKey, Object first, String secondKey, Object second) {
    Map<String, @Nullable Object> object = object(firstKey, first);
    object.put(secondKey, second);
    return object;
  }
}
