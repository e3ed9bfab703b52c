package dev.headwater.custom.python;

import dev.headwater.document.Node;
import dev.headwater.manifest.Field;
import dev.headwater.python.Callback;
import dev.headwater.python.HttpBridge;
import dev.headwater.python.Payload;
import dev.headwater.python.PythonObject;
import dev.headwater.python.Slices;
import dev.headwater.records.NonFiniteWarning;
import dev.headwater.records.Records;
import dev.headwater.records.Transformation;
import dev.headwater.requests.LinkGuard;
import dev.headwater.requests.RequestParts;
import dev.headwater.run.Context;
import dev.headwater.run.Slice;
import dev.headwater.run.Threads;
import dev.headwater.slicing.PartitionRouter;
import dev.headwater.state.IncrementalSync;
import dev.headwater.streams.RecordSink;
import dev.headwater.streams.Retriever;
import dev.headwater.streams.SliceReader;
import dev.headwater.streams.StreamSettings;
import dev.headwater.template.Template;
import dev.headwater.value.Values;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Has Python fetch the records of each slice. The engine keeps the router, the cursor and the
 * stream's transformations, which the retriever applies where the CDK's would.
 */
final class PythonRetriever implements Retriever {
  private final PythonObject python;
  private final @Nullable PartitionRouter router;
  private final Semaphore turn = new Semaphore(1);

  PythonRetriever(PythonObject python) {
    this.python = python;
    router = python.builtIn(Fields.class, "").partitionRouter();
  }

  @Override
  public @Nullable PartitionRouter partitionRouter() {
    return router;
  }

  @Override
  public SliceReader open(Context context, StreamSettings settings) {
    LinkGuard guard = new LinkGuard(python.location(), trustedHosts());
    NonFiniteWarning warning = new NonFiniteWarning(python.location());
    return (sliced, progress, sink) ->
        new SliceRead(settings, sink, guard, warning).run(sliced, progress.slice());
  }

  /** The requester is the CDK's, which does not know this field. */
  private List<Template> trustedHosts() {
    Node requester = python.definition().site().valueOf("requester");
    Node hosts = requester == null ? null : requester.get("trusted_hosts");
    return Values.listOrEmpty(hosts == null ? null : hosts.value()).stream()
        .map(host -> python.definition().template(String.valueOf(host)))
        .toList();
  }

  private record Fields(
      @Field("Splits the stream by a list or by parent records.")
          @Nullable PartitionRouter partitionRouter) {}

  private final class SliceRead {
    private final StreamSettings settings;
    private final RecordSink sink;
    private final LinkGuard guard;
    private final NonFiniteWarning warning;
    private String path = "";
    private String token = "";
    private boolean transformed;
    private boolean hasTurn;

    SliceRead(StreamSettings settings, RecordSink sink, LinkGuard guard, NonFiniteWarning warning) {
      this.settings = settings;
      this.sink = sink;
      this.guard = guard;
      this.warning = warning;
    }

    void run(Context sliced, Slice slice) {
      Map<String, Callback> callbacks =
          Map.of(
              "stream",
              this::describeStream,
              HttpBridge.KIND,
              HttpBridge.forPages(python, network -> guard.around(network, path, token, sliced)),
              "turn",
              this::awaitTurn,
              "page",
              this::beforePage,
              "batch",
              this::emit,
              "transform",
              this::transform,
              "slice_options",
              this::options);
      try {
        python.call(sliced, "retrievers.read", Payload.of(Slices.toValue(slice)), callbacks);
      } finally {
        turn.release(hasTurn ? 1 : 0);
      }
    }

    /** For a retriever that reads one slice at a time. A wait in Python would look like a hang. */
    private Payload awaitTurn(Context sliced, Payload unused) {
      Threads.awaitPeer(turn);
      hasTurn = true;
      return Payload.NONE;
    }

    private Payload describeStream(Context sliced, Payload unused) {
      Map<String, @Nullable Object> stream = Values.objectOf("name", sliced.origin().reading());
      stream.put("primary_key", settings.primaryKey());
      stream.put("schema", settings.schema().get());
      stream.put("has_transformations", !settings.transformations().isEmpty());
      stream.put("is_client_side", settings.isClientSide());
      return Payload.of(stream);
    }

    private Payload beforePage(Context sliced, Payload page) {
      path = String.valueOf(page.object().getOrDefault("path", ""));
      token = String.valueOf(page.object().getOrDefault("token", ""));
      sink.beforeRequest();
      return Payload.NONE;
    }

    private Payload emit(Context sliced, Payload batch) {
      if (!transformed && !settings.transformations().isEmpty()) {
        sliced.warnOnce(
            "%s: %s does not apply the transformations of %s; give it a field \"transformations\" that it applies to each record or, from version 7 of the CDK on, a record_selector"
                .formatted(python.location(), python.className(), sliced.origin().reading()));
      }
      for (Map<String, @Nullable Object> record : recordsIn(batch.list())) {
        warning.check(record, sliced.scope());
        sink.accept(record);
      }
      return Payload.NONE;
    }

    private Payload transform(Context sliced, Payload asked) {
      transformed = true;
      Records records = Records.of(recordsIn(Values.listOrEmpty(asked.object().get("records"))));
      Context own = sliced.with("stream_slice", Slices.fromValue(asked.object().get("slice")));
      return Payload.of(Transformation.applyAll(settings.transformations(), records, own).toList());
    }

    private Payload options(Context sliced, Payload asked) {
      Slice slice = Slices.fromValue(asked.value());
      Context own = sliced.with("stream_slice", slice);
      RequestParts parts = new RequestParts();
      IncrementalSync cursor = settings.incrementalSync();
      if (cursor != null) {
        cursor.addTo(parts, slice, own.scope());
      }
      if (router != null) {
        RequestParts partition = new RequestParts();
        router.addTo(partition, slice, own.scope());
        parts.fillFrom(partition);
      }
      return Payload.of(SliceOptions.toValue(parts));
    }
  }

  private static List<Map<String, @Nullable Object>> recordsIn(List<@Nullable Object> values) {
    return values.stream().map(Values::objectOrEmpty).toList();
  }
}
