package dev.headwater.tools.audit;

import dev.headwater.document.Node;
import dev.headwater.engine.CheckpointInterval;
import dev.headwater.engine.Connector;
import dev.headwater.engine.Limits;
import dev.headwater.engine.LoneStream;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.Outcome;
import dev.headwater.engine.ReadRequest;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.http.Transport;
import dev.headwater.run.Environment;
import dev.headwater.time.DatetimeFormat;
import dev.headwater.value.Values;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Makes an audit's reads, on one clock and within one budget of requests. */
final class Sampler {
  static final String SPENT = "the budget of requests ran out";

  private static final CheckpointInterval EVERY_PAGE = new CheckpointInterval(1, Duration.ZERO);

  private final Audit.Target target;
  private final long budget;
  private final AtomicLong sent = new AtomicLong();
  private volatile Node.Mapping config;

  Sampler(Audit.Target target, long budget) {
    this.target = target;
    this.budget = budget;
    this.config = target.config();
  }

  long sent() {
    return sent.get();
  }

  long left() {
    return budget - sent.get();
  }

  Map<String, LoneStream> streams(List<String> names) {
    Sample sample = new Sample(List.of(), this::keep);
    try (Connector connector = connect(target.manifest(), sample, budget)) {
      try {
        return connector.loneStreams(names);
      } catch (Failure refused) {
        throw Failure.config(null, connector.describe(refused).message());
      } catch (Cancelled stopped) {
        rethrowInterrupt(stopped);
        throw Failure.config(null, "the budget ran out while the streams were being listed");
      }
    }
  }

  /** Reads a stream as defined here, with at most so many requests. */
  Sample read(LoneStream stream, Definition definition, @Nullable Node state, long most) {
    Node formats = definition.find(Definition.CURSOR + ".cursor_datetime_formats");
    Sample sample =
        new Sample(
            Values.listOrEmpty(formats == null ? null : formats.value()).stream()
                .map(pattern -> DatetimeFormat.of(String.valueOf(pattern)))
                .toList(),
            this::keep);
    Manifest manifest = stream.manifestWith(definition.node());
    String name = manifest.streams().get(0).peek("name");
    try (Connector connector = connect(manifest, sample, sent.get() + Math.min(most, left()))) {
      try {
        Map<String, Node> states = state == null ? Map.of() : Map.of(name, state);
        if (connector.read(new ReadRequest(null, List.of(), states, Limits.NONE, EVERY_PAGE))
            == Outcome.CANCELLED) {
          throw new Cancelled();
        }
      } catch (Failure refused) {
        sample.failed(name, connector.describe(refused));
      } catch (Cancelled stopped) {
        rethrowInterrupt(stopped);
        sample.cutShort(SPENT);
      }
    }
    return sample;
  }

  private Connector connect(Manifest manifest, Sample sample, long ceiling) {
    Transport metered =
        request -> {
          if (sent.getAndUpdate(count -> count < ceiling ? count + 1 : count) >= ceiling) {
            sample.cutShort(SPENT);
            throw new Cancelled();
          }
          return target.transport().send(request);
        };
    Connector connector =
        new Connector(
            manifest, config, new Environment(target.clock(), target.ticker(), metered, sample));
    sample.begin(connector.secrets(), target.keeper().apply(connector.secrets()));
    return connector;
  }

  /** The next read must go on with a rotated token, since the old one is spent. */
  private void keep(Map<String, @Nullable Object> changed) {
    config = (Node.Mapping) Node.of(changed, target.config().location());
  }

  private static void rethrowInterrupt(Cancelled stopped) {
    if (Thread.currentThread().isInterrupted()) {
      throw stopped;
    }
  }
}
