package dev.headwater.python;

import dev.headwater.http.Spool;
import dev.headwater.run.Run;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** The bodies that Python reads in pieces, so that it need not hold a large one whole. */
public final class LentBodies implements Run.Resource {
  private final AtomicLong ids = new AtomicLong();
  private final Map<Long, Lent> bodies = new ConcurrentHashMap<>();

  private record Lent(Spool bytes, Loan loan) {}

  private static LentBodies of(Run run) {
    return run.resource(LentBodies.class, LentBodies::new);
  }

  /** A loan of bodies that stay their owner's. */
  public static Loan loan(Run run) {
    return of(run).new Loan(false);
  }

  /** One that takes a body over, and frees it once Python has read its end, or with the run. */
  static Loan gift(Run run) {
    return of(run).new Loan(true);
  }

  /** Answers with the piece that a question names by its body, offset and length. */
  static Payload piece(Run run, PythonObject reader, Payload question) {
    List<@Nullable Object> asked = question.list();
    Lent lent = of(run).bodies.get(numberIn(asked.get(0)));
    if (lent == null) {
      throw reader.failure(
          "read a response after the call that gave it had ended; read its content before keeping it");
    }
    long offset = numberIn(asked.get(1));
    byte[] piece = read(lent.bytes(), offset, (int) numberIn(asked.get(2)));
    if (lent.loan().owning && offset + piece.length == lent.bytes().size()) {
      lent.loan().close();
    }
    return Payload.of(null, piece);
  }

  private static long numberIn(@Nullable Object value) {
    return value instanceof Number number ? number.longValue() : 0;
  }

  static byte[] read(Spool bytes, long offset, int length) {
    byte[] piece = new byte[length];
    Uncheck.run(() -> bytes.slice(offset, length).open().readNBytes(piece, 0, length));
    return piece;
  }

  @Override
  public void close() {
    bodies.values().forEach(lent -> lent.loan().close());
  }

  /** Bodies that Python can read until this is closed. */
  public final class Loan implements AutoCloseable {
    private final boolean owning;
    private final Map<Long, Spool> own = new ConcurrentHashMap<>();

    private Loan(boolean owning) {
      this.owning = owning;
    }

    long add(Spool bytes) {
      long id = ids.incrementAndGet();
      own.put(id, bytes);
      bodies.put(id, new Lent(bytes, this));
      return id;
    }

    @Override
    public void close() {
      own.keySet().forEach(bodies::remove);
      if (owning) {
        own.values().forEach(Spool::close);
      }
    }
  }
}
