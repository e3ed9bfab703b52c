package dev.headwater.server.reads;

import dev.headwater.document.Node;
import dev.headwater.run.CursorStart;
import dev.headwater.run.Listener;
import dev.headwater.run.Origin;
import dev.headwater.server.api.RunApi.RunWarningKind;
import dev.headwater.server.api.RunEvent;
import dev.headwater.value.Values;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells which streams went on from the states that a read was given, and warns of the others. */
final class StateUse implements Listener {
  // The states of streams without a cursor have only keys that start so.
  private static final String MARKER_PREFIX = "__";

  private final Map<String, String> cursorFields = new LinkedHashMap<>();
  private final Map<String, Boolean> foundSavedTime = new HashMap<>();
  private StartingStates given = StartingStates.NONE;

  synchronized void begin(StartingStates states) {
    given = states;
  }

  @Override
  public synchronized void planned(
      String stream, List<List<String>> primaryKey, String cursorField) {
    cursorFields.put(stream, cursorField);
  }

  @Override
  public synchronized void cursorStarted(Origin origin, CursorStart start) {
    foundSavedTime.merge(origin.stream(), start.saved() != null, Boolean::logicalOr);
  }

  synchronized boolean isUsedBy(String stream) {
    Node state = given.byStream().get(stream);
    return state != null
        && foundSavedTime.getOrDefault(
            stream, hasKey(state.value(), cursorFields.getOrDefault(stream, "")));
  }

  /** Comes after a read that began. */
  synchronized void report(RunOutput output) {
    for (Set<String> named : given.namedByEach()) {
      if (named.stream().noneMatch(cursorFields::containsKey)) {
        String holds = named.isEmpty() ? "names no stream" : "is for " + String.join(", ", named);
        warn(output, null, "the state %s, so it has no effect on this read".formatted(holds));
      }
    }
    cursorFields.forEach(
        (stream, field) -> {
          Node state = given.byStream().get(stream);
          if (state == null || isUsedBy(stream)) {
            return;
          }
          Set<String> keys = Values.objectOrEmpty(state.value()).keySet();
          if (!field.isEmpty()) {
            warn(
                output,
                stream,
                "the state has no \"%s\" for what was read, so the read began at the start"
                    .formatted(field));
          } else if (!keys.stream().allMatch(key -> key.startsWith(MARKER_PREFIX))) {
            warn(output, stream, "the stream has no incremental sync, so the state has no effect");
          }
        });
  }

  private static void warn(RunOutput output, @Nullable String stream, String message) {
    output.event(new RunEvent.WarningEvent(RunWarningKind.STATE_UNUSED, stream, message, null));
  }

  private static boolean hasKey(@Nullable Object value, String key) {
    Map<String, @Nullable Object> object = Values.objectOrEmpty(value);
    return object.get(key) != null
        || object.values().stream().anyMatch(inner -> hasKey(inner, key))
        || Values.listOrEmpty(value).stream().anyMatch(inner -> hasKey(inner, key));
  }
}
