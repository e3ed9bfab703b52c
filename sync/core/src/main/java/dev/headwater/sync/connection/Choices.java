package dev.headwater.sync.connection;

import dev.headwater.failure.Location;
import dev.headwater.protocol.StreamId;
import dev.headwater.sync.catalog.StreamChoice;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a connection chooses for its streams and their tables.
 *
 * @param streams by a stream's name, with or without its namespace
 * @param onlyThese whether the streams that are not named are left out
 * @param hashKey the secret key of the hashed fields
 * @param places where a file names each stream
 */
public record Choices(
    StreamChoice defaults,
    Map<String, StreamChoice> streams,
    boolean onlyThese,
    @Nullable String hashKey,
    Map<String, Location> places) {
  /** Where the key comes from unless the connection names another place. */
  public static final String HASH_KEY_VARIABLE = "HEADWATER_HASH_KEY";

  public static final Choices NONE = new Choices(StreamChoice.NONE, Map.of(), false, null);

  public Choices {
    streams = Map.copyOf(streams);
    places = Map.copyOf(places);
  }

  /** Choices that come from no file. */
  public Choices(
      StreamChoice defaults,
      Map<String, StreamChoice> streams,
      boolean onlyThese,
      @Nullable String hashKey) {
    this(defaults, streams, onlyThese, hashKey, Map.of());
  }

  /** Where a file names this stream, if it does. */
  public @Nullable Location placeOf(StreamId stream) {
    return places.getOrDefault(stream.toString(), places.get(stream.name()));
  }

  /** A name with a namespace counts for more than a bare one, and that for more than defaults. */
  public StreamChoice of(StreamId stream) {
    return streams
        .getOrDefault(stream.toString(), StreamChoice.NONE)
        .over(streams.getOrDefault(stream.name(), StreamChoice.NONE))
        .over(defaults);
  }

  /** Leaves out the key. */
  @Override
  public String toString() {
    return defaults + " " + streams;
  }
}
