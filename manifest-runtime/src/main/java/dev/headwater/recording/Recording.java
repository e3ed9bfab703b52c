package dev.headwater.recording;

import dev.headwater.document.Node;
import dev.headwater.engine.Connector;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.Outcome;
import dev.headwater.engine.ReadRequest;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.run.Listener;
import dev.headwater.secret.Secrets;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * A read's inputs and exchanges, which can answer another read.
 *
 * @param description where it came from, in words that its owner may change
 * @param config with stand-ins for its secrets
 */
public record Recording(
    String description,
    Instant now,
    Node.Mapping config,
    ReadRequest request,
    List<RecordedExchange> exchanges) {
  public Clock clock() {
    return Clock.fixed(now, ZoneOffset.UTC);
  }

  /** Builds a connector that has this recording for its network, and never really waits. */
  public Connector connect(Connector.Builder connector, Secrets secrets) {
    return new Replay(exchanges, secrets, null).connect(connector);
  }

  /** Repeats the recorded read with a manifest, which may have changed. */
  public ReadOutput replay(Manifest manifest) {
    return replay(manifest, new Replay(exchanges, new Secrets(), null));
  }

  /** This one, with the other's exchanges to answer what it cannot. */
  public Recording followedBy(Recording other) {
    List<RecordedExchange> both = new ArrayList<>(exchanges);
    both.addAll(other.exchanges);
    return new Recording(description, now, config, request, both);
  }

  /** Whether every request that an action sends under this config has an answer here. */
  public boolean answersAll(Manifest manifest, Node.Mapping inputs, Consumer<Connector> action) {
    Replay replay = new Replay(exchanges, new Secrets(), null);
    play(Connector.builder(manifest).config(inputs), replay, action, new Listener() {});
    return !replay.hasMissed();
  }

  ReadOutput replay(Manifest manifest, Replay replay) {
    ReadOutput output = new ReadOutput();
    Consumer<Connector> read =
        connector -> {
          if (connector.read(request) == Outcome.CANCELLED) {
            throw new Cancelled();
          }
        };
    play(Connector.builder(manifest).config(config), replay, read, output);
    output.missedRecording(replay.hasMissed());
    return output;
  }

  private void play(
      Connector.Builder builder, Replay replay, Consumer<Connector> action, Listener listener) {
    // Files from a recording must not replace those that a real read has staged.
    Path staging = Path.of(System.getProperty("java.io.tmpdir"), "headwater-" + UUID.randomUUID());
    builder.clock(clock()).listener(listener).stagingFolder(staging);
    try (Connector connector = replay.connect(builder)) {
      try {
        action.accept(connector);
      } catch (Failure refused) {
        listener.failed("", connector.describe(refused));
      }
    } finally {
      RecordingFolder.deleteTree(staging);
    }
  }
}
