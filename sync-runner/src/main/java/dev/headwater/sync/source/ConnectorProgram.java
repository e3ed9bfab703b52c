package dev.headwater.sync.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.run.Secrets;
import dev.headwater.sync.progress.Progress;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An Airbyte source or destination that runs as a command, with its config. */
public final class ConnectorProgram implements AutoCloseable {
  // The spec would say which values are secret, but asking for it costs a start of the connector.
  private static final Pattern SECRET_NAME =
      Pattern.compile("(?i)pass|secret|token|key$|credentials_json");
  private static final int SHORTEST_SECRET_LINE = 8;

  private final String role;
  private final String command;
  private final ConnectorConfig stored;
  private final Map<String, String> environment;
  private final Progress progress;
  private final Secrets secrets = new Secrets();
  private final Map<String, @Nullable Object> config;
  private final List<Path> files = new ArrayList<>();
  private final List<Child> children = new ArrayList<>();
  private boolean closed;

  /**
   * Reads the config, and starts nothing yet.
   *
   * @param role "source" or "destination", for messages, which never quote the command
   */
  public ConnectorProgram(
      String role,
      String command,
      ConnectorConfig stored,
      Map<String, String> environment,
      Progress progress) {
    this.role = role;
    this.command = command;
    this.stored = stored;
    this.environment = environment;
    this.progress = progress;
    this.config = stored.resolve(Map.of()).value();
    findSecrets(config);
  }

  /**
   * Runs one of the protocol's commands, with the config as it is now.
   *
   * @param inputs the content of the file that each further option names
   */
  public synchronized Child start(String verb, Map<String, Object> inputs) {
    if (closed) {
      throw new Cancelled();
    }
    try {
      List<String> line =
          new ArrayList<>(List.of("sh", "-c", command.strip() + " \"$@\"", "sh", verb));
      line.addAll(List.of("--config", configPath().toString()));
      for (String option : inputs.keySet().stream().sorted().toList()) {
        line.addAll(List.of(option, privateFile(inputs.get(option)).toString()));
      }
      ProcessBuilder builder = new ProcessBuilder(line);
      // The rest is inherited as bytes. The database's password is none of a connector's business.
      environment.forEach(builder.environment()::putIfAbsent);
      builder.environment().remove("PGPASSWORD");
      Child child = new Child(this, builder.start());
      children.add(child);
      return child;
    } catch (IOException failed) {
      throw Failure.system(null, "cannot start the " + role + ": " + failed.getMessage());
    }
  }

  public String mask(String text) {
    return secrets.mask(text);
  }

  String role() {
    return role;
  }

  void warn(String message) {
    progress.warn(role + ": " + mask(message));
  }

  /** The protocol lets an update name only the items that change. */
  synchronized void updateConfig(Map<String, @Nullable Object> items) {
    findSecrets(items);
    config.putAll(items);
    stored.save(config);
  }

  /** Kills what still runs. */
  @Override
  public synchronized void close() {
    closed = true;
    children.forEach(Child::kill);
    files.forEach(file -> file.toFile().delete());
  }

  /** The user's own file if a connector can read it, so that no copy outlives a killed sync. */
  private Path configPath() throws IOException {
    Path file = stored.wholeFile();
    try {
      if (file != null
          && Files.isRegularFile(file)
          && file.toAbsolutePath().toString().matches("\\p{ASCII}*")
          && Json.parse(Files.readString(file)) != null) {
        return file.toAbsolutePath();
      }
    } catch (IOException notPlainJson) {
      // YAML, or JSON with a byte order mark, is handed over as a copy.
    }
    return privateFile(config);
  }

  private Path privateFile(@Nullable Object content) throws IOException {
    Path file = Files.createTempFile("headwater", ".json");
    files.add(file);
    return Files.write(file, Json.print(content).getBytes(UTF_8));
  }

  private void findSecrets(@Nullable Object value) {
    Values.listOrEmpty(value).forEach(this::findSecrets);
    Values.objectOrEmpty(value)
        .forEach(
            (name, item) -> {
              if (item instanceof String text && SECRET_NAME.matcher(name).find()) {
                secrets.add(text);
                // Output is masked a line at a time, and a private key has many.
                text.lines()
                    .filter(line -> line.strip().length() >= SHORTEST_SECRET_LINE)
                    .forEach(secrets::add);
              }
              findSecrets(item);
            });
  }
}
