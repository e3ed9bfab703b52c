package dev.headwater.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects UTF-8 JSON, copying what is still as it came. For one thread at a time. */
public final class JsonBuffer extends OutputStream {
  private static final int MAX_DEPTH = 1000;

  private static final byte[] NULL = "null".getBytes(UTF_8);
  private static final int KNOWN_KEYS = 256;
  private static final int MAX_KNOWN_KEY = 80;

  @SuppressWarnings("ArrayRecordComponent")
  private record Key(String text, byte[] json) {}

  private final @Nullable Key[] knownKeys;
  private final int usualCapacity;
  private final boolean spellsNonFinite;
  private byte[] bytes;
  private int size;
  private int depth;
  private @Nullable JsonGenerator scalars;

  public JsonBuffer(int usualCapacity) {
    this(usualCapacity, false);
  }

  private JsonBuffer(int usualCapacity, boolean spellsNonFinite) {
    this.usualCapacity = usualCapacity;
    this.spellsNonFinite = spellsNonFinite;
    // A small buffer is for one value, and would spend more on the table than it saves.
    this.knownKeys = new Key[usualCapacity < 1 << 15 ? 1 : KNOWN_KEYS];
    this.bytes = new byte[usualCapacity];
  }

  /** One that writes NaN and Infinity as Python reads them, rather than as null. */
  public static JsonBuffer forPython(int usualCapacity) {
    return new JsonBuffer(usualCapacity, true);
  }

  public void value(@Nullable Object value) throws IOException {
    if (++depth > MAX_DEPTH) {
      throw new IOException("it nests deeper than " + MAX_DEPTH + " levels");
    }
    if (value instanceof RawObject raw) {
      raw.writeTo(this);
    } else if (!(value instanceof String text && writeIfPlain(text))) {
      encode(value);
    }
    depth--;
  }

  /** Writes an object's members without its braces. */
  public void members(Map<?, ?> object, boolean afterOthers) throws IOException {
    boolean separate = afterOthers;
    for (Map.Entry<?, ?> member : object.entrySet()) {
      if (separate) {
        write(',');
      }
      separate = true;
      key(String.valueOf(member.getKey()));
      value(member.getValue());
    }
  }

  /** Records repeat their keys, so the first ones are kept as bytes. */
  private void key(String key) throws IOException {
    int slot = key.hashCode() & (knownKeys.length - 1);
    Key known = knownKeys[slot];
    if (known != null && known.text().equals(key)) {
      write(known.json());
      return;
    }
    int start = size;
    value(key);
    write(':');
    if (known == null && size - start <= MAX_KNOWN_KEY) {
      knownKeys[slot] = new Key(key, Arrays.copyOfRange(bytes, start, size));
    }
  }

  private void encode(@Nullable Object value) throws IOException {
    if (value == null) {
      write(NULL);
    } else if (value instanceof Long
        || value instanceof Boolean
        || value instanceof Decimal
        || (spellsNonFinite && value instanceof Double number && !Double.isFinite(number))) {
      write(value.toString().getBytes(UTF_8));
    } else if (value instanceof List<?> items) {
      write('[');
      int opened = size;
      for (Object item : items) {
        if (size > opened) {
          write(',');
        }
        value(item);
      }
      write(']');
    } else if (value instanceof Map<?, ?> object) {
      write('{');
      members(object, false);
      write('}');
    } else {
      if (scalars == null) {
        scalars = Json.FACTORY.createGenerator(this).setRootValueSeparator(null);
      }
      Json.write(scalars, value);
      scalars.flush();
    }
  }

  /** Writes text that needs neither escapes nor encoding, or else nothing. */
  private boolean writeIfPlain(String text) {
    reserve(text.length() + 2);
    int at = size;
    bytes[at++] = '"';
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      if (character < ' ' || character > '~' || character == '"' || character == '\\') {
        return false;
      }
      bytes[at++] = (byte) character;
    }
    bytes[at++] = '"';
    size = at;
    return true;
  }

  @Override
  public void write(int character) {
    reserve(1);
    bytes[size++] = (byte) character;
  }

  @Override
  public void write(byte[] source) {
    write(source, 0, source.length);
  }

  @Override
  public void write(byte[] source, int start, int length) {
    reserve(length);
    System.arraycopy(source, start, bytes, size, length);
    size += length;
  }

  public int size() {
    return size;
  }

  /** Drops what follows the first bytes, such as a value that failed halfway. */
  public void truncate(int kept) {
    size = kept;
    depth = 0;
    scalars = null;
  }

  /** Empties the buffer into a stream. */
  public void drainTo(OutputStream target) throws IOException {
    target.write(bytes, 0, size);
    size = 0;
    if (bytes.length > 16 * usualCapacity) {
      bytes = new byte[usualCapacity];
    }
  }

  public String text() {
    return new String(bytes, 0, size, UTF_8);
  }

  private void reserve(int length) {
    if (length > bytes.length - size) {
      // The spare room keeps the few bytes that follow a huge value from doubling the buffer.
      int needed = Math.addExact(size, length);
      bytes = Arrays.copyOf(bytes, Math.max(needed + needed / 16, 2 * bytes.length));
    }
  }
}
