package dev.headwater.sync.progress;

import dev.headwater.failure.Failure;
import dev.headwater.protocol.Message.Level;
import dev.headwater.protocol.StreamId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A notice, a warning or an error of a run.
 *
 * @param code what a program can act on; every error has one
 * @param stream null if it concerns the whole run
 * @param details the items that the text lists, such as the changes of a schema
 */
public record RunMessage(
    Level level,
    Failure.@Nullable Code code,
    @Nullable StreamId stream,
    String text,
    List<String> details) {
  public RunMessage(
      Level level, Failure.@Nullable Code code, @Nullable StreamId stream, String text) {
    this(level, code, stream, text, List.of());
  }

  public static RunMessage notice(StreamId stream, String text) {
    return new RunMessage(Level.INFO, null, stream, text);
  }

  public static RunMessage warning(StreamId stream, String text) {
    return new RunMessage(Level.WARN, null, stream, text);
  }

  public static RunMessage warning(Failure.Code code, String text) {
    return new RunMessage(Level.WARN, code, null, text);
  }

  public static RunMessage error(Failure.Code code, @Nullable StreamId stream, String text) {
    return new RunMessage(Level.ERROR, code, stream, text);
  }

  /** The text, after the name of its stream. */
  @Override
  public String toString() {
    return stream == null ? text : stream + ": " + text;
  }
}
