package dev.headwater.sync.command;

import dev.headwater.configfile.RunConfig;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.protocol.Checkpoint;
import dev.headwater.protocol.Message.CatalogMessage;
import dev.headwater.protocol.Message.ErrorTrace;
import dev.headwater.protocol.OfferedStream;
import dev.headwater.protocol.StreamId;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.connection.RunContext;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.progress.Progress;
import dev.headwater.sync.source.Sink;
import dev.headwater.sync.source.Source;
import dev.headwater.sync.store.ConfigDigest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads any Airbyte source, as a child process. */
final class CommandSource implements Source {
  private final ConnectorProgram program;
  private final RunConfig config;
  private final Progress progress;
  private final Set<StreamId> offered = new HashSet<>();

  CommandSource(Endpoint endpoint, RunContext run) {
    config = run.readConfig(endpoint);
    config.resolve(Map.of());
    program = new ConnectorProgram("source", endpoint, config, run);
    progress = run.progress();
  }

  @Override
  public List<OfferedStream> discover() {
    List<CatalogMessage> catalogs = new ArrayList<>();
    ConnectorProcess process = program.discover();
    process.readMessages(
        message -> {
          if (message instanceof CatalogMessage catalog) {
            catalogs.add(catalog);
          } else if (message instanceof ErrorTrace error) {
            throw Failure.config(null, program.explain(error));
          } else {
            program.handle(message);
          }
        });
    process.requireSuccess();
    if (catalogs.isEmpty()) {
      throw new Failure(SyncError.NO_CATALOG, null, "the source printed no CATALOG");
    }
    List<OfferedStream> streams = catalogs.get(0).streams();
    streams.forEach(stream -> offered.add(stream.id()));
    return streams;
  }

  /**
   * Streams complete only when the process has ended. Until then a change log may still bring rows
   * of a stream whose snapshot is done.
   */
  @Override
  public void read(List<ConfiguredStream> streams, Checkpoint saved, Sink sink) {
    CommandRead read = new CommandRead(program, offered, streams, saved, sink, progress);
    try {
      ConnectorProcess process =
          program.read(streams.stream().map(ConfiguredStream::sourceEntry).toList(), saved);
      process.readMessages(read::take);
      process.requireSuccess();
    } catch (Failure failed) {
      if (Thread.currentThread().isInterrupted()) {
        throw new Cancelled();
      }
      read.fail(failed);
    }
    streams.forEach(read::end);
  }

  @Override
  public ConfigDigest digest() {
    return ConfigDigest.ofSource(config, program::mask);
  }

  @Override
  public String mask(String text) {
    return program.mask(text);
  }

  @Override
  public void close() {
    program.close();
  }
}
