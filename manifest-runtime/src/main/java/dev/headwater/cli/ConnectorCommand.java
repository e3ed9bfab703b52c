package dev.headwater.cli;

import dev.headwater.airbyte.MessageListener;
import dev.headwater.configfile.ConnectorConfig;
import dev.headwater.document.Node;
import dev.headwater.engine.Connector;
import dev.headwater.engine.Manifest;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.protocol.Message.Level;
import dev.headwater.run.Problem;
import dev.headwater.secret.Secrets;
import java.time.Clock;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What the protocol's four commands share: load the inputs, run, and report any failure once. */
abstract class ConnectorCommand implements Callable<Integer> {
  private final Shell shell;

  @Mixin private final Inputs inputs = new Inputs();

  @Option(
      names = "--debug",
      order = 90,
      description = "Log each slice, request and page, and why paging stopped.")
  private boolean debug;

  ConnectorCommand(Shell shell) {
    this.shell = shell;
  }

  Inputs inputs() {
    return inputs;
  }

  /** Lets a command change how the connector is built from these inputs. */
  Connector connect(
      Connector.Builder builder, Manifest manifest, Node.Mapping config, Secrets secrets) {
    return builder.build();
  }

  /** Returns the exit status. */
  abstract int run(Connector connector, MessageListener messages);

  @Override
  public final Integer call() {
    try (Output output = new Output(shell, debug)) {
      try {
        int status = loadOrReport(output);
        return status == ExitStatus.OUTPUT_CLOSED ? output.statusWhenCut() : status;
      } catch (Cancelled closed) {
        return output.statusWhenCut();
      }
    }
  }

  private int loadOrReport(Output output) {
    try {
      return load(output);
    } catch (Failure badInput) {
      String message = String.valueOf(badInput.getMessage());
      output.listener().failed("", new Problem(badInput.kind(), message, badInput.location(), ""));
      return ExitStatus.FAILED;
    }
  }

  private int load(Output output) {
    Clock clock = inputs.clock();
    Consumer<Failure> warnings =
        warning -> output.listener().log(Level.WARN, String.valueOf(warning.getMessage()));
    ConnectorConfig given = inputs.config(shell.environment(), warnings);
    Manifest manifest = inputs.manifest(given.written(), warnings);
    Node.Mapping config = given.resolve(manifest.spec().connectionSpecification());
    Secrets secrets = new Secrets();
    Connector.Builder builder =
        Connector.builder(manifest)
            .config(config)
            .clock(clock)
            .ticker(shell.ticker())
            .variables(shell.environment())
            .secrets(secrets)
            .listener(output.listener());
    if (debug) {
      builder.listener(new DebugLog(output.messages(), secrets));
    }
    try (Connector connector = connect(builder, manifest, config, secrets)) {
      output.finishOnSignal(connector::finishRotations);
      try {
        return run(connector, output.messages());
      } catch (Cancelled closed) {
        throw closed;
      } catch (RuntimeException | VirtualMachineError thrown) {
        output.listener().failed("", connector.describe(thrown));
        return ExitStatus.FAILED;
      }
    }
  }
}
