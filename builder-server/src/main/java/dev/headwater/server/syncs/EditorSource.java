package dev.headwater.server.syncs;

import dev.headwater.document.Node;
import dev.headwater.engine.CheckpointInterval;
import dev.headwater.engine.Connector;
import dev.headwater.run.Listener;
import dev.headwater.secret.Secrets;
import dev.headwater.server.runs.ActiveRun;
import dev.headwater.server.runs.RunInput;
import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.connection.RunContext;
import dev.headwater.sync.manifest.ManifestHost;
import dev.headwater.sync.manifest.ManifestSource;
import dev.headwater.sync.source.Source;
import dev.headwater.sync.source.SourceFactory;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lets a sync read the editor's text under a test read's rules: its limits, and its masking. */
final class EditorSource implements SourceFactory, ManifestHost {
  static final String KIND = "editor";

  // Well within the server's limit on a run, so that a stopped sync has something to resume from.
  private static final CheckpointInterval CHECKPOINTS =
      new CheckpointInterval(100_000, Duration.ofSeconds(10));

  private final RunInput input;
  private final ActiveRun run;
  private final Secrets secrets = new Secrets();

  EditorSource(RunInput input, ActiveRun run) {
    this.input = input;
    this.run = run;
  }

  @Override
  public String kind() {
    return KIND;
  }

  @Override
  public Source create(Endpoint endpoint, RunContext context) {
    return new ManifestSource(this, CHECKPOINTS, context);
  }

  @Override
  public Connector connect(Listener listener) {
    Node.Mapping config = input.config();
    return run.connector(input, run.load(input.file(), input.document()), config, secrets)
        .listener(listener)
        .build();
  }

  /** The tables are shown long after the run that knew its tokens, so no secret may enter them. */
  @Override
  public Map<String, @Nullable Object> screen(Map<String, @Nullable Object> record) {
    return secrets.occurIn(Json.print(record))
        ? Values.objectOrEmpty(secrets.maskValue(record))
        : record;
  }
}
