package dev.headwater.cli;

import dev.headwater.airbyte.MessageListener;
import dev.headwater.engine.Connector;
import picocli.CommandLine.Command;

@Command(name = "spec", description = "Print the inputs that the connector needs.")
final class SpecCommand extends ConnectorCommand {
  SpecCommand(Shell shell) {
    super(shell);
  }

  @Override
  int run(Connector connector, MessageListener messages) {
    messages.specified(connector.spec());
    return 0;
  }
}
