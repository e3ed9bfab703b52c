package dev.headwater.custom.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.decoding.Decoder;
import dev.headwater.http.Body;
import dev.headwater.http.Spool;
import dev.headwater.http.TempFile;
import dev.headwater.python.Callback;
import dev.headwater.python.Payload;
import dev.headwater.python.PythonObject;
import dev.headwater.run.Context;
import dev.headwater.value.FieldPath;
import dev.headwater.value.JsonBuffer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * Values that wait for Python, as JSON lists of a bounded size. All but the latest list lie in a
 * temp file. {@code batches.py} is the other half.
 */
final class Batches implements AutoCloseable {
  private static final int BYTES = 1 << 20;
  private static final FieldPath RECORDS = FieldPath.of(List.of("records"));

  private final List<Spool> full = new ArrayList<>();
  private @Nullable TempFile file;
  private final JsonBuffer latest = JsonBuffer.forPython(BYTES / 128);

  /**
   * Passes on what {@code batches.sent} gives: as the question "values", and last as the call's
   * result. The scanner leaves each record as its bytes, which the writer then only copies.
   */
  static Callback receiver(PythonObject from, Consumer<@Nullable Object> sink) {
    return (context, batch) -> {
      try (Body body = new Body(Spool.of(batch.data()), UTF_8)) {
        Decoder.json().select(body, RECORDS, sink);
      } catch (IOException beyondLimits) {
        throw from.failure("gave a value that cannot be read: " + beyondLimits.getMessage());
      }
      return Payload.NONE;
    };
  }

  void add(@Nullable Object value) {
    if (isFull()) {
      file = file == null ? TempFile.create() : file;
      full.add(file.append(Spool.of(closeLatest())));
    }
    latest.write(latest.size() == 0 ? '[' : ',');
    Uncheck.run(() -> latest.value(value));
  }

  boolean isEmpty() {
    return latest.size() == 0;
  }

  /** Whether one more value would begin another batch. */
  boolean isFull() {
    return latest.size() >= BYTES;
  }

  /** Hands over what has been added, and starts anew. The result is valid until this is closed. */
  Sealed seal() {
    List<Spool> all = new ArrayList<>(full);
    all.add(Spool.of(closeLatest()));
    full.clear();
    return new Sealed(all);
  }

  private byte[] closeLatest() {
    if (latest.size() == 0) {
      latest.write('[');
    }
    latest.write(']');
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(latest.size());
    Uncheck.run(() -> latest.drainTo(bytes));
    return bytes.toByteArray();
  }

  @Override
  public void close() {
    if (file != null) {
      file.close();
    }
  }

  /** Batches that Python asks for by their number. */
  record Sealed(List<Spool> batches) implements Callback {
    /** A batch, with the number of the next if there is one. */
    Payload get(int number) {
      return Payload.of(
          number + 1 < batches.size() ? (Object) (number + 1L) : null,
          Uncheck.get(() -> batches.get(number).open().readAllBytes()));
    }

    @Override
    public Payload answer(Context context, Payload question) {
      return get(question.value() instanceof Number number ? number.intValue() : 0);
    }
  }
}
