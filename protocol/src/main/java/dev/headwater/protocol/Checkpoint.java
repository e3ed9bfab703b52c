package dev.headwater.protocol;

import dev.headwater.failure.Failure;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a STATE message says.
 *
 * @param shared the position that all streams share, unless the kind is {@code STREAM}
 * @param streams each named stream's own state
 * @param apart the streams whose states stand beside a {@code GLOBAL} one, and not inside it
 */
public record Checkpoint(
    Kind kind,
    @Nullable Object shared,
    Map<StreamId, @Nullable Object> streams,
    Set<StreamId> apart) {
  /** The protocol's state types. The names are stored. */
  public enum Kind {
    STREAM,
    GLOBAL,
    LEGACY
  }

  public Checkpoint(Kind kind, @Nullable Object shared, Map<StreamId, @Nullable Object> streams) {
    this(kind, shared, streams, Set.of());
  }

  public static Checkpoint of(StreamId stream, @Nullable Object state) {
    return new Checkpoint(Kind.STREAM, null, Collections.singletonMap(stream, state));
  }

  /** Reads the {@code state} of a STATE message. */
  static Checkpoint read(Map<String, @Nullable Object> state) {
    Object type = state.get("type");
    if ((type == null || type.equals("STREAM")) && state.get("stream") != null) {
      return new Checkpoint(Kind.STREAM, null, byStream(List.of(state.get("stream"))));
    } else if ((type == null || type.equals("GLOBAL")) && state.get("global") != null) {
      Map<String, @Nullable Object> global = Values.objectOrEmpty(state.get("global"));
      return new Checkpoint(
          Kind.GLOBAL,
          global.get("shared_state"),
          byStream(Values.listOrEmpty(global.get("stream_states"))));
    } else if (type == null || type.equals("LEGACY")) {
      return new Checkpoint(Kind.LEGACY, state.get("data"), Map.of());
    }
    throw Failure.system(null, "a STATE of the type " + type + " holds no such state");
  }

  public boolean isEmpty() {
    return shared == null && streams.isEmpty();
  }

  /** The content of a source's {@code --state} file. */
  public @Nullable Object asStateFile() {
    return kind == Kind.LEGACY ? shared : asStates();
  }

  /** The {@code state} of the messages that say this: the shared one first, if there is one. */
  List<Map<String, @Nullable Object>> asStates() {
    List<Map<String, @Nullable Object>> states = new ArrayList<>();
    List<Map<String, @Nullable Object>> inside = new ArrayList<>();
    streams.forEach(
        (id, state) -> {
          Map<String, @Nullable Object> entry =
              Values.objectOf("stream_descriptor", id.describe("name"));
          entry.put("stream_state", state);
          if (kind == Kind.STREAM || apart.contains(id)) {
            states.add(MessageWriter.typed("STREAM", "stream", entry));
          } else {
            inside.add(entry);
          }
        });
    if (kind == Kind.LEGACY) {
      states.add(0, MessageWriter.typed("LEGACY", "data", shared));
    } else if (kind == Kind.GLOBAL) {
      Map<String, @Nullable Object> global = Values.objectOf("shared_state", shared);
      global.put("stream_states", inside);
      states.add(0, MessageWriter.typed("GLOBAL", "global", global));
    }
    return states;
  }

  private static Map<StreamId, @Nullable Object> byStream(
      List<? extends @Nullable Object> entries) {
    Map<StreamId, @Nullable Object> streams = new LinkedHashMap<>();
    for (Object item : entries) {
      Map<String, @Nullable Object> entry = Values.objectOrEmpty(item);
      streams.put(StreamId.in(entry.get("stream_descriptor"), "name"), entry.get("stream_state"));
    }
    return streams;
  }
}
