package dev.headwater.sync.source;

import dev.headwater.configfile.ConnectorConfig;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.sync.catalog.Checkpoint;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.catalog.OfferedStream;
import dev.headwater.sync.catalog.StreamId;
import dev.headwater.sync.progress.Progress;
import dev.headwater.sync.store.ConfigDigest;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads any Airbyte source, as a child process. */
final class CommandSource implements Source {
  private final ConnectorProgram program;
  private final ConnectorConfig config;
  private final Progress progress;
  private final Set<StreamId> offered = new HashSet<>();

  CommandSource(
      String command, ConnectorConfig config, Map<String, String> environment, Progress progress) {
    config.resolve(Map.of());
    this.program = new ConnectorProgram("source", command, config, environment, progress);
    this.config = config;
    this.progress = progress;
  }

  @Override
  public List<OfferedStream> discover() {
    List<Map<String, @Nullable Object>> catalogs = new ArrayList<>();
    Child child = program.discover();
    program.listen(
        child,
        message -> {
          Map<String, @Nullable Object> error =
              Values.asObject(Values.objectOrEmpty(message.get("trace")).get("error"));
          if ("CATALOG".equals(message.get("type"))) {
            catalogs.add(message);
          } else if (error != null) {
            throw Failure.config(null, program.explain(error));
          }
        });
    child.requireSuccess();
    if (catalogs.isEmpty()) {
      throw Failure.config(
          null, "the source printed no CATALOG; is --source-command an Airbyte source?");
    }
    List<OfferedStream> streams = OfferedStream.allIn(catalogs.get(0));
    streams.forEach(stream -> offered.add(stream.id()));
    return streams;
  }

  /**
   * Streams complete only when the process has ended. Until then a change log may still bring rows
   * of a stream whose snapshot is done.
   */
  @Override
  public void read(List<ConfiguredStream> streams, Checkpoint saved, Sink sink) {
    Map<String, Object> inputs = new HashMap<>();
    inputs.put(
        "--catalog",
        Map.of("streams", streams.stream().map(ConfiguredStream::sourceEntry).toList()));
    Object state = saved.asStateFile();
    if (!saved.isEmpty() && state != null) {
      inputs.put("--state", state);
    }
    CommandRead read = new CommandRead(program, offered, streams, saved, sink, progress);
    try {
      Child child = program.read(inputs);
      child.readMessages(read::take);
      child.requireSuccess();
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
