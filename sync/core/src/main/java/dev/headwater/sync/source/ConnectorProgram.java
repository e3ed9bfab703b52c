package dev.headwater.sync.source;

import dev.headwater.configfile.ConnectorConfig;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.run.Daemons;
import dev.headwater.sync.progress.Progress;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An Airbyte source or destination that runs as a command, with its config. */
public final class ConnectorProgram implements AutoCloseable {
  private static final Set<String> SHOWN_LEVELS = Set.of("WARN", "ERROR", "FATAL");
  private static final Duration SPEC_HEAD_START = Duration.ofSeconds(2);
  private static final Duration SPEC_PATIENCE = Duration.ofSeconds(10);

  private final String role;
  private final String command;
  private final ConnectorConfig config;
  private final Map<String, String> environment;
  private final Progress progress;
  private final ConnectorSecrets secrets = new ConnectorSecrets();
  private final List<Child> children = new ArrayList<>();
  private volatile CompletableFuture<Map<String, @Nullable Object>> schema =
      CompletableFuture.completedFuture(Map.of());
  private @Nullable InputFiles files;
  private boolean closed;

  /**
   * Starts nothing yet.
   *
   * @param role "source" or "destination", for messages, which never quote the command
   */
  public ConnectorProgram(
      String role,
      String command,
      ConnectorConfig config,
      Map<String, String> environment,
      Progress progress) {
    this.role = role;
    this.command = command.strip();
    this.config = config;
    this.environment = environment;
    this.progress = progress;
    secrets.findIn(config.current());
  }

  /** Starts a source's {@code discover}, after its {@code spec}. */
  Child discover() {
    askForSpec(false, SPEC_PATIENCE);
    if (config.wholeFile() == null) {
      // The spec says which types the values of variables have.
      secrets.findIn(config.resolve(schema.join()).value());
    }
    return start("discover", Map.of(), false);
  }

  /** Starts a source's {@code read}. The inputs are the content of each option's file. */
  Child read(Map<String, Object> inputs) {
    return start("read", inputs, false);
  }

  /** Starts a destination's {@code spec}, and then its {@code write}. */
  public Child write(Object catalog) {
    // A script that ignores its arguments waits for input, so this spec may never end.
    askForSpec(true, SPEC_HEAD_START);
    return start("write", Map.of("--catalog", catalog), true);
  }

  /** Reads a child's output. Logs are shown, config updates saved, and the rest is handed on. */
  public void listen(Child child, Consumer<Map<String, @Nullable Object>> others) {
    child.readMessages(message -> dispatch(message, others));
  }

  void dispatch(
      Map<String, @Nullable Object> message, Consumer<Map<String, @Nullable Object>> others) {
    switch (String.valueOf(message.get("type"))) {
      case "LOG" -> {
        Map<String, @Nullable Object> log = Values.objectOrEmpty(message.get("log"));
        if (SHOWN_LEVELS.contains(String.valueOf(log.get("level")))) {
          progress.warn(role + ": " + explain(log));
        }
      }
      case "CONTROL" -> {
        Object update = Values.objectOrEmpty(message.get("control")).get("connectorConfig");
        Map<String, @Nullable Object> items =
            Values.asObject(Values.objectOrEmpty(update).get("config"));
        if (items != null) {
          updateConfig(items);
        }
      }
      default -> others.accept(message);
    }
  }

  /**
   * Shows the stack trace of an error or a log, and returns its message for the caller to show
   * next. That is often a stock phrase, so the internal one is added. All are masked.
   */
  public String explain(Map<String, @Nullable Object> error) {
    if (error.get("stack_trace") instanceof String trace) {
      mask(trace)
          .lines()
          .filter(line -> !line.isBlank())
          .forEach(line -> progress.notice("  " + line));
    }
    String message = error.get("message") instanceof String text ? text.strip() : "";
    String internal = error.get("internal_message") instanceof String text ? text.strip() : "";
    if (message.contains(internal)) {
      return mask(message);
    }
    return mask(internal.contains(message) ? internal : message + " (" + internal + ")");
  }

  /** Hides the secrets. It waits for a spec that is under way, but not for ever. */
  public String mask(String text) {
    schema.completeOnTimeout(Map.of(), SPEC_PATIENCE.toMillis(), TimeUnit.MILLISECONDS).join();
    return secrets.mask(text);
  }

  String role() {
    return role;
  }

  /** Kills what still runs. */
  @Override
  public synchronized void close() {
    closed = true;
    children.forEach(Child::kill);
    if (files != null) {
      files.close();
    }
  }

  /** Waits this long for the end, since a command may hold a lock, a port or a container's name. */
  private void askForSpec(boolean guarded, Duration patience) {
    if (config.current().isEmpty()) {
      return;
    }
    Child child = start("spec", Map.of(), guarded);
    schema = new CompletableFuture<>();
    Thread reader = Daemons.named("headwater-spec").newThread(() -> readSpec(child));
    reader.start();
    try {
      reader.join(patience.toMillis());
    } catch (InterruptedException interrupted) {
      throw Cancelled.after(interrupted);
    }
  }

  /** A connector without a working spec runs all the same, so nothing that it says is shown. */
  private void readSpec(Child child) {
    try {
      child.readMessages(
          message -> {
            if ("SPEC".equals(message.get("type"))) {
              Map<String, @Nullable Object> specified =
                  Values.objectOrEmpty(
                      Values.objectOrEmpty(message.get("spec")).get("connectionSpecification"));
              secrets.markBy(specified);
              schema.complete(specified);
            } else if ("RECORD".equals(message.get("type"))) {
              throw new Cancelled();
            }
          });
    } catch (Failure | Cancelled notASpec) {
      // The names of the config's keys are then all that tells its secrets.
    } finally {
      schema.complete(Map.of());
      // A guard that stayed could end another process that was given the same id.
      child.kill();
    }
  }

  /** Runs a verb with the config as it is now. Without a guard, its input ends at once. */
  private synchronized Child start(String verb, Map<String, Object> inputs, boolean guarded) {
    if (closed) {
      throw new Cancelled();
    }
    try {
      if (files == null) {
        files = new InputFiles();
      }
      String script = (guarded ? InputGuard.AWAIT_GUARD : "") + command + " \"$@\"";
      List<String> line = new ArrayList<>(List.of("sh", "-c", script, "sh", verb));
      if (!verb.equals("spec")) {
        line.addAll(List.of("--config", configPath(files).toString()));
      }
      for (String option : inputs.keySet().stream().sorted().toList()) {
        line.addAll(List.of(option, files.holding(inputs.get(option)).toString()));
      }
      ProcessBuilder builder = new ProcessBuilder(line);
      // The rest is inherited as bytes. The database's password is none of a connector's business.
      environment.forEach(builder.environment()::putIfAbsent);
      builder.environment().remove("PGPASSWORD");
      builder.environment().put(InputFiles.VARIABLE, files.folder().toString());
      InputGuard guard = guarded ? new InputGuard(builder, files.empty()) : null;
      Child child = new Child(this, guard == null ? builder.start() : guard.destination(), guard);
      children.add(child);
      if (!guarded) {
        child.endInput();
      }
      return child;
    } catch (IOException failed) {
      throw Failure.system(null, "cannot start the " + role + ": " + failed.getMessage());
    }
  }

  /** The protocol lets an update name only the items that change. */
  private synchronized void updateConfig(Map<String, @Nullable Object> items) {
    Map<String, @Nullable Object> changed = config.current();
    changed.putAll(items);
    secrets.findIn(changed);
    config.save(changed);
  }

  /**
   * The user's own file if a connector can read it, so that no copy outlives a killed sync. A
   * command that mounts our folder sees no other.
   */
  private Path configPath(InputFiles folder) throws IOException {
    Path file = config.wholeFile();
    try {
      if (file != null
          && !command.contains(InputFiles.VARIABLE)
          && Files.isRegularFile(file)
          && file.toAbsolutePath().toString().matches("\\p{ASCII}*")
          && Json.parse(Files.readString(file)) != null) {
        return file.toAbsolutePath();
      }
    } catch (IOException notPlainJson) {
      // YAML, or JSON with a byte order mark, is handed over as a copy.
    }
    return folder.holding(config.current());
  }
}
