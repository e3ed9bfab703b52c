package dev.headwater.cli;

import dev.headwater.airbyte.Messages;
import dev.headwater.airbyte.ProtocolWriter;
import dev.headwater.engine.Connector;
import dev.headwater.engine.Manifest;
import picocli.CommandLine.Command;

@Command(name = "discover", description = "Print the streams and their schemas.")
final class DiscoverCommand extends ConnectorCommand {
  DiscoverCommand(Shell shell) {
    super(shell);
  }

  @Override
  int run(Manifest manifest, Connector connector, ProtocolWriter writer) {
    writer.write(Messages.catalog(connector.discover()));
    return 0;
  }
}
