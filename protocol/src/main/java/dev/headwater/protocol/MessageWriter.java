package dev.headwater.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.failure.Failure;
import dev.headwater.protocol.Message.CatalogMessage;
import dev.headwater.protocol.Message.ConnectionStatusMessage;
import dev.headwater.protocol.Message.ControlMessage;
import dev.headwater.protocol.Message.ErrorTrace;
import dev.headwater.protocol.Message.EstimateTrace;
import dev.headwater.protocol.Message.LogMessage;
import dev.headwater.protocol.Message.RecordMessage;
import dev.headwater.protocol.Message.SpecMessage;
import dev.headwater.protocol.Message.StateMessage;
import dev.headwater.protocol.Message.Status;
import dev.headwater.protocol.Message.StatusTrace;
import dev.headwater.protocol.Message.UnknownMessage;
import dev.headwater.value.JsonBuffer;
import dev.headwater.value.Values;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes messages, one a line. Records are batched, and any other message leaves at once with the
 * records before it. For one thread at a time.
 */
public final class MessageWriter {
  // With its last record, a batch still fits a pipe's 64 KB, so one write wakes the reader once.
  private static final int BATCH_BYTES = 56 << 10;
  private static final byte[] RECORD_START =
      "{\"type\":\"RECORD\",\"record\":{\"stream\":".getBytes(UTF_8);
  private static final byte[] BEFORE_DATA = ",\"data\":".getBytes(UTF_8);

  private final OutputStream output;
  private final JsonBuffer batch = new JsonBuffer(2 * BATCH_BYTES);
  private long recordTime = Long.MIN_VALUE;
  private byte[] recordEnd = {};

  public MessageWriter(OutputStream output) {
    this.output = output;
  }

  /** Returns the message's length in bytes. One that cannot be written leaves no part behind. */
  public int write(Message message) throws IOException {
    int length = append(message);
    if (batch.size() >= BATCH_BYTES || !(message instanceof RecordMessage)) {
      flush();
    }
    return length;
  }

  public boolean holdsRecords() {
    return batch.size() > 0;
  }

  public void flush() throws IOException {
    batch.drainTo(output);
    output.flush();
  }

  private int append(Message message) {
    int start = batch.size();
    int wholeLines = start;
    try {
      if (message instanceof RecordMessage record
          && record.extras().isEmpty()
          && record.stream().namespace().isEmpty()) {
        appendPlain(record);
      } else {
        batch.value(toJson(message));
      }
      batch.write('\n');
      wholeLines = batch.size();
      return wholeLines - start - 1;
    } catch (IOException unwritable) {
      throw Failure.system(null, "a message cannot be written as JSON: " + unwritable.getMessage());
    } finally {
      if (wholeLines == start) {
        batch.truncate(start);
      }
    }
  }

  /** Records are many, so the usual envelope is not built as a value. */
  private void appendPlain(RecordMessage record) throws IOException {
    if (record.emittedAt() != recordTime) {
      recordTime = record.emittedAt();
      recordEnd = (",\"emitted_at\":" + recordTime + "}}").getBytes(UTF_8);
    }
    batch.write(RECORD_START);
    batch.value(record.stream().name());
    batch.write(BEFORE_DATA);
    batch.value(record.data());
    batch.write(recordEnd);
  }

  /** The message as a JSON value, which prints as the message's line. */
  public static Map<String, @Nullable Object> toJson(Message message) {
    if (message instanceof RecordMessage record) {
      return typed("RECORD", "record", record(record));
    } else if (message instanceof StateMessage state) {
      return typed("STATE", "state", state(state));
    } else if (message instanceof LogMessage log) {
      return typed("LOG", "log", log(log));
    } else if (message instanceof StatusTrace status) {
      return typed("TRACE", "trace", status(status));
    } else if (message instanceof EstimateTrace estimate) {
      return typed("TRACE", "trace", estimate(estimate));
    } else if (message instanceof ErrorTrace error) {
      return typed("TRACE", "trace", error(error));
    } else if (message instanceof ControlMessage control) {
      Object update = Values.objectOf("config", control.config());
      return typed(
          "CONTROL",
          "control",
          timed("CONNECTOR_CONFIG", control.emittedAt(), "connectorConfig", update));
    } else if (message instanceof SpecMessage spec) {
      return typed("SPEC", "spec", spec(spec));
    } else if (message instanceof CatalogMessage catalog) {
      Object streams = catalog.streams().stream().map(OfferedStream::definition).toList();
      return typed("CATALOG", "catalog", Values.objectOf("streams", streams));
    } else if (message instanceof ConnectionStatusMessage status) {
      return typed("CONNECTION_STATUS", "connectionStatus", connectionStatus(status));
    }
    return ((UnknownMessage) message).json();
  }

  private static Object record(RecordMessage record) {
    Map<String, @Nullable Object> body = record.stream().describe("stream");
    body.put("data", record.data());
    body.put("emitted_at", record.emittedAt());
    body.putAll(record.extras());
    return body;
  }

  private static Object state(StateMessage state) {
    Map<String, @Nullable Object> body = state.checkpoint().asStates().get(0);
    putUnlessAbsent(body, "id", state.id());
    body.put("sourceStats", Values.objectOf("recordCount", state.recordCount()));
    return body;
  }

  private static Object log(LogMessage log) {
    Map<String, @Nullable Object> body = Values.objectOf("level", log.level().name());
    body.put("message", log.message());
    putUnlessAbsent(body, "stack_trace", log.stackTrace());
    return body;
  }

  private static Object status(StatusTrace trace) {
    Map<String, @Nullable Object> body =
        Values.objectOf("stream_descriptor", trace.stream().describe("name"));
    if (trace.status() == Status.RATE_LIMITED) {
      body.put("status", Status.RUNNING.name());
      body.put("reasons", List.of(Values.objectOf("type", trace.status().name())));
    } else {
      body.put("status", trace.status().name());
    }
    return timed("STREAM_STATUS", trace.emittedAt(), "stream_status", body);
  }

  private static Object estimate(EstimateTrace trace) {
    Map<String, @Nullable Object> body = trace.stream().describe("name");
    body.put("type", "STREAM");
    body.put("row_estimate", trace.records());
    // Optional in the protocol, but Airbyte's platform crashes without it.
    body.put("byte_estimate", 0L);
    return timed("ESTIMATE", trace.emittedAt(), "estimate", body);
  }

  private static Object error(ErrorTrace trace) {
    Map<String, @Nullable Object> body = Values.objectOf("message", trace.message());
    putUnlessAbsent(body, "internal_message", trace.internalMessage());
    body.put("failure_type", trace.kind().toString());
    putUnlessAbsent(body, "stack_trace", trace.stackTrace());
    if (trace.stream() != null) {
      body.put("stream_descriptor", trace.stream().describe("name"));
    }
    return timed("ERROR", trace.emittedAt(), "error", body);
  }

  private static Object spec(SpecMessage spec) {
    Map<String, @Nullable Object> body =
        Values.objectOf("connectionSpecification", spec.configSchema());
    putUnlessAbsent(body, "documentationUrl", spec.documentationUrl());
    putUnlessAbsent(body, "advanced_auth", spec.advancedAuth());
    return body;
  }

  private static Object connectionStatus(ConnectionStatusMessage status) {
    Map<String, @Nullable Object> body =
        Values.objectOf("status", status.succeeded() ? "SUCCEEDED" : "FAILED");
    putUnlessAbsent(body, "message", status.message());
    return body;
  }

  static Map<String, @Nullable Object> typed(String type, String key, @Nullable Object body) {
    Map<String, @Nullable Object> object = Values.objectOf("type", type);
    object.put(key, body);
    return object;
  }

  private static Object timed(String type, long emittedAt, String key, Object body) {
    Map<String, @Nullable Object> object = typed(type, "emitted_at", emittedAt);
    object.put(key, body);
    return object;
  }

  private static void putUnlessAbsent(
      Map<String, @Nullable Object> body, String key, @Nullable Object value) {
    if (value != null && !value.equals("")) {
      body.put(key, value);
    }
  }
}
