package dev.headwater.sync.plugin;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.protocol.Checkpoint;
import dev.headwater.protocol.OfferedStream;
import dev.headwater.protocol.StreamId;
import dev.headwater.run.Doubt;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.connection.RunContext;
import dev.headwater.sync.source.Sink;
import dev.headwater.sync.source.Source;
import dev.headwater.sync.source.SourceFactory;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * A source of the numbers up to its setting {@code last}, with a state after every second one. With
 * {@code endless} it then waits until it is closed, as the reader of a change log would.
 */
final class NumberSource implements SourceFactory {
  static final StreamId STREAM = StreamId.of("numbers");

  private final List<String> events;
  private final Runnable afterAcknowledgement;

  NumberSource(List<String> events, Runnable afterAcknowledgement) {
    this.events = events;
    this.afterAcknowledgement = afterAcknowledgement;
  }

  static OfferedStream offer(String type) {
    return new OfferedStream(
        Map.of(
            "name", STREAM.name(),
            "json_schema", Map.of("properties", Map.of("n", Map.of("type", type))),
            "supported_sync_modes", List.of("incremental"),
            "source_defined_cursor", true));
  }

  @Override
  public String kind() {
    return "numbers";
  }

  @Override
  public Set<String> secretSettings(Endpoint endpoint) {
    return Set.of("password");
  }

  @Override
  public Source create(Endpoint endpoint, RunContext context) {
    CompletableFuture<Boolean> closed = new CompletableFuture<>();
    return new Source() {
      @Override
      public List<OfferedStream> discover() {
        String password = endpoint.textOrNull("password");
        if (password != null && !endpoint.flag("doubts", false)) {
          throw Failure.config(null, "the password " + password + " is wrong");
        }
        return List.of(offer(requireNonNullElse(endpoint.textOrNull("type"), "integer")));
      }

      @Override
      public void read(List<ConfiguredStream> streams, Checkpoint saved, Sink sink) {
        if (endpoint.flag("doubts", false)) {
          String evidence = "the server echoed " + endpoint.text("password");
          Doubt doubt =
              new Doubt("numbers", Doubt.Code.ERROR_IN_ANSWER, Location.of("log"), evidence, "ask");
          context.progress().doubt(STREAM, doubt);
        }
        long first = saved.streams().get(STREAM) instanceof Long read ? read + 1 : 1;
        for (long n = first; n <= Long.parseLong(endpoint.text("last")); n++) {
          sink.record(STREAM, 0, Map.of("n", n), Map.of());
          if (n % 2 == 0) {
            sink.state(Checkpoint.of(STREAM, n));
          }
        }
        if (endpoint.flag("endless", false)) {
          closed.join();
        } else {
          sink.completed(STREAM);
        }
      }

      @Override
      public void acknowledge(Checkpoint checkpoint) {
        events.add("acknowledge " + checkpoint.streams().get(STREAM));
        afterAcknowledgement.run();
      }

      @Override
      public void close() {
        events.add("close");
        closed.complete(true);
      }
    };
  }
}
