package dev.headwater.recording;

import dev.headwater.document.Node;
import dev.headwater.engine.Connector;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.Outcome;
import dev.headwater.engine.ReadRequest;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.secret.Secrets;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;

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

  ReadOutput replay(Manifest manifest, Replay replay) {
    ReadOutput output = new ReadOutput();
    // Files from a recording must not replace those that a real read has staged.
    Path staging = Path.of(System.getProperty("java.io.tmpdir"), "headwater-" + UUID.randomUUID());
    Connector.Builder builder =
        Connector.builder(manifest)
            .config(config)
            .clock(clock())
            .listener(output)
            .stagingFolder(staging);
    try (Connector connector = replay.connect(builder)) {
      try {
        if (connector.read(request) == Outcome.CANCELLED) {
          throw new Cancelled();
        }
      } catch (Failure refused) {
        output.failed("", connector.describe(refused));
      }
    } finally {
      RecordingFolder.deleteTree(staging);
    }
    output.missedRecording(replay.hasMissed());
    return output;
  }
}
