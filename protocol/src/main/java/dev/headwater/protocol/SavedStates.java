package dev.headwater.protocol;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.document.TextFiles;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.failure.Suggestions;
import dev.headwater.value.Python;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads each stream's state from a list of state messages, from the saved output of a read, or from
 * the older form of one object keyed by stream.
 */
public final class SavedStates {
  private static final Pattern MESSAGE =
      Pattern.compile("\\s*\\{.*\"type\":\\s*\"(RECORD|STATE|LOG|TRACE|CONTROL)\".*");
  private static final String RECORD_START = "{\"type\":\"RECORD\"";

  private final Map<StreamId, Node> states = new LinkedHashMap<>();
  private final boolean ofManifest;
  private @Nullable Object shared;

  private SavedStates(boolean ofManifest) {
    this.ofManifest = ofManifest;
  }

  /** The states of a manifest's streams, which have no namespace and share nothing. */
  public static Map<String, Node> read(Path file) {
    return new SavedStates(true).addFile(file).byName();
  }

  public static Map<String, Node> read(BufferedReader text, String file) throws IOException {
    return new SavedStates(true).addText(text, file).byName();
  }

  /** The last state of a source whose streams may share a position. */
  public static Checkpoint readCheckpoint(Path file) {
    SavedStates saved = new SavedStates(false).addFile(file);
    Map<StreamId, @Nullable Object> streams = new LinkedHashMap<>();
    saved.states.forEach((id, state) -> streams.put(id, state.value()));
    return new Checkpoint(
        saved.shared == null ? Checkpoint.Kind.STREAM : Checkpoint.Kind.GLOBAL,
        saved.shared,
        streams);
  }

  private Map<String, Node> byName() {
    Map<String, Node> named = new LinkedHashMap<>();
    states.forEach((id, state) -> named.put(id.name(), state));
    return named;
  }

  private SavedStates addFile(Path file) {
    try (BufferedReader text = TextFiles.open(file)) {
      return addText(text, file.toString());
    } catch (IOException unreadable) {
      throw TextFiles.failure(file, "state", unreadable);
    }
  }

  /** Saved output is read line by line, since its records may not fit in memory. */
  private SavedStates addText(BufferedReader text, String file) throws IOException {
    int number = 1;
    String first = text.readLine();
    for (; first != null && first.isBlank(); number++) {
      first = text.readLine();
    }
    if (first == null) {
      throw Failure.config(
          Location.of(file), "the state file is empty; leave out --state to read from the start");
    }
    if (MESSAGE.matcher(first).matches() && first.stripTrailing().endsWith("}")) {
      addOutput(first, number, text, file);
      // To start anew would give up a log's position, and with it the deletions since.
      if (!ofManifest && shared == null && states.isEmpty()) {
        throw Failure.config(
            Location.of(file),
            "this output has no STATE; give that of an earlier read, or leave out --state to read from the start");
      }
    } else {
      StringWriter whole = new StringWriter().append(first).append('\n');
      text.transferTo(whole);
      addDocument(Documents.parseJson(whole.toString(), file, number));
    }
    return this;
  }

  private void addOutput(String first, int firstNumber, BufferedReader rest, String file)
      throws IOException {
    int number = firstNumber;
    for (String line = first; line != null; number++) {
      String next = rest.readLine();
      try {
        if (!line.isBlank() && !line.startsWith(RECORD_START)) {
          addMessage(Documents.parseJson(line, file, number));
        }
      } catch (Failure malformed) {
        // A read that was killed may have left half a line, which was never a committed state.
        if (next != null) {
          throw malformed;
        }
      }
      line = next;
    }
  }

  private void addDocument(Node document) {
    if (document instanceof Node.Sequence messages) {
      messages.items().forEach(this::addMessage);
    } else if (typeOf(document) != null) {
      addMessage(document);
    } else {
      addByStream(document);
    }
  }

  private void addMessage(Node message) {
    String type = typeOf(message);
    if (type == null) {
      type =
          message.get("stream") != null
              ? "STREAM"
              : message.get("global") != null ? "GLOBAL" : "LEGACY";
    }
    switch (type) {
      case "STATE" -> addMessage(part(message, "state"));
      case "STREAM" -> addStream(part(message, "stream"));
      case "GLOBAL" -> addGlobal(part(message, "global"));
      case "LEGACY" -> addByStream(part(message, "data"));
      case "RECORD", "LOG", "TRACE", "CONTROL" -> {}
      default ->
          throw Failure.config(
              message.location(),
              "unknown state type \""
                  + type
                  + "\""
                  + Suggestions.didYouMean(type, List.of("STREAM", "GLOBAL", "LEGACY")));
    }
  }

  private void addGlobal(Node global) {
    Node given = global.get("shared_state");
    if (!ofManifest) {
      shared = global.valueAt("shared_state");
      states.clear();
    } else if (given != null && Python.truthy(given.value())) {
      throw Failure.config(
          given.location(), "this shared state comes from another kind of connector");
    }
    if (part(global, "stream_states") instanceof Node.Sequence streams) {
      streams.items().forEach(this::addStream);
    }
  }

  private void addStream(Node stream) {
    Node descriptor = part(stream, "stream_descriptor");
    Node name = part(descriptor, "name");
    if (!ofManifest && !(name.value() instanceof String)) {
      throw Failure.config(name.location(), "a stream's name must be text, not " + name.kind());
    }
    add(
        ofManifest
            ? StreamId.of(String.valueOf(name.value()))
            : StreamId.in(descriptor.value(), "name"),
        stream.get("stream_state"));
  }

  private void addByStream(Node byStream) {
    if (byStream instanceof Node.Mapping mapping) {
      mapping.entries().forEach((name, state) -> add(StreamId.of(name), state));
    } else if (byStream.value() != null) {
      throw Failure.config(
          byStream.location(), "state must be a list of state messages, not " + byStream.kind());
    }
  }

  private void add(StreamId stream, @Nullable Node state) {
    if (state instanceof Node.Mapping) {
      states.put(stream, state);
    } else if (state == null || state.value() == null) {
      states.remove(stream);
    } else {
      throw Failure.config(
          state.location(),
          "the state of the stream \"%s\" must be an object, not %s"
              .formatted(stream, state.kind()));
    }
  }

  private static @Nullable String typeOf(Node message) {
    Node type = message.get("type");
    return type instanceof Node.Scalar ? String.valueOf(type.value()) : null;
  }

  private static Node part(Node message, String key) {
    Node part = message.get(key);
    if (part == null) {
      throw Failure.config(
          message.location(),
          "\"%s\" is missing here; a state message looks like {\"type\": \"STREAM\", \"stream\": {\"stream_descriptor\": {\"name\": \"...\"}, \"stream_state\": {...}}}"
              .formatted(key.equals("data") ? "stream" : key));
    }
    return part;
  }
}
