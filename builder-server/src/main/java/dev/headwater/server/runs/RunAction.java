package dev.headwater.server.runs;

import dev.headwater.engine.GeneratedStream;
import dev.headwater.server.api.RunApi.ReadLimits;
import java.util.List;
import java.util.function.Consumer;

/** What a run does with its connector. */
public sealed interface RunAction {
  /** Reads the streams, or all if none is named, from a state in any form that the CLI takes. */
  record Read(List<String> streams, ReadLimits limits, String state) implements RunAction {}

  /** Tests the config. */
  record CheckConfig() implements RunAction {}

  /** Lists the streams. */
  record Discover() implements RunAction {}

  /** Hands over the streams that the dynamic streams make. */
  record Generate(Consumer<List<GeneratedStream>> receiver) implements RunAction {}
}
