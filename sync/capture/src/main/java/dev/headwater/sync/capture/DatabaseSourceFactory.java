package dev.headwater.sync.capture;

import dev.headwater.sync.capture.database.Settings;
import dev.headwater.sync.connection.Databases;
import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.connection.RunContext;
import dev.headwater.sync.source.Source;
import dev.headwater.sync.source.SourceFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a database. Its settings are {@code url}, those of {@link RunContext#readConfig}, and any
 * of that config's keys, which count for more than the config.
 */
public final class DatabaseSourceFactory implements SourceFactory {
  @Override
  public String kind() {
    return Databases.SOURCE_KIND;
  }

  @Override
  public Source create(Endpoint endpoint, RunContext context) {
    Settings settings =
        Settings.read(
            context.readConfig(endpoint).resolve(Settings.schema()),
            endpoint.settings(),
            context.environment(),
            ownerOf(context));
    return new DatabaseSource(
        settings, context.environment(), context.progress(), context.ticker(), context.options());
  }

  /** A connection's name sets it apart only within the place that keeps its state. */
  private static String ownerOf(RunContext context) {
    Endpoint destination = context.connection().destination();
    List<@Nullable String> parts = new ArrayList<>();
    parts.add(context.connection().name());
    parts.add(destination.textOrNull("schema"));
    String url = destination.textOrNull("url");
    parts.add(url == null ? null : Urls.place(url));
    for (String setting : List.of("file", "state_dir")) {
      String path = destination.textOrNull(setting);
      parts.add(path == null ? null : Path.of(path).toAbsolutePath().normalize().toString());
    }
    return parts.toString();
  }
}
