package dev.headwater.sync.progress;

import dev.headwater.run.Doubt;
import dev.headwater.run.Listener.Level;
import dev.headwater.sync.catalog.StreamId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Where one run says how it is getting on. Any thread may write to it or watch it. */
public final class Progress {
  private final BiConsumer<Level, String> messages;
  private final Map<StreamId, Tally> inOrder = new LinkedHashMap<>();
  private final Map<StreamId, Tally> tallies = new ConcurrentHashMap<>();
  private String firstError = "";

  /** The consumer gets notices, warnings and errors, with no secret in them. */
  public Progress(BiConsumer<Level, String> messages) {
    this.messages = messages;
  }

  /** Makes a stream part of the run. */
  public synchronized Tally add(StreamId stream) {
    Tally tally = inOrder.computeIfAbsent(stream, Tally::new);
    tallies.put(stream, tally);
    return tally;
  }

  public Tally of(StreamId stream) {
    Tally tally = tallies.get(stream);
    return tally == null ? add(stream) : tally;
  }

  public synchronized List<Tally> tallies() {
    return List.copyOf(inOrder.values());
  }

  public void notice(String message) {
    messages.accept(Level.INFO, message);
  }

  public void warn(String message) {
    messages.accept(Level.WARN, message);
  }

  public void doubt(StreamId stream, Doubt doubt) {
    of(stream).doubt(doubt);
    warn(doubt.message());
  }

  /** Fails the run, and the stream if the error is one stream's. */
  public void fail(@Nullable StreamId stream, String reason) {
    String message = stream == null ? reason : stream + ": " + reason;
    synchronized (this) {
      firstError = firstError.isEmpty() ? message : firstError;
    }
    if (stream != null) {
      of(stream).fail();
    }
    messages.accept(Level.ERROR, message);
  }

  /** Empty if nothing has failed. */
  public synchronized String firstError() {
    return firstError;
  }
}
