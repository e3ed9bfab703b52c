package dev.headwater.tools.infer;

import dev.headwater.engine.Connector;
import dev.headwater.engine.Limits;
import dev.headwater.engine.Outcome;
import dev.headwater.engine.ReadRequest;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.run.Doubt;
import dev.headwater.run.Listener;
import dev.headwater.run.Problem;
import dev.headwater.secret.Secrets;
import dev.headwater.value.Scalars;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The first records of a stream, with secrets masked: values may be printed, or join an enum.
 *
 * @param failure why the read failed, or null if it did not
 */
record RecordSample(
    String stream, List<@Nullable Object> records, @Nullable String failure, List<Doubt> doubts) {
  /** Reads the named streams, or all if none is named, each up to the limit. */
  static List<RecordSample> read(Connector.Builder builder, List<String> names, long limit) {
    Collector collector = new Collector();
    List<RecordSample> samples = new ArrayList<>();
    try (Connector connector = builder.listener(collector).build()) {
      try {
        for (String name : connector.isolatedStreams(names).keySet()) {
          ReadRequest request =
              ReadRequest.ALL.withOnly(List.of(name)).withLimits(Limits.ofRecords(limit));
          if (connector.read(request) == Outcome.CANCELLED) {
            throw new Cancelled();
          }
          samples.add(collector.take(name, connector.secrets()));
        }
      } catch (Failure refused) {
        throw Failure.config(null, connector.describe(refused).message());
      }
    }
    return samples;
  }

  private static final class Collector implements Listener {
    private final List<@Nullable Object> records = new ArrayList<>();
    private final List<Doubt> doubts = new ArrayList<>();
    private @Nullable String failure;

    @Override
    public synchronized void record(String stream, Map<String, @Nullable Object> data) {
      records.add(Values.copyObject(data));
    }

    @Override
    public synchronized void doubted(Doubt doubt) {
      doubts.add(doubt);
    }

    @Override
    public synchronized void failed(String stream, Problem problem) {
      failure = failure == null ? problem.message() : failure;
    }

    synchronized RecordSample take(String stream, Secrets secrets) {
      List<@Nullable Object> masked = new ArrayList<>(records);
      masked.replaceAll(
          record ->
              Scalars.map(
                  record,
                  (key, value) -> value instanceof String text ? secrets.mask(text) : value));
      RecordSample sample = new RecordSample(stream, masked, failure, List.copyOf(doubts));
      records.clear();
      doubts.clear();
      failure = null;
      return sample;
    }
  }
}
