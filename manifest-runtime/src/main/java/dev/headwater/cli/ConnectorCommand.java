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

  @Mixin final Inputs inputs = new Inputs();

  @Option(
      names = "--debug",
      order = 90,
      description = "Log each slice, request and page, and why paging stopped.")
  private boolean debug;

  ConnectorCommand(Shell shell) {
    this.shell = shell;
  }

  /** Lets a command change how the connector is built from these inputs. */
  Connector connect(
      Connector.Builder builder, Manifest manifest, Node.Mapping config, Secrets secrets) {
    return builder.build();
  }

  /** Returns the exit status, or throws {@link Cancelled} if stdout has taken no more. */
  abstract int run(Connector connector, MessageListener messages);

  @Override
  public final Integer call() {
    try (Output output = new Output(shell)) {
      try {
        return runOrReport(output);
      } catch (Cancelled closed) {
        return output.statusWhenCut();
      }
    }
  }

  private int runOrReport(Output output) {
    Secrets secrets = new Secrets();
    try (Connector connector = load(output, secrets)) {
      output.finishOnSignal(connector::finishRotations);
      return run(connector, output.messages());
    } catch (Cancelled closed) {
      throw closed;
    } catch (RuntimeException | VirtualMachineError thrown) {
      output.listener().failed("", Problem.of(thrown, secrets));
      return ExitStatus.FAILED;
    }
  }

  private Connector load(Output output, Secrets secrets) {
    Clock clock = inputs.clock();
    Consumer<Failure> warnings = warning -> output.listener().log(Level.WARN, warning.getMessage());
    ConnectorConfig given = inputs.config(shell.environment(), warnings);
    Manifest manifest =
        inputs.manifest(given.written(), shell.environment(), warnings, output::showProgress);
    Node.Mapping config = given.resolve(manifest.spec().connectionSpecification());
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
    return connect(builder, manifest, config, secrets);
  }
}
