package dev.headwater.cli;

import dev.headwater.airbyte.Messages;
import dev.headwater.airbyte.ProtocolWriter;
import dev.headwater.engine.Connector;
import dev.headwater.engine.Manifest;
import picocli.CommandLine.Command;

@Command(name = "spec", description = "Print the inputs that the connector needs.")
final class SpecCommand extends ConnectorCommand {
  SpecCommand(Shell shell) {
    super(shell);
  }

  @Override
  int run(Manifest manifest, Connector connector, ProtocolWriter writer) {
    writer.write(Messages.spec(manifest.spec()));
    return 0;
  }
}
