package dev.headwater.server.runs;

import static java.util.Objects.requireNonNull;

import dev.headwater.document.Node;
import dev.headwater.engine.Connector;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.ReadRequest;
import dev.headwater.failure.Failure;
import dev.headwater.recording.Recorder;
import dev.headwater.recording.Recording;
import dev.headwater.recording.RecordingFolder;
import dev.headwater.secret.Secrets;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.workspace.TestFolders;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Records each stream's latest read, to replay it offline or to save it as a test. */
@Singleton
final class RecentReads {
  private static final int MAX_READS = 32;

  private final TestFolders tests;
  // In the order of their use.
  private final Map<Key, RecordedRead> reads = new LinkedHashMap<>(MAX_READS, 0.75f, true);

  private record Key(String connector, List<String> streams, boolean offline) {}

  RecentReads(TestFolders tests) {
    this.tests = tests;
  }

  ReadRecorder live(String connector, List<String> streams) {
    return new RecordedRead(new Key(connector, streams, false), null, false);
  }

  /** Answers from the streams' latest live read, or else from a saved test that has them. */
  synchronized ReadRecorder offline(String connector, List<String> streams) {
    Key key = new Key(connector, streams, true);
    for (List<String> read : List.of(streams, List.<String>of())) {
      RecordedRead recorded = reads.get(new Key(connector, read, false));
      if (recorded != null) {
        return new RecordedRead(key, recorded::recording, false);
      }
    }
    for (Path folder : tests.of(connector).values()) {
      try {
        Recording saved = RecordingFolder.open(folder).recording();
        List<String> has = saved.request().only();
        if (has.isEmpty() || (!streams.isEmpty() && has.containsAll(streams))) {
          return new RecordedRead(key, () -> saved, true);
        }
      } catch (Failure broken) {
        // Running the tests reports it, and another may serve.
      }
    }
    throw ApiException.notFound("Nothing is recorded yet. Switch Offline off and read once.");
  }

  /** Returns how the saved test falls short of the read, if it does. */
  @Nullable String save(String connector, String runId, Path folder, Path manifest) {
    RecordedRead recorded;
    synchronized (this) {
      recorded =
          reads.values().stream()
              .filter(kept -> kept.key.connector().equals(connector) && kept.runId.equals(runId))
              .findFirst()
              .orElseThrow(
                  () ->
                      ApiException.notFound(
                          "That read is not kept. Read again, and let it finish."));
    }
    return requireNonNull(recorded.recorder).save(recorded.recording(), folder, manifest);
  }

  private synchronized void add(RecordedRead recorded) {
    RecordedRead replaced = reads.put(recorded.key, recorded);
    if (replaced == null && reads.size() > MAX_READS) {
      replaced = reads.remove(reads.keySet().iterator().next());
    }
    if (replaced != null) {
      requireNonNull(replaced.recorder).close();
    }
  }

  private final class RecordedRead implements ReadRecorder {
    private final Key key;
    private final @Nullable Supplier<Recording> source;
    private final boolean withRecordedConfig;
    private @Nullable Recorder recorder;
    private @Nullable Supplier<Recording> finish;
    private @Nullable Recording recording;
    private String runId = "";

    RecordedRead(Key key, @Nullable Supplier<Recording> source, boolean withRecordedConfig) {
      this.key = key;
      this.source = source;
      this.withRecordedConfig = withRecordedConfig;
    }

    @Override
    public Connector connect(
        Connector.Builder builder, Manifest manifest, Node.Mapping config, Secrets secrets) {
      if (source == null) {
        recorder = new Recorder(manifest, config, Clock.systemUTC());
        return recorder.attachTo(builder).build();
      }
      Recording answers = source.get();
      Node.Mapping inputs = withRecordedConfig ? answers.config() : config;
      recorder = new Recorder(manifest, inputs, answers.clock());
      return answers.connect(recorder.attachTo(builder.config(inputs)), secrets);
    }

    @Override
    public void keep(String id, ReadRequest request, Secrets secrets) {
      Recorder done = requireNonNull(recorder);
      if (!done.isEmpty()) {
        runId = id;
        finish = () -> done.finish(request, secrets);
        add(this);
      }
    }

    @Override
    public void release() {
      if (recorder != null && finish == null) {
        recorder.close();
      }
    }

    /** Made on demand, since it takes a rehearsal and most reads are never replayed. */
    synchronized Recording recording() {
      if (recording == null) {
        recording = requireNonNull(finish).get();
      }
      return recording;
    }
  }
}
