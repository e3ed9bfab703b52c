package dev.headwater.cli;

import dev.headwater.airbyte.MessageListener;
import dev.headwater.engine.Connector;
import picocli.CommandLine.Command;

@Command(name = "discover", description = "Print the streams and their schemas.")
final class DiscoverCommand extends ConnectorCommand {
  DiscoverCommand(Shell shell) {
    super(shell);
  }

  @Override
  int run(Connector connector, MessageListener messages) {
    messages.discovered(connector.discover());
    return 0;
  }
}
