package dev.headwater.sync.temporal;

import dev.headwater.cli.TerminalText;
import dev.headwater.sync.file.ConnectionDocument;
import dev.headwater.sync.report.RunLine;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hears one sync on a worker. It prints every message, and keeps the last ones for reports. */
final class Transcript implements Consumer<RunLine> {
  private static final int KEPT = 200;
  private static final int IN_A_HEARTBEAT = 30;

  private final String connection;
  private final SyncWorker.Settings settings;
  private final Deque<RunLine.Message> messages = new ArrayDeque<>();
  private final Set<String> printedErrors = new HashSet<>();
  private RunLine progress = new RunLine.Progress(List.of());
  private String file = "";
  private int heard;

  Transcript(String connection, SyncWorker.Settings settings) {
    this.connection = connection;
    this.settings = settings;
  }

  synchronized void runs(ConnectionDocument document) {
    file = Report.digestOf(document);
  }

  @Override
  public synchronized void accept(RunLine line) {
    if (!(line instanceof RunLine.Message message)) {
      progress = line;
      return;
    }
    if (message.code() != null) {
      printedErrors.add(message.text());
    }
    print(message.stream(), message.text());
    heard++;
    messages.add(
        new RunLine.Message(
            message.level(), message.code(), message.stream(), Report.cut(message.text())));
    if (messages.size() > KEPT) {
      messages.remove();
    }
  }

  synchronized Report soFar() {
    return report(progress, IN_A_HEARTBEAT);
  }

  /** Prints all that the report leaves out. */
  synchronized Report end(RunLine.Result result) {
    for (RunLine.Message error : result.errors()) {
      if (!printedErrors.contains(error.text())) {
        accept(error);
      }
    }
    result.doubts().forEach(doubt -> print(doubt.stream(), doubt.text()));
    result.flags().forEach(flag -> print(flag.stream(), flag.text()));
    result
        .schemaChanges()
        .forEach(change -> print(change.stream(), String.join("; ", change.changes())));
    String status = result.status().name().toLowerCase(Locale.ROOT);
    print(null, status + " with " + TerminalText.count(result.records(), "record"));
    return report(result, KEPT);
  }

  void print(@Nullable String stream, String text) {
    settings.console().accept(connection + ": " + (stream == null ? "" : stream + ": ") + text);
  }

  private Report report(RunLine state, int limit) {
    List<RunLine.Message> last =
        messages.stream().skip(Math.max(0, messages.size() - limit)).toList();
    return Report.of(settings.name(), file, state, heard - last.size(), last, settings.seal());
  }
}
