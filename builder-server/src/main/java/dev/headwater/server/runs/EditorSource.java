package dev.headwater.server.runs;

import dev.headwater.document.Node;
import dev.headwater.engine.Connector;
import dev.headwater.run.Broadcast;
import dev.headwater.run.Environment;
import dev.headwater.run.Listener;
import dev.headwater.run.Secrets;
import dev.headwater.sync.source.ManifestHost;
import dev.headwater.time.Ticker;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.time.Clock;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lets a sync read the editor's text under a test read's rules: its limits, and its masking. */
final class EditorSource implements ManifestHost, Listener {
  private final RunInput input;
  private final ActiveRun run;
  private volatile Secrets secrets = new Secrets();
  private Map<String, @Nullable Object> config = Map.of();

  EditorSource(RunInput input, ActiveRun run) {
    this.input = input;
    this.run = run;
  }

  @Override
  public synchronized Connector connect(Listener listener) {
    Node.Mapping given = input.config();
    Connector connector =
        new Connector(
            input.file().load(input.document()),
            given,
            new Environment(Clock.systemUTC(), Ticker.SYSTEM, run, new Broadcast(this, listener)));
    connector.stageFilesBy(Map.of("AIRBYTE_STAGING_DIRECTORY", run.downloads().toString()));
    config = given.value();
    secrets = connector.secrets();
    secrets.add(input.hiddenValues(config));
    return connector;
  }

  /** The tables are shown long after the run that knew its tokens, so no secret may enter them. */
  @Override
  public Map<String, @Nullable Object> screen(Map<String, @Nullable Object> record) {
    return secrets.occurIn(Json.print(record))
        ? Values.objectOrEmpty(new Masking(secrets).value(record))
        : record;
  }

  @Override
  public synchronized void configChanged(Map<String, @Nullable Object> changed) {
    input.configChanged(config, changed, secrets);
    config = changed;
  }
}
