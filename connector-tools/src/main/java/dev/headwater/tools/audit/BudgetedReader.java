package dev.headwater.tools.audit;

import dev.headwater.document.Node;
import dev.headwater.engine.CheckpointInterval;
import dev.headwater.engine.Connector;
import dev.headwater.engine.IsolatedStream;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.Outcome;
import dev.headwater.engine.ReadRequest;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.http.Transport;
import dev.headwater.run.Listener;
import dev.headwater.secret.Secrets;
import dev.headwater.time.DatetimeFormat;
import dev.headwater.tools.audit.StreamAudit.Variant;
import dev.headwater.value.Values;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Makes an audit's reads, on one clock and within one budget of requests. */
final class BudgetedReader implements Listener {
  static final String SPENT = "the budget of requests ran out";

  private static final CheckpointInterval EVERY_PAGE = new CheckpointInterval(1, Duration.ZERO);

  private final Audit.Target target;
  private final long budget;
  private final AtomicLong sent = new AtomicLong();
  private volatile Node.Mapping config;

  BudgetedReader(Audit.Target target, long budget) {
    this.target = target;
    this.budget = budget;
    this.config = target.config();
  }

  Clock clock() {
    return target.clock();
  }

  long left() {
    return budget - sent.get();
  }

  Map<String, IsolatedStream> streams(List<String> names) {
    try (Connector connector =
        builder(target.manifest(), new Secrets(), budget, () -> {}).build()) {
      try {
        return connector.isolatedStreams(names);
      } catch (Failure refused) {
        throw Failure.config(null, connector.describe(refused).message());
      } catch (Cancelled stopped) {
        rethrowInterrupt(stopped);
        throw Failure.config(null, "the budget ran out while the streams were being listed");
      }
    }
  }

  /** Reads a stream as defined here, with at most so many requests. */
  ObservedRead read(IsolatedStream stream, Variant variant, long maxRequests) {
    Node formats = variant.definition().find(StreamDefinition.CURSOR + ".cursor_datetime_formats");
    Secrets secrets = new Secrets();
    ObservedRead read =
        new ObservedRead(
            Values.listOrEmpty(formats == null ? null : formats.value()).stream()
                .map(pattern -> DatetimeFormat.of(String.valueOf(pattern)))
                .toList(),
            secrets);
    Manifest manifest = stream.manifestWith(variant.definition().node());
    Map<String, Node> states =
        variant.state() == null ? Map.of() : Map.of(stream.name(), variant.state());
    long ceiling = sent.get() + Math.min(maxRequests, left());
    try (Connector connector =
        builder(manifest, secrets, ceiling, () -> read.cutShort(SPENT)).listener(read).build()) {
      try {
        if (connector.read(ReadRequest.ALL.withStates(states).withCheckpoints(EVERY_PAGE))
            == Outcome.CANCELLED) {
          throw new Cancelled();
        }
      } catch (Failure refused) {
        read.failed(stream.name(), connector.describe(refused));
      } catch (Cancelled stopped) {
        rethrowInterrupt(stopped);
        read.cutShort(SPENT);
      }
    }
    return read;
  }

  private Connector.Builder builder(
      Manifest manifest, Secrets secrets, long ceiling, Runnable whenSpent) {
    Transport metered =
        request -> {
          if (sent.getAndUpdate(count -> count < ceiling ? count + 1 : count) >= ceiling) {
            whenSpent.run();
            throw new Cancelled();
          }
          return target.transport().send(request);
        };
    return Connector.builder(manifest)
        .impatient()
        .config(config)
        .clock(target.clock())
        .ticker(target.ticker())
        .transport(metered)
        .secrets(secrets)
        .tokenKeeper(target.tokens())
        .listener(this)
        .listener(target.keeper().apply(secrets));
  }

  /** The next read must go on with a rotated token, since the old one is spent. */
  @Override
  public void configChanged(Map<String, @Nullable Object> changed) {
    config = (Node.Mapping) Node.of(changed, target.config().location());
  }

  private static void rethrowInterrupt(Cancelled stopped) {
    if (Thread.currentThread().isInterrupted()) {
      throw stopped;
    }
  }
}
