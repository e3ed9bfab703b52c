package dev.headwater.cli;

import dev.headwater.airbyte.MessageListener;
import dev.headwater.engine.Connector;
import picocli.CommandLine.Command;

@Command(name = "check", description = "Test a config against the API.")
final class CheckCommand extends ConnectorCommand {
  CheckCommand(Shell shell) {
    super(shell);
  }

  @Override
  int run(Connector connector, MessageListener messages) {
    messages.checked(connector.check());
    return 0;
  }
}
