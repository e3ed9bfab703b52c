package dev.headwater.api;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.engine.Connector;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.Outcome;
import dev.headwater.engine.PluginSet;
import dev.headwater.engine.ReadRequest;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.run.Doubt;
import dev.headwater.run.Listener;
import dev.headwater.run.Problem;
import dev.headwater.value.Values;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A loaded manifest. It is immutable, and may be read any number of times. */
public final class Source {
  private final Manifest manifest;

  private Source(Manifest manifest) {
    this.manifest = manifest;
  }

  /** Takes what a read gives, one call at a time. What it throws fails the read. */
  public interface Receiver {
    /** Numbers print their exact digits. */
    void record(String stream, Map<String, @Nullable Object> data);

    /** Comes after every record that it covers. Commit those before saving it. */
    void state(String stream, Map<String, @Nullable Object> state);

    /** Gives the whole config after a token has rotated. The next read needs it. */
    default void config(Map<String, @Nullable Object> config) {}

    /**
     * Reports evidence that a stream lacks rows, under a stable code such as {@code more-pages}.
     * Throw to fail the read. By default it is logged as a warning.
     */
    default void doubt(String stream, String code, String message) {
      logger().log(System.Logger.Level.WARNING, message);
    }
  }

  /** Bad input, or a stream that failed. The message names the place, and shows no secret. */
  public static final class SourceException extends RuntimeException {
    private SourceException(@Nullable String message) {
      super(message);
    }
  }

  /** Runs no Python, whatever lies beside the manifest. */
  public static Source load(Path manifest, Path... plugins) {
    return load(manifest, plugins, jars -> jars.withoutPython("Source.loadWithPython runs Python"));
  }

  /**
   * Also runs the components.py beside the manifest, as it is now, with the rights of this process.
   * The variable HEADWATER_PYTHON may name the interpreter, or the first read makes an environment.
   */
  public static Source loadWithPython(Path manifest, Path... plugins) {
    return load(
        manifest,
        plugins,
        jars ->
            jars.withPythonOf(manifest, null, System.getenv())
                .runningOn(null, step -> logger().log(System.Logger.Level.INFO, step)));
  }

  private static Source load(Path manifest, Path[] plugins, UnaryOperator<PluginSet> python) {
    try {
      Node document = Documents.read(manifest, "manifest");
      return new Source(Manifest.load(document, python.apply(PluginSet.load(List.of(plugins)))));
    } catch (Failure refused) {
      throw new SourceException(refused.getMessage());
    }
  }

  private static System.Logger logger() {
    return System.getLogger(Source.class.getName());
  }

  /**
   * Reads every stream. If one fails, the others run to their end before this throws.
   *
   * @param config as JSON or YAML
   * @param states the last that a receiver got for each stream
   */
  public void read(
      String config, Map<String, Map<String, @Nullable Object>> states, Receiver receiver) {
    Relay relay = new Relay(receiver, new CopyOnWriteArrayList<>());
    Map<String, Node> saved = new HashMap<>();
    states.forEach((name, state) -> saved.put(name, Node.of(state, Location.of("state"))));
    try (Connector connector = connect(config, relay)) {
      Outcome outcome;
      try {
        outcome = connector.read(ReadRequest.ALL.withStates(saved));
      } catch (Failure refused) {
        throw new SourceException(connector.describe(refused).message());
      }
      if (outcome != Outcome.COMPLETE) {
        throw new SourceException(
            relay.errors().isEmpty() ? "interrupted" : String.join("\n", relay.errors()));
      }
    }
  }

  private Connector connect(String config, Listener listener) {
    try {
      if (!(Documents.parse(config, "config") instanceof Node.Mapping inputs)) {
        throw new SourceException("the config must be an object");
      }
      return Connector.builder(manifest)
          .config(inputs)
          .variables(System.getenv())
          .listener(listener)
          .build();
    } catch (Failure malformed) {
      throw new SourceException(malformed.getMessage());
    }
  }

  private record Relay(Receiver receiver, List<String> errors) implements Listener {
    @Override
    public synchronized void record(String stream, Map<String, @Nullable Object> data) {
      receiver.record(stream, Values.copyObject(data));
    }

    @Override
    public synchronized void state(String stream, Map<String, @Nullable Object> state) {
      receiver.state(stream, Values.copyObject(state));
    }

    @Override
    public synchronized void configChanged(Map<String, @Nullable Object> config) {
      receiver.config(Values.copyObject(config));
    }

    @Override
    public synchronized void doubted(Doubt doubt) {
      receiver.doubt(doubt.stream(), doubt.code().toString(), doubt.message());
    }

    @Override
    public void failed(String stream, Problem problem) {
      errors.add(problem.message());
    }
  }
}
