package dev.headwater.sync.store;

import dev.headwater.protocol.StreamId;
import dev.headwater.sync.catalog.Mode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that is remembered of a stream.
 *
 * @param name what the destination calls it, such as a table or a folder
 * @param firstName the name with which it was made, from which its rows have their ids
 * @param layout what the user has last synced or accepted
 * @param built what the destination has made of it so far; null if nothing
 * @param config what it was last synced under; null if that is not known
 * @param children the tables that the destination has made of its lists, each after its parent
 */
public record StoredStream(
    StreamId id,
    String name,
    String firstName,
    StreamLayout layout,
    @Nullable StreamLayout built,
    StreamPosition position,
    @Nullable ConfigDigest config,
    List<ChildTable> children,
    Upkeep upkeep) {
  /** A stream that has never been synced. */
  public static StoredStream of(StreamId id, String name, StreamLayout layout) {
    return new StoredStream(
        id, name, name, layout, null, StreamPosition.START, null, List.of(), Upkeep.NONE);
  }

  public Mode mode() {
    return layout.mode();
  }

  public StoredStream at(StreamPosition other) {
    return new StoredStream(id, name, firstName, layout, built, other, config, children, upkeep);
  }

  public StoredStream named(String other) {
    return new StoredStream(
        id, other, firstName, layout, built, position, config, children, upkeep);
  }

  public StoredStream withLayout(StreamLayout other) {
    return new StoredStream(id, name, firstName, other, built, position, config, children, upkeep);
  }

  public StoredStream withBuilt(@Nullable StreamLayout other) {
    return new StoredStream(id, name, firstName, layout, other, position, config, children, upkeep);
  }

  public StoredStream withConfig(ConfigDigest other) {
    return new StoredStream(id, name, firstName, layout, built, position, other, children, upkeep);
  }

  public StoredStream withChildren(List<ChildTable> others) {
    return new StoredStream(id, name, firstName, layout, built, position, config, others, upkeep);
  }

  public StoredStream withUpkeep(Upkeep other) {
    return new StoredStream(id, name, firstName, layout, built, position, config, children, other);
  }
}
