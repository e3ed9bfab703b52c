package dev.headwater.python;

import dev.headwater.value.Json;
import dev.headwater.value.JsonBuffer;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** One message to or from the child. {@code channel.py} reads and writes the same layout. */
final class Frame {
  enum Kind {
    /** The engine calls Python. Its parent is the question that is being answered, if any. */
    CALL,
    RESULT,
    ERROR,
    /** Python asks the engine. Its parent is the call under way. */
    QUESTION,
    ANSWER,
    /** The question gets no answer, because its call has ended. */
    ABORT,
    /** Python asks for one of the host's modules. */
    IMPORT,
    LOG
  }

  // A kind is sent as its place in this list.
  private static final List<Kind> KINDS = List.of(Kind.values());

  final Kind kind;
  final long id;
  final long parent;
  private final byte[] json;
  private final byte[] data;

  private Frame(Kind kind, long id, long parent, byte[] json, byte[] data) {
    this.kind = kind;
    this.id = id;
    this.parent = parent;
    this.json = json;
    this.data = data;
  }

  static Frame of(Kind kind, long id, long parent, Payload payload) {
    try {
      JsonBuffer buffer = JsonBuffer.forPython(256);
      buffer.value(payload.value());
      ByteArrayOutputStream json = new ByteArrayOutputStream(buffer.size());
      buffer.drainTo(json);
      return new Frame(kind, id, parent, json.toByteArray(), payload.data());
    } catch (IOException tooDeep) {
      throw new UncheckedIOException(tooDeep);
    }
  }

  static Frame read(DataInputStream in) throws IOException {
    int kind = in.readUnsignedByte();
    long id = in.readLong();
    long parent = in.readLong();
    int jsonLength = in.readInt();
    int dataLength = in.readInt();
    if (kind >= KINDS.size() || jsonLength < 0 || dataLength < 0) {
      throw new IOException("not a frame");
    }
    byte[] json = new byte[jsonLength];
    byte[] data = new byte[dataLength];
    in.readFully(json);
    in.readFully(data);
    return new Frame(KINDS.get(kind), id, parent, json, data);
  }

  void write(DataOutputStream out) throws IOException {
    out.writeByte(KINDS.indexOf(kind));
    out.writeLong(id);
    out.writeLong(parent);
    out.writeInt(json.length);
    out.writeInt(data.length);
    out.write(json);
    out.write(data);
    out.flush();
  }

  Payload payload() throws IOException {
    return Payload.of(Json.parse(json, 0, json.length), data);
  }
}
