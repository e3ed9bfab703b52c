package dev.headwater.server.reads;

import dev.headwater.protocol.Message;
import dev.headwater.server.api.RunEvent;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hears a run, one call at a time. Events hold users' data as text, the other calls as values. */
public interface RunObserver {
  void event(RunEvent event);

  default void message(Message message) {}

  /** A slice of a selected stream begins. The descriptor is its masked partition and its window. */
  default void slice(Map<String, @Nullable Object> descriptor) {}
}
