package dev.headwater.cli;

import dev.headwater.airbyte.Messages;
import dev.headwater.airbyte.ProtocolWriter;
import dev.headwater.engine.Connector;
import dev.headwater.engine.Manifest;
import picocli.CommandLine.Command;

@Command(name = "check", description = "Test a config against the API.")
final class CheckCommand extends ConnectorCommand {
  CheckCommand(Shell shell) {
    super(shell);
  }

  @Override
  int run(Manifest manifest, Connector connector, ProtocolWriter writer) {
    writer.write(Messages.connectionStatus(connector.check()));
    return 0;
  }
}
