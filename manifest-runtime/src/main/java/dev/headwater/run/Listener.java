package dev.headwater.run;

import dev.headwater.failure.Location;
import dev.headwater.protocol.Message.Level;
import dev.headwater.protocol.Message.Status;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Hears what a run does. Calls come from several threads, in order within a slice, and a state
 * comes after every record that it covers. A listener that blocks slows the read, and one that
 * throws {@link Cancelled} ends it. Secrets are masked in all text, but not in exchanges, slices,
 * records or the config.
 */
public interface Listener {
  default void log(Level level, String message) {}

  default void status(String stream, Status status) {}

  /** A selected stream is about to be opened. Its cursor field is empty if it has none. */
  default void planned(String stream, List<List<String>> primaryKey, String cursorField) {}

  default void cursorStarted(Origin origin, CursorStart start) {}

  default void sliceStarted(Origin origin) {}

  /** A slice could not go on from its saved page, so the records before that page come again. */
  default void startedOver(Origin origin) {}

  default void exchanged(Origin origin, Exchange exchange) {}

  /** A page gave {@code extracted} records, of which {@code kept} passed the filters. */
  default void pageRead(Origin origin, long extracted, long kept) {}

  default void pagingStopped(Origin origin, String reason) {}

  /** A template gave a value, which may be or hold a secret. */
  default void rendered(Location template, @Nullable Object value) {}

  /** The records that the API says a stream has, in the slices begun so far. */
  default void estimated(String stream, long records) {}

  /** A limit cut a stream short, so it gets no final state. */
  default void limitReached(String stream, Limit limit) {}

  /**
   * Comes at most once for a stream and a code, and before the stream's last status. A listener
   * with no use of its own for a doubt shows it as a warning.
   */
  default void doubted(Doubt doubt) {
    log(Level.WARN, doubt.message());
  }

  /**
   * A weaker sign than a doubt, which a correct connector can show too. It fails no read and is not
   * logged, but an author should look at it. It comes at the stream's end.
   */
  default void hinted(Doubt hint) {}

  default void record(String stream, Map<String, @Nullable Object> data) {}

  default void state(String stream, Map<String, @Nullable Object> state) {}

  /**
   * A token that works only once is about to be spent, after which the config must be saved. A
   * listener that could not save it throws a {@link dev.headwater.failure.Failure}.
   *
   * @param token where the config keeps it
   */
  default void configWillChange(List<String> token) {}

  /** The keeper has stored a new refresh token, which this authenticator would itself have lost. */
  default void tokenKept(Location authenticator) {}

  default void configChanged(Map<String, @Nullable Object> config) {}

  /** The stream is empty if the problem is not one stream's. */
  default void failed(String stream, Problem problem) {}

  /** A listener that passes every event to this one, and then to the next. */
  default Listener andThen(Listener next) {
    return new Broadcast(this, next);
  }
}
