package dev.headwater.recording;

import dev.headwater.document.Node;
import dev.headwater.engine.Connector;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.Outcome;
import dev.headwater.engine.ReadRequest;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.files.Staging;
import dev.headwater.run.Environment;
import dev.headwater.run.Listener;
import dev.headwater.run.Secrets;
import dev.headwater.time.VirtualTicker;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A read's inputs and exchanges, which can answer another read. */
public final class Recording {
  private final String description;
  private final Instant now;
  private final Node.Mapping config;
  private final ReadRequest request;
  private final List<RecordedExchange> exchanges;

  Recording(
      String description,
      Instant now,
      Node.Mapping config,
      ReadRequest request,
      List<RecordedExchange> exchanges) {
    this.description = description;
    this.now = now;
    this.config = config;
    this.request = request;
    this.exchanges = exchanges;
  }

  /** Where it came from, in words that its owner may change. */
  public String description() {
    return description;
  }

  public Clock clock() {
    return Clock.fixed(now, ZoneOffset.UTC);
  }

  /** With stand-ins for its secrets. */
  public Node.Mapping config() {
    return config;
  }

  public ReadRequest request() {
    return request;
  }

  List<RecordedExchange> exchanges() {
    return exchanges;
  }

  /** Builds a connector that has this recording for its network, and never really waits. */
  public Connector connect(Connector.Builder connector, Secrets secrets) {
    return connect(connector, secrets, new Replay(exchanges, null));
  }

  private static Connector connect(Connector.Builder connector, Secrets secrets, Replay replay) {
    replay.redact(secrets);
    return connector
        .secrets(secrets)
        .ticker(new VirtualTicker())
        .transport(replay)
        .configIsStandIn()
        .build();
  }

  /** A connector that has this recording for its network, and never really waits. */
  public Connector connect(Manifest manifest, Node.Mapping inputs, Clock clock, Listener listener) {
    return connect(manifest, inputs, clock, listener, new Replay(exchanges, null));
  }

  /** Repeats the recorded read with a manifest, which may have changed. */
  public Results replay(Manifest manifest) {
    return replay(manifest, new Replay(exchanges, null));
  }

  Results replay(Manifest manifest, Replay replay) {
    Results results = new Results();
    // Files from a recording must not replace those that a real read has staged.
    Path staging = Path.of(System.getProperty("java.io.tmpdir"), "headwater-" + UUID.randomUUID());
    try (Connector connector = connect(manifest, config, clock(), results, replay)) {
      connector.stageFilesBy(Map.of(Staging.VARIABLE, staging.toString()));
      try {
        if (connector.read(request) == Outcome.CANCELLED) {
          throw new Cancelled();
        }
      } catch (Failure refused) {
        results.failed("", connector.describe(refused));
      }
    } finally {
      RecordingFolder.deleteTree(staging);
    }
    results.missedRecording(replay.hasMissed());
    return results;
  }

  private static Connector connect(
      Manifest manifest, Node.Mapping inputs, Clock clock, Listener listener, Replay replay) {
    Connector connector =
        new Connector(
            manifest, inputs, new Environment(clock, new VirtualTicker(), replay, listener));
    connector.takeConfigAsStandIn();
    replay.redact(connector.secrets());
    return connector;
  }
}
