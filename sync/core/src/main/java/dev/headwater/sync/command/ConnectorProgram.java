package dev.headwater.sync.command;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.configfile.RunConfig;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.protocol.CatalogEntry;
import dev.headwater.protocol.Checkpoint;
import dev.headwater.protocol.Message;
import dev.headwater.protocol.Message.ControlMessage;
import dev.headwater.protocol.Message.ErrorTrace;
import dev.headwater.protocol.Message.LogMessage;
import dev.headwater.protocol.Message.RecordMessage;
import dev.headwater.protocol.Message.SpecMessage;
import dev.headwater.run.Threads;
import dev.headwater.secret.ConfigSecrets;
import dev.headwater.secret.Secrets;
import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.connection.RunContext;
import dev.headwater.value.Json;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** An Airbyte source or destination that runs as a command, with its config. */
final class ConnectorProgram implements AutoCloseable {
  private static final Duration SPEC_HEAD_START = Duration.ofSeconds(2);
  private static final Duration SPEC_PATIENCE = Duration.ofSeconds(10);

  private final String role;
  private final String command;
  private final Location location;
  private final @Nullable String workingFolder;
  private final RunConfig config;
  private final RunContext run;
  private final Secrets secrets = new Secrets();
  private final List<Map<String, @Nullable Object>> configs = new ArrayList<>();
  private final List<ConnectorProcess> processes = new ArrayList<>();
  private volatile CompletableFuture<Boolean> specEnded = CompletableFuture.completedFuture(true);
  private volatile Map<String, @Nullable Object> configSchema = Map.of();
  private @Nullable InputFiles files;
  private boolean closed;

  /**
   * Starts nothing yet.
   *
   * @param role "source" or "destination", for messages, which never quote the command
   */
  ConnectorProgram(String role, Endpoint endpoint, RunConfig config, RunContext run) {
    this.role = role;
    this.command = endpoint.text("command").strip();
    this.location = Location.of(requireNonNullElse(endpoint.textOrNull("location"), role));
    this.workingFolder = endpoint.textOrNull("folder");
    this.config = config;
    this.run = run;
    findSecrets(config.current());
  }

  /** Where the user gave the command. */
  Location location() {
    return location;
  }

  /** Starts a source's {@code discover}, after its {@code spec}. */
  ConnectorProcess discover() {
    askForSpec(false, SPEC_PATIENCE);
    if (config.wholeFile() == null) {
      // The spec says which types the values of variables have.
      specEnded.join();
      findSecrets(config.resolve(configSchema).value());
    }
    return start("discover", Map.of(), false);
  }

  /** Starts a source's {@code read}. */
  ConnectorProcess read(List<CatalogEntry> streams, Checkpoint saved) {
    Map<String, Object> inputs = new LinkedHashMap<>();
    inputs.put("--catalog", CatalogEntry.asCatalogFile(streams));
    Object state = saved.asStateFile();
    if (!saved.isEmpty() && state != null) {
      inputs.put("--state", state);
    }
    return start("read", inputs, false);
  }

  /** Starts a destination's {@code spec}, and then its {@code write}. */
  ConnectorProcess write(List<CatalogEntry> streams) {
    // A script that ignores its arguments waits for input, so this spec may never end.
    askForSpec(true, SPEC_HEAD_START);
    if (config.wholeFile() == null) {
      awaitSpec();
      findSecrets(config.resolve(configSchema).value());
    }
    return start("write", Map.of("--catalog", CatalogEntry.asCatalogFile(streams)), true);
  }

  /** Deals with what any command may send: it shows warnings and saves config updates. */
  void handle(Message message) {
    if (message instanceof LogMessage log && log.level().compareTo(Message.Level.WARN) >= 0) {
      showStackTrace(log.stackTrace());
      run.progress().warn(role + ": " + mask(log.message().strip()));
    } else if (message instanceof ControlMessage control) {
      updateConfig(control.config());
    }
  }

  /**
   * Shows an error's stack trace, and returns its message for the caller to show next. That is
   * often a stock phrase, so the internal one is added. All are masked.
   */
  String explain(ErrorTrace error) {
    showStackTrace(error.stackTrace());
    String message = error.message().strip();
    String internal = error.internalMessage().strip();
    if (message.contains(internal)) {
      return mask(message);
    }
    return mask(internal.contains(message) ? internal : message + " (" + internal + ")");
  }

  /** Hides the secrets. It waits for a spec that is under way, but not for ever. */
  String mask(String text) {
    awaitSpec();
    return secrets.mask(text);
  }

  private void awaitSpec() {
    specEnded.completeOnTimeout(true, SPEC_PATIENCE.toMillis(), TimeUnit.MILLISECONDS).join();
  }

  /** Kills what still runs. */
  @Override
  public synchronized void close() {
    closed = true;
    processes.forEach(ConnectorProcess::kill);
    if (files != null) {
      files.close();
    }
  }

  private void showStackTrace(String trace) {
    mask(trace)
        .lines()
        .filter(line -> !line.isBlank())
        .forEach(line -> run.progress().notice("  " + line));
  }

  /** Waits this long for the end, since a command may hold a lock, a port or a container's name. */
  private void askForSpec(boolean guarded, Duration patience) {
    if (config.current().isEmpty()) {
      return;
    }
    ConnectorProcess process = start("spec", Map.of(), guarded);
    specEnded = new CompletableFuture<>();
    Thread reader = Threads.daemons("headwater-spec").newThread(() -> readSpec(process));
    reader.start();
    try {
      reader.join(patience.toMillis());
    } catch (InterruptedException interrupted) {
      throw Cancelled.after(interrupted);
    }
  }

  /** A connector without a working spec runs all the same, so nothing that it says is shown. */
  private void readSpec(ConnectorProcess process) {
    try {
      process.readMessages(
          message -> {
            if (message instanceof SpecMessage spec) {
              configSchema = spec.configSchema();
              findSecrets(config.current());
              specEnded.complete(true);
            } else if (message instanceof RecordMessage) {
              throw new Cancelled();
            }
          });
    } catch (Failure | Cancelled notASpec) {
      // The names of the config's keys are then all that tells its secrets.
    } finally {
      specEnded.complete(true);
      // A guard that stayed could end another process that was given the same id.
      process.kill();
    }
  }

  /** Runs a verb with the config as it is now. Without a guard, its input ends at once. */
  private synchronized ConnectorProcess start(
      String verb, Map<String, Object> inputs, boolean guarded) {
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
      for (String option : inputs.keySet()) {
        line.addAll(List.of(option, files.holding(inputs.get(option)).toString()));
      }
      ProcessBuilder builder =
          new ProcessBuilder(line)
              .directory(workingFolder == null ? null : new File(workingFolder));
      // The rest is inherited as bytes. The database's password is none of a connector's business.
      run.environment().forEach(builder.environment()::putIfAbsent);
      builder.environment().remove("PGPASSWORD");
      builder.environment().put(InputFiles.VARIABLE, files.folder().toString());
      InputGuard guard = guarded ? new InputGuard(builder, files.empty()) : null;
      Process started = guard == null ? builder.start() : guard.destination();
      ConnectorProcess process = new ConnectorProcess(role, this::mask, started, guard);
      processes.add(process);
      if (!guarded) {
        started.getOutputStream().close();
      }
      return process;
    } catch (IOException failed) {
      throw Failure.system(null, "cannot start the " + role + ": " + failed.getMessage());
    }
  }

  /** The protocol lets an update name only the items that change. */
  private synchronized void updateConfig(Map<String, @Nullable Object> items) {
    Map<String, @Nullable Object> changed = config.current();
    changed.putAll(items);
    findSecrets(changed);
    config.save(changed);
  }

  /** Searches the earlier configs again, since the spec may have come after them. */
  private synchronized void findSecrets(Map<String, @Nullable Object> latest) {
    configs.add(latest);
    secrets.addWithLines(ConfigSecrets.named(latest));
    configs.forEach(seen -> secrets.addWithLines(ConfigSecrets.marked(configSchema, seen)));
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
