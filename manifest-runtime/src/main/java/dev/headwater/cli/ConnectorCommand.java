package dev.headwater.cli;

import dev.headwater.airbyte.ProtocolWriter;
import dev.headwater.document.Node;
import dev.headwater.engine.Connector;
import dev.headwater.engine.Manifest;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.http.Network;
import dev.headwater.http.NetworkSettings;
import dev.headwater.run.Broadcast;
import dev.headwater.run.Environment;
import dev.headwater.run.Listener;
import dev.headwater.run.Problem;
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

  Connector connect(Manifest manifest, Node.Mapping config, Environment environment) {
    return new Connector(manifest, config, environment);
  }

  /** Returns the exit status. */
  abstract int run(Manifest manifest, Connector connector, ProtocolWriter writer);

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
        warning -> output.listener().log(Listener.Level.WARN, String.valueOf(warning.getMessage()));
    Node.Mapping given = inputs.configFile(warnings);
    Manifest manifest = inputs.manifest(given, warnings);
    Node.Mapping config = inputs.withEnvironment(given, manifest.spec(), shell.environment());
    DebugLog debugLog = new DebugLog(output.writer());
    Listener listener = debug ? new Broadcast(output.listener(), debugLog) : output.listener();
    try (Network network = new Network(NetworkSettings.of(shell.environment()));
        Connector connector =
            connect(manifest, config, new Environment(clock, shell.ticker(), network, listener))) {
      output.finishOnSignal(connector::finishRotations);
      debugLog.maskWith(connector.secrets());
      connector.stageFilesBy(shell.environment());
      try {
        return run(manifest, connector, output.writer());
      } catch (Cancelled closed) {
        throw closed;
      } catch (RuntimeException | VirtualMachineError thrown) {
        listener.failed("", connector.describe(thrown));
        return ExitStatus.FAILED;
      }
    }
  }
}
