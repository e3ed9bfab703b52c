package dev.headwater.server.runs;

import dev.headwater.document.Node;
import dev.headwater.run.Listener;
import dev.headwater.secret.Secrets;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells a run's input of each change to its config. A cancelled run's old token is spent too. */
final class ConfigSaver implements Listener {
  private final RunInput input;
  private final Secrets secrets;
  private Map<String, @Nullable Object> config;

  private ConfigSaver(RunInput input, Node.Mapping config, Secrets secrets) {
    this.input = input;
    this.config = config.value();
    this.secrets = secrets;
  }

  /** Also adds the input's hidden values to the secrets, which tell a new token from a setting. */
  static Listener watch(RunInput input, Node.Mapping config, Secrets secrets) {
    secrets.add(input.hiddenValues(config.value()));
    return new ConfigSaver(input, config, secrets);
  }

  @Override
  public synchronized void configChanged(Map<String, @Nullable Object> changed) {
    input.configChanged(config, changed, secrets);
    config = changed;
  }
}
