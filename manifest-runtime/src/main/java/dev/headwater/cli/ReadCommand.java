package dev.headwater.cli;

import dev.headwater.airbyte.MessageListener;
import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.engine.CheckpointInterval;
import dev.headwater.engine.Connector;
import dev.headwater.engine.Limits;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.Outcome;
import dev.headwater.engine.ReadRequest;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.protocol.Message.Level;
import dev.headwater.protocol.SavedStates;
import dev.headwater.recording.Recorder;
import dev.headwater.recording.Recording;
import dev.headwater.recording.RecordingFolder;
import dev.headwater.run.Listener;
import dev.headwater.secret.Secrets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "read", description = "Print the records, and the state to resume from.")
final class ReadCommand extends ConnectorCommand {
  @Option(
      names = "--catalog",
      order = 10,
      paramLabel = "FILE",
      description = "The streams to read. By default all.")
  private @Nullable Path catalog;

  @Option(
      names = "--state",
      order = 11,
      paramLabel = "FILE",
      description = "Where to resume: state messages, or the saved output of an earlier read.")
  private @Nullable Path state;

  @Option(
      names = "--stream",
      order = 12,
      paramLabel = "NAME",
      description = "Read only this stream. May be repeated.")
  private List<String> streams = List.of();

  @Option(
      names = "--limit",
      order = 13,
      paramLabel = "N",
      description = "Stop after N records in all.")
  private @Nullable Long limit;

  @Option(
      names = "--checkpoint-every",
      order = 14,
      paramLabel = "N|DURATION",
      description =
          "Save a long slice's page after N records, or after a time such as 30s. By default 5m.")
  private @Nullable String checkpointEvery;

  @Option(
      names = "--record",
      order = 15,
      paramLabel = "DIR",
      description = "Keep the exchanges and the output as a test, without secrets.")
  private @Nullable Path record;

  @Option(
      names = "--replay",
      order = 16,
      paramLabel = "DIR",
      description = "Answer from a recording, offline. Options left out are the recorded ones.")
  private @Nullable Path replay;

  @Option(
      names = "--strict",
      order = 17,
      description = "Fail a stream that is in doubt, and keep its state where it was.")
  private boolean strict;

  private @Nullable Recorder recorder;
  private ReadRequest defaults = ReadRequest.ALL;

  ReadCommand(Shell shell) {
    super(shell);
  }

  @Override
  Connector connect(
      Connector.Builder builder, Manifest manifest, Node.Mapping config, Secrets secrets) {
    if (record != null && replay != null) {
      throw Failure.config(null, "give --record or --replay, not both");
    } else if (replay != null) {
      Recording recording = RecordingFolder.open(replay).recording();
      defaults = recording.request();
      if (!inputs.namesConfig()) {
        builder.config(recording.config());
      }
      if (!inputs.namesClock()) {
        builder.clock(recording.clock());
      }
      return recording.connect(builder, secrets);
    } else if (record != null) {
      RecordingFolder.requireFree(record);
      recorder = new Recorder(manifest, config, inputs.clock());
      recorder.attachTo(builder);
    }
    return builder.build();
  }

  @Override
  int run(Connector connector, MessageListener messages) {
    try (Recorder recording = recorder) {
      ReadRequest request = request(messages);
      Outcome outcome = connector.read(request);
      if (outcome == Outcome.CANCELLED) {
        throw new Cancelled();
      } else if (recording != null && record != null) {
        String shortfall =
            recording.save(
                recording.finish(request, connector.secrets()), record, inputs.manifestFile());
        if (shortfall != null) {
          messages.log(Level.WARN, record + ": " + shortfall);
        }
      }
      return outcome == Outcome.FAILED ? ExitStatus.FAILED : 0;
    }
  }

  private ReadRequest request(Listener messages) {
    if (limit != null && limit < 1) {
      throw Failure.config(null, "--limit must be at least 1, not " + limit);
    }
    Consumer<Failure> warnings = warning -> messages.log(Level.WARN, warning.getMessage());
    return new ReadRequest(
        catalog == null
            ? defaults.catalog()
            : ReadRequest.Catalog.read(Documents.read(catalog, "catalog", warnings)),
        streams.isEmpty() ? defaults.only() : streams,
        state == null ? defaults.states() : SavedStates.read(state),
        limit == null ? defaults.limits() : Limits.ofRecords(limit),
        checkpointEvery == null
            ? CheckpointInterval.DEFAULT
            : CheckpointInterval.parse(checkpointEvery),
        strict);
  }
}
