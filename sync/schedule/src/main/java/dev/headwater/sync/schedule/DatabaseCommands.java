package dev.headwater.sync.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MINUTES;

import dev.headwater.failure.Failure;
import dev.headwater.protocol.Message.CatalogMessage;
import dev.headwater.protocol.Message.Level;
import dev.headwater.protocol.MessageReader;
import dev.headwater.protocol.OfferedStream;
import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.file.ConnectionDocument;
import dev.headwater.sync.report.RunLine;
import dev.headwater.sync.tokens.GivenConfig;
import dev.headwater.value.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Reaches a connection's source database through the launcher, so its drivers stay out of here. */
public record DatabaseCommands(SyncProcesses processes) {
  // In a checkout, the launcher may first have to build.
  private static final int PATIENCE_MINUTES = 5;

  /** How a command ended, with its warnings and errors. */
  public record Outcome(boolean succeeded, List<RunLine.Message> messages) {}

  /**
   * What a dry run found.
   *
   * @param offered all that the source offers; null if that cannot be had, as the outcome explains
   */
  public record Check(Outcome outcome, @Nullable List<OfferedStream> offered) {}

  /** The two processes run side by side. */
  public Check check(ConnectionDocument document) {
    CompletableFuture<Outcome> dryRun = sync(document.path(), "--dry-run");
    List<OfferedStream> offered = discover(document);
    return new Check(dryRun.join(), offered);
  }

  public Outcome dropSlot(Path file) {
    return sync(file, "--drop-slot").join();
  }

  /** The config goes through a pipe, since a file would keep the password if the server died. */
  private @Nullable List<OfferedStream> discover(ConnectionDocument document) {
    ProcessBuilder builder =
        processes.launcher("source-database", "discover", "--config", "/dev/stdin");
    try {
      String config = Json.print(configOf(document, builder.environment()));
      return catalogOf(builder.redirectError(ProcessBuilder.Redirect.DISCARD).start(), config);
    } catch (IOException | UncheckedIOException | Failure failed) {
      return null;
    }
  }

  private CompletableFuture<Outcome> sync(Path file, String flag) {
    List<RunLine.Message> messages = new CopyOnWriteArrayList<>();
    Syncs.Running sync =
        processes.start(
            file,
            RunRequest.SYNC,
            List.of(flag),
            line -> {
              if (line instanceof RunLine.Message message
                  && message.level().compareTo(Level.WARN) >= 0) {
                messages.add(message);
              }
            });
    return sync.result()
        .thenApply(result -> RunPolicy.verdict(result) == RunPolicy.Verdict.SUCCEEDED)
        .orTimeout(PATIENCE_MINUTES, MINUTES)
        .exceptionally(
            late -> {
              sync.cancel();
              String text = "the database did not answer in " + PATIENCE_MINUTES + " minutes";
              messages.add(new RunLine.Message(Level.ERROR, null, null, text));
              return false;
            })
        .thenApply(succeeded -> new Outcome(succeeded, List.copyOf(messages)));
  }

  private static Map<String, @Nullable Object> configOf(
      ConnectionDocument document, Map<String, String> environment) {
    Endpoint source = document.source(environment);
    GivenConfig given = (GivenConfig) requireNonNull(source.settings().get("config"));
    Map<String, @Nullable Object> config =
        new LinkedHashMap<>(given.open(environment, warning -> {}).current());
    config.put("url", source.text("url"));
    return config;
  }

  private static @Nullable List<OfferedStream> catalogOf(Process process, String config)
      throws IOException {
    CompletableFuture.delayedExecutor(PATIENCE_MINUTES, MINUTES).execute(process::destroy);
    try (BufferedReader output = process.inputReader(UTF_8)) {
      try (Writer input = process.outputWriter(UTF_8)) {
        input.write(config);
      }
      return output
          .lines()
          .map(line -> MessageReader.read(line.getBytes(UTF_8), "source"))
          .filter(CatalogMessage.class::isInstance)
          .map(CatalogMessage.class::cast)
          .findFirst()
          .map(CatalogMessage::streams)
          .orElse(null);
    } finally {
      process.destroy();
    }
  }
}
