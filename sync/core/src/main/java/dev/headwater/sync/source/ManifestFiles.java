package dev.headwater.sync.source;

import dev.headwater.document.Node;
import dev.headwater.engine.Connector;
import dev.headwater.engine.Manifest;
import dev.headwater.http.Network;
import dev.headwater.http.NetworkSettings;
import dev.headwater.run.Broadcast;
import dev.headwater.run.Environment;
import dev.headwater.run.Listener;
import dev.headwater.time.Ticker;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A manifest with a config file, on the network that the process's variables describe. */
public final class ManifestFiles implements ManifestHost {
  private final Manifest manifest;
  private final ConnectorConfig config;
  private final Map<String, String> environment;
  private @Nullable Network network;

  public ManifestFiles(Manifest manifest, ConnectorConfig config, Map<String, String> environment) {
    this.manifest = manifest;
    this.config = config;
    this.environment = environment;
  }

  @Override
  public Connector connect(Listener listener) {
    Node.Mapping given = config.resolve(manifest.spec().connectionSpecification());
    Listener saver =
        new Listener() {
          private volatile boolean rotates;

          @Override
          public void configWillChange(List<String> token) {
            config.requireSavable(token);
            rotates = true;
          }

          @Override
          public void configChanged(Map<String, @Nullable Object> changed) {
            if (rotates) {
              config.save(changed);
            } else {
              config.saveMigrated(changed);
            }
          }
        };
    network = new Network(NetworkSettings.of(environment));
    Connector connector =
        new Connector(
            manifest,
            given,
            new Environment(
                Clock.systemUTC(), Ticker.SYSTEM, network, new Broadcast(saver, listener)));
    connector.stageFilesBy(environment);
    return connector;
  }

  @Override
  public void close() {
    if (network != null) {
      network.close();
    }
  }
}
