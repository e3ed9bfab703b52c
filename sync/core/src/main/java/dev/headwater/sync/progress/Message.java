package dev.headwater.sync.progress;

import dev.headwater.failure.Failure;
import dev.headwater.run.Listener.Level;
import dev.headwater.sync.catalog.StreamId;
import org.jspecify.annotations.Nullable;

/**
 * A notice, a warning or an error of a run.
 *
 * @param code what a program can act on; every error has one
 * @param stream null if it concerns the whole run
 */
public record Message(
    Level level, Failure.@Nullable Code code, @Nullable StreamId stream, String text) {
  public static Message notice(StreamId stream, String text) {
    return new Message(Level.INFO, null, stream, text);
  }

  public static Message warning(StreamId stream, String text) {
    return new Message(Level.WARN, null, stream, text);
  }

  public static Message warning(Failure.Code code, String text) {
    return new Message(Level.WARN, code, null, text);
  }

  public static Message error(Failure.Code code, @Nullable StreamId stream, String text) {
    return new Message(Level.ERROR, code, stream, text);
  }

  /** The text, after the name of its stream. */
  @Override
  public String toString() {
    return stream == null ? text : stream + ": " + text;
  }
}
